"""Runs the linters, the unit tests of both builds, our own fuzz targets and the end-to-end tests, and counts them all.

Arguments narrow the run to `lint`, `unit`, `fuzz` or `e2e`.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
counts = Counter()


def note(outcome, name, details=""):
    counts[outcome] += 1
    print(f"{outcome:<8}{name}", flush=True)
    if details:
        print(details, flush=True)


def run_linters():
    for check in ("clang-format", "clang-tidy", "shellcheck", "ruff", "mypy"):
        run = subprocess.run([ROOT / "scripts/lint", check], capture_output=True, text=True, check=False)
        note("failed" if run.returncode else "passed", check, run.stdout + run.stderr if run.returncode else "")


def run_side_by_side(job, arguments):
    with ProcessPoolExecutor(min(os.cpu_count(), 4), mp_context=get_context("fork")) as workers:
        for notes in workers.map(job, arguments):
            for words in notes:
                note(*words)


def run_unit_program(program):
    build, env = program.parents[1].name, os.environ | {"CMOCKA_MESSAGE_OUTPUT": "TAP"}
    run = subprocess.run([program], env=env, capture_output=True, text=True, errors="replace", check=False)
    results = re.findall(r"^(not )?ok \d+ - (\w+)", run.stdout, re.MULTILINE)
    notes = [
        ("failed", f"{build} {name}", run.stdout) if failed else ("passed", f"{build} {name}")
        for failed, name in results
    ]
    if not results or (run.returncode and not any(failed for failed, _ in results)):
        notes.append(("failed", f"{build} {program.name}", run.stdout + run.stderr))
    return notes


def run_unit_tests():
    sources = sorted(ROOT.glob("tests/*/test_*.c"))
    programs = [
        ROOT / build / "tests" / source.stem for build in ("build-sanitized", "build-gcc") for source in sources
    ]
    run_side_by_side(run_unit_program, programs)


def run_own_fuzzer(target):
    with tempfile.TemporaryDirectory(prefix="tlafuzz-fuzz-") as work:
        start = [ROOT / "tests/golden/v2/inputs"] if "output" not in target else []
        command = [ROOT / f"build-sanitized/fuzz_{target}", "-seed=1", "-runs=3000", work, *start]
        run = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace", check=False)
    return [("failed", f"fuzz_{target}", run.stderr[-4000:]) if run.returncode else ("passed", f"fuzz_{target}")]


def run_own_fuzzers():
    run_side_by_side(run_own_fuzzer, ("codec", "reference", "tlc_output", "apalache_output"))


class Outcomes(unittest.TestResult):
    def __init__(self):
        super().__init__()
        self.notes = []

    def startTest(self, test):
        super().startTest(test)
        self.start = time.monotonic()

    def addSuccess(self, test):
        self.notes.append(("passed", f"{test.id()} ({time.monotonic() - self.start:.0f} s)"))

    def addSkip(self, test, reason):
        self.notes.append(("skipped", f"{test.id()}: {reason}"))

    def addFailure(self, test, err):
        self.notes.append(("failed", test.id(), self._exc_info_to_string(err, test)))

    addError = addFailure

    def addSubTest(self, test, subtest, err):
        if err:
            self.addFailure(subtest, err)


CLASSES = []  # the workers are forked, and inherit it


def run_class(index):
    outcomes = Outcomes()
    CLASSES[index].run(outcomes)
    return outcomes.notes


def run_end_to_end_tests():
    for module in unittest.defaultTestLoader.discover(str(ROOT / "tests/e2e")):
        CLASSES.extend(unittest.TestSuite([part]) for part in module)
    # Those that build the project are few and long, and would end up running alone.
    CLASSES.sort(key=lambda suite: ("test_packaging" not in repr(suite), -suite.countTestCases()))
    run_side_by_side(run_class, range(len(CLASSES)))


PARTS = {"lint": run_linters, "unit": run_unit_tests, "fuzz": run_own_fuzzers, "e2e": run_end_to_end_tests}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        start = time.monotonic()
        PARTS[part]()
        print(f"{part} took {time.monotonic() - start:.0f} s", flush=True)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    sys.exit(counts["failed"] > 0)
