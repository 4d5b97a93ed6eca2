"""Specifications that we did not write: how many are read, and do the reference and TLC agree on them?"""

import json
import os
import re
import shlex
import shutil
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tool import BUILD, doctor, run_command, tlafuzz

MAX_RECORDED_STATES = 20_000
GROWING = """---- MODULE Grid ----
EXTENDS Naturals, Sequences
VARIABLES row, seen
Init == row = 1 /\\ seen = [column |-> 0, path |-> <<>>]
Next == \\/ row < {rows} /\\ row' = row + 1 /\\ UNCHANGED seen
        \\/ seen.column < 99 /\\ row' = row /\\ seen' = [column |-> seen.column + 1, path |-> <<seen.column>>]
Inv == Len(seen.path) <= 1
====
"""


@dataclass
class Case:
    tla: Path
    cfg: Path
    verdict: str | None = None  # as a manifest records it
    states: int | None = None


def recorded_cases(folder: Path) -> list[Case]:
    cases = []
    for manifest in sorted(folder.glob("**/manifest.json")):
        for module in json.loads(manifest.read_text()).get("modules", []):
            for model in module["models"]:
                if model.get("distinctStates", MAX_RECORDED_STATES + 1) <= MAX_RECORDED_STATES:
                    verdict = "holds" if model["result"] == "success" else "violated"
                    cases.append(
                        Case(folder / module["path"], folder / model["path"], verdict, model["distinctStates"])
                    )
    return cases


def paired_cases(folder: Path) -> list[Case]:
    return [
        Case(cfg.with_suffix(".tla"), cfg) for cfg in sorted(folder.glob("*.cfg")) if cfg.with_suffix(".tla").exists()
    ]


def outcome_of(case: Case, result: Any) -> tuple[str, str]:
    reference, tlc = result["reference"], result["tlc"]
    ours, theirs = (reference["verdict"], reference["states"]), (tlc["result"], tlc["states"])
    if result["findings"]:
        return "finding", ", ".join(f["signature"] + (" (known)" if f.get("known") else "") for f in result["findings"])
    if not reference["verdict"]:
        return "no reference", f"{reference['status']}: {reference['reason']}; TLC: {tlc['result']}"
    if case.verdict and (ours[0] != case.verdict or (case.verdict == "holds" and ours[1] != case.states)):
        return "disagreed", f"the reference {ours}, the manifest {(case.verdict, case.states)}, TLC {theirs}"
    if tlc["result"] not in ("holds", "violated"):
        return (
            "no verdict from TLC",
            f"{tlc['result']}: {tlc['message'][:150]!r}; {[n['name'] for n in result['notes']]}",
        )
    if ours[0] != theirs[0] or (ours[0] == "holds" and ours != theirs):
        return "disagreed", f"the reference {ours}, TLC {theirs}; {[n['name'] for n in result['notes']]}"
    return "agreed", ""


def stock_seconds(case: Case, work: Path) -> float:
    """A fresh TLC with one worker, on the files as they were written."""
    library = shlex.quote(f"-DTLA-Library={case.tla.parent}:{os.environ.get('TLA_PATH', '')}")
    shutil.copy(case.cfg, work / "Model.cfg")
    shutil.copy(case.tla, work)
    start = time.monotonic()
    command = f'java -XX:+UseParallelGC {library} -cp "$TLA2TOOLS_JAR" tlc2.TLC -workers 1 -config Model.cfg '
    run_command(command + shlex.quote(case.tla.name), work, "tlc", Path(doctor()["tlc"]["jar"]))
    (work / case.tla.name).unlink()
    return time.monotonic() - start


def run(work: Path, folder: Path, timed: bool) -> bool:
    cases = recorded_cases(folder.resolve()) or paired_cases(folder.resolve())
    outcomes: Counter[str] = Counter()
    ratios = []
    for case in cases:
        check = tlafuzz("check", case.tla, "--cfg", case.cfg, "--checkers", "tlc", "--json")
        results = json.loads(check.stdout or "{}").get("inputs")
        if results and "reference" in results[0]:
            outcome, remark = outcome_of(case, results[0])
        else:
            outcome, remark = (
                "refused" if check.returncode == 2 else "disagreed",
                check.stderr.strip().rpartition("\n")[2],
            )
        outcomes[outcome] += 1
        if outcome != "agreed":
            print(f"{outcome}: {case.cfg.relative_to(folder.resolve())}: {remark}", flush=True)
        elif timed:
            ratios.append(results[0]["reference"]["seconds"] / stock_seconds(case, work))
    read = len(cases) - outcomes["refused"]
    print(f"TLC {doctor()['tlc']['version']}: {len(cases)} models, {read} read; {dict(outcomes)}")
    if ratios:
        ratios.sort()
        print(
            f"the reference is no slower than a fresh TLC on {sum(ratio <= 1 for ratio in ratios)} of {len(ratios)}; "
            f"its time over TLC's: median {ratios[len(ratios) // 2]:.3f}, worst {ratios[-1]:.2f}"
        )
    return outcomes["disagreed"] == 0


def growth(work: Path, _seconds: int) -> None:
    """The reference's time and the process's peak memory, per state, as one model grows."""
    (work / "Grid.cfg").write_text("INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE\n")
    for rows in (250, 500, 1000, 2000):
        (work / "Grid.tla").write_text(GROWING.format(rows=rows))
        command = [str(BUILD / "tlafuzz"), "check", str(work / "Grid.tla"), "--checkers", "tlc", "--json"]
        peak = 0
        with (work / "out").open("w") as out, subprocess.Popen(command, stdout=out) as check:
            while check.poll() is None:  # getrusage would count the JVMs too
                found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{check.pid}/status").read_text())
                peak = int(found[1]) if found else peak
                time.sleep(0.02)
        reference = json.loads((work / "out").read_text())["inputs"][0]["reference"]
        states = reference["states"]
        print(
            f"{states} states ({reference['verdict']}): {reference['seconds'] / states * 1e6:.1f} microseconds "
            f"and {peak * 1024 / states:.0f} bytes for each"
        )
