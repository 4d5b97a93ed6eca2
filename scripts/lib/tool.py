"""Runs the built programs, for the benchmarks and the end-to-end tests."""

import functools
import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TLAFUZZ_BUILD", ROOT / "build")).resolve()
# What afl-fuzz needs on a machine that is not set up for it. None of them concerns the target.
AFL_TOLERANCE = {
    "AFL_SKIP_CPUFREQ": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "AFL_NO_UI": "1",
}


def tlafuzz(*words: object, env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    command = [str(word) for word in (BUILD / "tlafuzz", *words)]
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, check=False)


def tlafuzz_json(*words: object, env: dict[str, str] | None = None) -> Any:
    result = tlafuzz(*words, "--json", env=env)
    if result.returncode not in (0, 1):
        raise RuntimeError(result.stderr)
    return json.loads(result.stdout)


@functools.cache
def doctor() -> Any:
    return json.loads(tlafuzz("doctor", "--json").stdout)


def alone(checker: str, jar: str | Path, cache: Path) -> dict[str, str]:
    """An environment with this jar as the only checker, since the user's cache may hold the other."""
    variable = {"tlc": "TLA2TOOLS_JAR", "apalache": "APALACHE_JAR"}[checker]
    return {"TLA2TOOLS_JAR": "", "APALACHE_JAR": "", variable: str(jar), "TLAFUZZ_CACHE": str(cache)}


def found_at(campaign: Path, finding: dict[str, Any]) -> float:
    """The Unix time at which a finding was first on disk."""
    return (campaign / "findings" / str(finding["id"]) / "input").stat().st_mtime


def without_statistics(folder: Path) -> list[str]:
    """Options for a JVM that runs in `folder`, so that no checker sends usage statistics."""
    (folder / "home/.tlaplus").mkdir(parents=True, exist_ok=True)
    (folder / "home/.tlaplus/esc.txt").write_text("NO_STATISTICS\n")
    (folder / "home/hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
    return ["-Duser.home=home", "-Djava.io.tmpdir=home", "-Djdk.net.hosts.file=home/hosts"]


def run_command(command: str, folder: Path, checker: str, jar: Path) -> subprocess.CompletedProcess[str]:
    """Runs a checker's stock command, with usage statistics shut off."""
    env = {
        "PATH": f"{Path(doctor()[checker]['java']).parent}:/usr/bin:/bin",
        "LC_ALL": "C.UTF-8",
        "JAVA_TOOL_OPTIONS": " ".join(without_statistics(folder)),
        "TLA2TOOLS_JAR": str(jar),
        "APALACHE_JAR": str(jar),
    }
    return subprocess.run(["sh", "-c", command], cwd=folder, env=env, capture_output=True, text=True, check=False)


def run_stock_command(folder: Path, jar: Path) -> subprocess.CompletedProcess[str]:
    """Runs a finding's command as its README gives it."""
    finding = json.loads((folder / "finding.json").read_text())
    return run_command(finding["command"], folder, finding["checker"], jar)
