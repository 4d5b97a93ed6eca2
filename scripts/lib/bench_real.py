"""The checkers' own bugs: which does a new campaign find with no known defects, and when?

With TLAFUZZ_BENCH_FIXED_IN set to a later jar, only those count that it no longer shows.
"""

import os
import time
from pathlib import Path

from tool import found_at, tlafuzz_json


def run(work: Path, seconds: int) -> None:
    campaign, later = work / "real", os.environ.get("TLAFUZZ_BENCH_FIXED_IN")
    options = ["--baseline", later] if later else ["--set", "fuzzer.known_defects=off"]
    tlafuzz_json("init", campaign)
    for seed in sorted((campaign / "seeds").iterdir())[1:]:  # the first is the empty input
        seed.unlink()
    start = time.time()
    summary = tlafuzz_json(
        "run", campaign, "--time", seconds, "--seed", 1, "--set", "fuzzer.shrink_seconds=10", *options
    )
    found = sorted((found_at(campaign, finding) - start, finding["signature"]) for finding in summary["findings"])
    for when, signature in found:
        print(f"  {when:5.0f} s  {signature}")
    print(f"{len(found)} findings in {seconds} s")
    for checker in ("tlc", "apalache"):
        modules = sum(summary[checker]["results"].get(verdict, 0) for verdict in ("holds", "violated"))
        claims = summary.get("walk", {}).get(checker, {}).get("claims", 0)  # the first release has no walk
        rate = (modules + claims) * 60 / seconds
        print(f"{checker} decided {modules} modules and {claims} claims of the walk: {rate:.0f} a minute")
