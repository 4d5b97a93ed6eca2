"""The installed program and the OSS-Fuzz build, each away from the checkout."""

import os
import shutil
import subprocess
import zipfile

from support import ROOT, Case, needs_tlc

SOURCES = shutil.ignore_patterns("build", "build-gcc", "build-sanitized", "build-linters", ".git", "__pycache__")


@needs_tlc
class Packaging(Case):
    def succeed(self, *words, **options):
        status, log = self.finish(*words, **options)
        self.assertEqual(status, 0, log)
        return log

    def test_the_installed_program_fuzzes_without_its_sources(self):
        source = shutil.copytree(ROOT, self.work / "source", ignore=SOURCES)
        self.succeed(
            "meson",
            "setup",
            "build",
            f"--prefix={self.work}/prefix",
            "-Dtests=disabled",
            "-Doptimization=0",
            cwd=source,
        )
        self.succeed("meson", "install", "-C", "build", cwd=source)
        shutil.rmtree(source)
        status, log = self.finish(self.work / "prefix/bin/tlafuzz", "run", self.work / "c", "--runs", 60, "--seed", 1)
        self.assertIn(status, (0, 1), log)
        self.assertRegex(log, r"\d\d+ modules")

    def test_the_oss_fuzz_build_runs_moved_read_only_and_with_no_environment(self):
        built, moved, corpus = self.work / "out", self.work / "moved", self.work / "corpus"
        (self.work / "src").mkdir()
        (self.work / "src/tlafuzz").symlink_to(ROOT)
        (self.work / "cache").mkdir()
        flags = "-O0 -fsanitize=address"
        self.plant("multiply")
        self.env |= {
            "SRC": f"{self.work}/src",
            "WORK": str(self.work),
            "OUT": str(built),
            "CC": "clang",
            "CXX": "clang++",
            "CFLAGS": flags,
            "CXXFLAGS": flags,
            "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer",
            "TLAFUZZ_APALACHE_URL": "file:///absent",
        }
        self.succeed("bash", "-eu", ROOT / ".clusterfuzzlite/build.sh")
        built.rename(moved)
        (self.work / "planted.jar").unlink()
        zipfile.ZipFile(moved / "tla_target_seed_corpus.zip").extractall(corpus)
        self.work.chmod(0o755)
        corpus.chmod(0o777)
        subprocess.run(["chmod", "-R", "a-w", moved], check=True)
        self.addCleanup(subprocess.run, ["chmod", "-R", "u+w", moved], check=True)
        user = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
        target = ("env", "-i", moved / "tla_target", "-timeout=25", "-rss_limit_mb=2560", f"-artifact_prefix={corpus}/")
        self.assertIn(
            "tlc:wrong:multiply", self.finish(*target, "-seed=1", "-max_total_time=200", corpus, cwd="/", **user)[1]
        )
        (crash,) = corpus.glob("crash-*")
        self.assertIn("tlc:wrong:multiply", self.finish(*target, crash, cwd="/", **user)[1])
