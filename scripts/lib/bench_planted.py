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
from tool import ROOT, doctor, tlafuzz, tlafuzz_json, tlc_alone

SEED = int(os.environ.get("TLAFUZZ_BENCH_SEED", "1"))
EXCUSES = ROOT / "bench/harmless-bugs.txt"


@dataclass(frozen=True)
class Group:
    classes: tuple[str, ...]
    count: int
    options: tuple[object, ...] = ()


EVALUATOR = Group(
    (
        "tlc2/value/impl/*",
        "tlc2/module/*",
        *(f"tlc2/tool/impl/{name}" for name in ("Tool", "Tool$*", "FastTool", "ContextEnumerator", "ActionItemList*")),
    ),
    40,
)
LIVENESS = Group(("tlc2/tool/liveness/*",), 15, ("--config", ROOT / "corpus-config/temporal.ini"))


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
    jar = Path(doctor()["tlc"]["jar"])
    sound, planted = tlc_alone(jar, work), tlc_alone(plant(jar, [bug], work / "planted.jar"), work)
    options = ("--until-finding", "--seed", SEED, "--set", "fuzzer.shrink_seconds=1", *group.options)
    spent, seen = 0.0, set()
    while spent + 1 <= seconds:
        start = time.time()
        summary = tlafuzz_json("run", campaign, "--time", int(seconds - spent), *options, env=planted)
        lasted = time.time() - start
        for finding in summary["findings"]:
            if finding["id"] in seen:
                continue
            seen.add(finding["id"])
            folder = campaign / "findings" / finding["id"]
            found_at = spent + (folder / "input").stat().st_mtime - start
            if found_at <= seconds and tlafuzz("check", folder / "input", env=sound).returncode == 0:
                return found_at, finding["signature"]
        spent += lasted
    return None


def run(group: Group, work: Path, seconds: int) -> None:
    times, drawn = [], 0
    bugs = counted_bugs(Path(doctor()["tlc"]["jar"]), group)
    for _ in range(group.count):
        drawn, bug = next(bugs)
        found = hunt(work, bug, group, seconds)
        times += [found[0]] if found else []
        print(f"  {bug!s:<66}" + (f"{found[0]:3.0f} s  {found[1]}" if found else "SURVIVED"), flush=True)
    print(
        f"TLC {doctor()['tlc']['version']}: found {len(times)} of {group.count} within {seconds} s each, "
        f"at a median of {statistics.median(times or [0]):.0f} s; {drawn - group.count} more were drawn and excused"
    )
