"""The checkers' own bugs: which does a new campaign find with no known defects, and when?

With TLAFUZZ_BENCH_FIXED_IN set to a later jar, only those count that it no longer shows.
"""

import json
import os
import time
from pathlib import Path

from tool import tlafuzz_json


def run(work: Path, seconds: int) -> None:
    campaign, later = work / "real", os.environ.get("TLAFUZZ_BENCH_FIXED_IN")
    options = ["--baseline", later] if later else ["--set", "fuzzer.known_defects=off"]
    start = time.time()
    summary = tlafuzz_json(
        "run", campaign, "--time", seconds, "--seed", 1, "--set", "fuzzer.shrink_seconds=10", *options
    )
    found = sorted((path.stat().st_mtime - start, path.parent) for path in campaign.glob("findings/*/input"))
    for when, folder in found:
        print(f"  {when:5.0f} s  {json.loads((folder / 'finding.json').read_text())['signature']}")
    claims = ", ".join(f"{walk['claims']} claims on {checker}" for checker, walk in summary["walk"].items())
    print(f"{len(found)} findings in {seconds} s, from {summary['inputs']} modules and {claims}")
