"""Seeded single-instruction bugs, one at a time: how many does a campaign find, and how soon?"""

import os
import shutil
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from planting import Bug, draw, plant
from tool import ROOT, alone, doctor, found_at, tlafuzz, tlafuzz_json

SEED = int(os.environ.get("TLAFUZZ_BENCH_SEED", "1"))
PLANTS = int(os.environ.get("TLAFUZZ_BENCH_PLANTS", "0"))  # for another number than the group's
EXCUSES = ROOT / "bench/harmless-bugs.txt"


@dataclass(frozen=True)
class Group:
    classes: tuple[str, ...]
    count: int
    checker: str = "tlc"


EVALUATOR = Group(
    (
        "tlc2/value/impl/*",
        "tlc2/module/*",
        *(f"tlc2/tool/impl/{name}" for name in ("Tool", "Tool$*", "FastTool", "ContextEnumerator", "ActionItemList*")),
    ),
    40,
)
LIVENESS = Group(("tlc2/tool/liveness/*",), 15)
APALACHE = Group(("at/forsyte/apalache/tla/bmcmt/rules/*",), 10, "apalache")


def read_excuses() -> list[str]:
    """The file has paragraphs: a reason in comment lines, and then the patterns that it covers."""
    return [word for line in EXCUSES.read_text().splitlines() if not line.startswith("#") for word in line.split()]


def counted_bugs(jar: Path, group: Group, seed: int = SEED) -> Iterator[tuple[int, Bug]]:
    """Each with its place in the draw. An excuse never changes that order."""
    excuses = read_excuses()
    for place, bug in enumerate(draw(jar, group.classes, seed), 1):
        if not any(fnmatchcase(str(bug), pattern) for pattern in excuses):
            yield place, bug


def hunt(work: Path, bug: Bug, group: Group, seconds: int) -> tuple[float, str] | None:
    """When, and as what, a new campaign finds the bug. What the sound jar shows too does not count."""
    campaign = work / "campaign"
    shutil.rmtree(campaign, ignore_errors=True)
    jar = Path(doctor()[group.checker]["jar"])
    sound, planted = (alone(group.checker, one, work) for one in (jar, plant(jar, [bug], work / "planted.jar")))
    options = ("--until-finding", "--seed", SEED, "--set", "fuzzer.shrink_seconds=1")
    spent, seen = 0.0, set()
    while spent + 1 <= seconds:
        start = time.time()
        summary = tlafuzz_json("run", campaign, "--time", int(seconds - spent), *options, env=planted)
        lasted = time.time() - start
        for finding in summary["findings"]:
            if finding["id"] in seen:
                continue
            seen.add(finding["id"])
            when = spent + found_at(campaign, finding) - start
            replay = campaign / "findings" / finding["id"] / "input"
            if when <= seconds and tlafuzz("check", replay, env=sound).returncode == 0:
                return when, finding["signature"]
        spent += lasted
    return None


def run(group: Group, work: Path, seconds: int) -> None:
    times, drawn, count, checker = [], 0, PLANTS or group.count, doctor()[group.checker]
    if not checker:
        print(f"skipped, since {group.checker} is not installed")
        return
    bugs = counted_bugs(Path(checker["jar"]), group)
    for _ in range(count):
        drawn, bug = next(bugs)
        found = hunt(work, bug, group, seconds)
        times += [found[0]] if found else []
        print(f"  {bug!s:<66}" + (f"{found[0]:3.0f} s  {found[1]}" if found else "SURVIVED"), flush=True)
    print(
        f"{group.checker} {checker['version']}: found {len(times)} of {count} within {seconds} s each, "
        f"at a median of {statistics.median(times or [0]):.0f} s; {drawn - count} more were drawn and excused"
    )
