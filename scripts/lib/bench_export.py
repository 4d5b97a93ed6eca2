"""A campaign as a test suite: how few tests keep its coverage, and does stock TLC agree with every one?"""

import re
from pathlib import Path
from typing import Any

from tool import doctor, run_command, tlafuzz_json

# TLC checks a property []P as an invariant.
STATUSES = {"assumption": {10}, "deadlock": {11}, "invariant": {12}, "property": {12, 13}}


def disagreements(suite: Path, tests: list[Any], jar: Path) -> list[str]:
    wrong = []
    for test in tests:
        run = run_command(test["commands"]["tlc"], suite / test["name"], "tlc", jar)
        counts = re.findall(r"([\d,]+) distinct states found", run.stdout)
        states = int(counts[-1].replace(",", "")) if counts else None
        if test["verdict"] == "holds":
            agrees = run.returncode == 0 and states == test["states"]
        else:
            agrees = any(run.returncode in STATUSES[kind] for kind in test["violates"])
        if not agrees:
            wrong.append(
                f"{test['name']} ({test['verdict']}, {test['states']}): exit {run.returncode}, {states} states"
            )
    return wrong


def run(work: Path, seconds: int) -> None:
    summary = tlafuzz_json("run", work / "campaign", "--checkers", "tlc", "--time", seconds, "--seed", 1)
    manifest = tlafuzz_json("export", work / "campaign", work / "suite", "--checkers", "tlc")
    tests, tlc = manifest["tests"], manifest["checkers"]["tlc"]
    wrong = disagreements(work / "suite", tests, Path(doctor()["tlc"]["jar"]))
    print(
        f"TLC {tlc['version']}: {summary['inputs']} modules gave {len(tests)} tests, which keep {tlc['suiteEdges']} "
        f"of {tlc['campaignEdges']} edges; left out: {manifest['leftOut']}"
    )
    print(f"stock TLC agrees with the manifest on {len(tests) - len(wrong)} of {len(tests)}", *wrong, sep="\n  ")
