import atexit
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts/lib"))

from bench_findings import TEN_BUGS
from planting import plant
from tool import AFL_TOLERANCE, BUILD, ROOT, doctor, run_stock_command, tlafuzz, tlafuzz_json, without_statistics

__all__ = [
    "AFL_TOLERANCE",
    "BUILD",
    "ROOT",
    "doctor",
    "run_stock_command",
    "tlafuzz",
    "tlafuzz_json",
    "without_statistics",
]

needs_apalache = unittest.skipUnless(doctor()["apalache"], "Apalache is not installed")
SEEDS = BUILD / "seeds"
# What is learnt of a jar is learnt once. It holds no jar, so a test sees only those that it names.
SHARED_CACHE = tempfile.TemporaryDirectory(prefix="tlafuzz-cache-")
atexit.register(SHARED_CACHE.cleanup)

COUNTER = "VARIABLE x\nInit == x = 0\nNext == x' = (x + 1) % 4\n"
CFG = "INIT Init\nNEXT Next\nINVARIANT Inv\n"


def needs_tlc(test):
    """In CI a missing TLC is a failure."""
    test.shares_cache = True
    return unittest.skipUnless(doctor()["tlc"] or os.environ.get("CI"), "TLC is not installed")(test)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def query(campaign, sql):
    with closing(sqlite3.connect(campaign / "corpus.db", timeout=60)) as database, database:
        return database.execute(sql).fetchall()


def committed(campaign):
    try:
        return (campaign / "corpus.db").exists() and query(campaign, "SELECT count(*) FROM inputs")[0][0]
    except sqlite3.OperationalError:  # the schema is still being made
        return 0


class Case(unittest.TestCase):
    """Each test has its own folder and scratch space, and sees TLC alone unless it asks for more."""

    shares_cache = False

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tlafuzz-e2e-")
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)
        self.scratch = self.work / "scratch"
        self.scratch.mkdir()
        self.env = {
            "TMPDIR": str(self.scratch),
            "TLAFUZZ_CACHE": SHARED_CACHE.name if self.shares_cache else str(self.work / "cache"),
            "TLA2TOOLS_JAR": (doctor()["tlc"] or {}).get("jar", ""),
            "APALACHE_JAR": "",
            "TLA_FUZZ_CONFIG": "",
        }

    def cli(self, *words):
        return tlafuzz(*words, env=self.env)

    def json(self, *words):
        return tlafuzz_json(*words, env=self.env)

    def start(self, *words, **options):
        log = (self.work / "log").open("a")
        self.addCleanup(log.close)
        process = subprocess.Popen(
            [str(word) for word in words], env=os.environ | AFL_TOLERANCE | self.env, stdout=log, stderr=log, **options
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, *words, **options):
        """The exit status, and all that was printed."""
        (self.work / "log").write_text("")
        status = self.start(*words, **options).wait(timeout=400)
        return status, (self.work / "log").read_text(errors="replace")

    def plant(self, *names):
        jar = plant(Path(doctor()["tlc"]["jar"]), [TEN_BUGS[name] for name in names], self.work / "planted.jar")
        self.env["TLA2TOOLS_JAR"] = str(jar)
        return jar

    def specification(self, invariant, body=COUNTER, cfg=CFG, name="Spec"):
        path = self.work / f"{name}.tla"
        path.write_text(f"---- MODULE {name} ----\nEXTENDS Integers, Sequences\n{body}Inv == {invariant}\n====\n")
        path.with_suffix(".cfg").write_text(cfg)
        return path

    def wrap_java(self, on_serve, on_fresh=":"):
        """A fake worker: this shell code runs where a resident or a fresh JVM is started, and then the real one."""
        self.env["TLAFUZZ_CACHE"] = str(self.work / "cache")
        java = Path(doctor()["tlc"]["java"])
        home = self.work / "java"
        (home / "bin").mkdir(parents=True, exist_ok=True)
        (home / "release").write_text((java.parents[1] / "release").read_text())
        (home / "bin/java").write_text(
            f'#!/bin/sh\njava="{java}"\n'
            f'case "$*" in *" serve "*) {on_serve} ;; *" tlc2.TLC "*) {on_fresh} ;; esac\nexec "$java" "$@"\n'
        )
        (home / "bin/java").chmod(0o755)
        self.env["JAVA_HOME"] = str(home)

    def our_processes(self):
        """The live processes that work in this test's scratch space."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if str((entry / "cwd").readlink()).startswith(str(self.scratch)):
                    found.append(int(entry.name))
            except OSError:
                continue
        return found

    def assert_nothing_left(self):
        wait_until(lambda: not self.our_processes() and not list(self.scratch.iterdir()), 20)

    def assert_status(self, result, status, *parts):
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        for part in parts:
            self.assertIn(part, result.stdout)

    def assert_refused(self, result, *parts):
        self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
        for part in parts:
            self.assertIn(part, result.stderr)
