"""A bug planted in one method, against the sound jar as baseline: is it found alone, and sooner with a focus?"""

import math
import os
import shutil
import statistics
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bench_planted import EVALUATOR, counted_bugs
from planting import plant
from tool import alone, doctor, found_at, tlafuzz_json

# The draw's seed, so that a figure can come from plants that no change was tuned on.
SEED = int(os.environ.get("TLAFUZZ_BENCH_SEED", "2"))
PLANTS = int(os.environ.get("TLAFUZZ_BENCH_PLANTS", "20"))


@dataclass(frozen=True)
class Hunt:
    seconds: float  # from the command's start until a finding is on disk; infinite if none was
    findings: int
    reached: bool  # the changed block, as far as the report says

    def __str__(self) -> str:
        return f"{self.seconds:5.1f} s, {self.findings} found" if self.findings else f"{'SURVIVED':<16}"


def hunt(work: Path, planted: Path, seconds: int, *options: str) -> Hunt:
    campaign = work / "campaign"
    shutil.rmtree(campaign, ignore_errors=True)
    # Neither side may gain from what the other learnt of the jar.
    shutil.rmtree(work / "cache", ignore_errors=True)
    env = alone("tlc", planted, work / "cache")
    limits = ("--time", seconds, "--until-finding", "--seed", SEED, "--set", "fuzzer.shrink_seconds=3")
    start = time.time()
    summary = tlafuzz_json("run", campaign, "--baseline", doctor()["tlc"]["jar"], *limits, *options, env=env)
    times = [found_at(campaign, finding) - start for finding in summary["findings"]]
    reached = any(method["changedBlocksReached"] for method in summary.get("focus", []))
    found = min(times, default=math.inf) <= seconds
    return Hunt(min(times) if found else math.inf, len(times) if found else 0, reached)


def run(work: Path, seconds: int) -> None:
    sound, results, drawn = Path(doctor()["tlc"]["jar"]), [], 0
    print(f"  {'':<66}{'with the focus':<18}without")
    for drawn, bug in islice(counted_bugs(sound, EVALUATOR, SEED), PLANTS):  # noqa: B007
        planted = plant(sound, [bug], work / "planted.jar")
        aimed, plain = hunt(work, planted, seconds, "--focus", "changed"), hunt(work, planted, seconds)
        results.append((aimed, plain))
        print(f"  {bug!s:<66}{aimed}  {plain}" + ("" if aimed.reached else "  never reached"), flush=True)
    print(f"TLC {doctor()['tlc']['version']}, {PLANTS} plants; {drawn - PLANTS} more were drawn and excused")
    for title, hunts in zip(("with the focus", "without"), zip(*results, strict=True), strict=True):
        print(
            f"{title}: {sum(hunt.findings > 0 for hunt in hunts)} found within {seconds} s, "
            f"{sum(hunt.findings == 1 for hunt in hunts)} as one finding; "
            f"mean {statistics.mean(min(hunt.seconds, seconds) for hunt in hunts):.1f} s, counting a miss as {seconds}"
        )
    sooner = sum(aimed.seconds < plain.seconds - 1 for aimed, plain in results)
    later = sum(aimed.seconds > plain.seconds + 1 for aimed, plain in results)
    print(f"by more than a second, the focus was sooner for {sooner} and later for {later}")
