"""The installed program and the OSS-Fuzz build, each away from the checkout."""

import hashlib
import os
import re
import shutil
import subprocess
import unittest
import zipfile

from support import AFL_TOLERANCE, ROOT, Case, needs_tlc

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

    def build_for_oss_fuzz(self, **engine):
        """As their `compile` does, and then moved and made read-only. Returns the folder and a corpus."""
        built, moved, corpus = self.work / "out", self.work / "moved", self.work / "corpus"
        (self.work / "src").mkdir()
        (self.work / "src/tlafuzz").symlink_to(ROOT)
        flags = "-O0 -fsanitize=address -fsanitize=fuzzer-no-link"
        planted = self.plant("multiply")
        self.env |= engine | {
            "SRC": f"{self.work}/src",
            "WORK": str(self.work),
            "OUT": str(built),
            "CFLAGS": flags,
            "CXXFLAGS": flags,
            "TLA2TOOLS_JAR": "",
            "CFL_EXTRA_ROLLING_TLC": "1",
            "TLAFUZZ_TLC_URL": planted.as_uri(),
        }
        self.succeed("bash", "-eu", ROOT / ".clusterfuzzlite/build.sh")
        built.rename(moved)
        self.assertIn(hashlib.sha256(planted.read_bytes()).hexdigest(), (moved / "checkers/SHA256SUMS").read_text())
        planted.unlink()
        zipfile.ZipFile(moved / "tla_target_seed_corpus.zip").extractall(corpus)
        self.work.chmod(0o755)
        corpus.chmod(0o777)
        subprocess.run(["chmod", "-R", "a-w", moved], check=True)
        self.addCleanup(subprocess.run, ["chmod", "-R", "u+w", moved], check=True)
        libraries = self.succeed("ldd", moved / "tla_target")
        self.assertNotRegex(libraries, r"lib(inih|sqlite|cjson|glib|pcre|xml).* => /(usr/)?lib")
        return moved, corpus

    def as_a_bot(self, *words):
        user = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
        return self.finish("env", "-i", *words, cwd="/", **user)[1]

    def test_the_oss_fuzz_build_for_libfuzzer_follows_the_checker_alone(self):
        out, corpus = self.build_for_oss_fuzz(CC="clang", CXX="clang++", LIB_FUZZING_ENGINE="-fsanitize=fuzzer")
        target = (out / "tla_target", "--", "-timeout=25", "-rss_limit_mb=2560", f"-artifact_prefix={corpus}/")
        log = self.as_a_bot(*target, "-seed=1", "-max_total_time=200", corpus)
        self.assertIn("tlc:wrong:multiply", log)
        self.assertNotIn("inline 8-bit counters", log)
        (crash,) = corpus.glob("crash-*")
        self.assertIn("tlc:wrong:multiply", self.as_a_bot(*target, crash))

    def test_the_oss_fuzz_build_for_afl_is_found_and_starts_as_their_check_asks(self):
        out, corpus = self.build_for_oss_fuzz(
            FUZZING_ENGINE="afl", CC="afl-clang-fast", CXX="afl-clang-fast++", LIB_FUZZING_ENGINE="/absent.a"
        )
        programs = [path for path in out.rglob("*") if path.is_file() and os.access(path, os.X_OK)]
        self.assertEqual([p.name for p in programs if b"LLVMFuzzerTestOneInput" in p.read_bytes()], ["tla_target"])
        self.assertNotIn(b"__afl_area_ptr", (out / "tla_target").read_bytes())
        (junk := corpus / "junk").mkdir()
        (junk / "input").write_text("input\n")
        settings = [f"{name}={value}" for name, value in AFL_TOLERANCE.items()]
        fuzzer = (shutil.which("afl-fuzz"), "-t", "5000+", "-V", 3, f"-i{junk}", f"-o{corpus}/out")
        log = self.as_a_bot(*settings, *fuzzer, out / "tla_target", 2147483647)
        self.assertIn("All set and ready to roll", log)
        self.assertRegex((corpus / "out/default/fuzzer_stats").read_text(), r"edges_found *: \d{4}")


class Services(unittest.TestCase):
    def test_the_project_and_its_workflows_agree_on_what_clusterfuzzlite_reads(self):
        project = (ROOT / ".clusterfuzzlite/project.yaml").read_text()
        image = re.search(r"base-builder:(\S+)", (ROOT / ".clusterfuzzlite/Dockerfile").read_text())[1]
        self.assertIn(f"base_os_version: {image}\n", project)
        self.assertIn("- afl\n", project)
        workflows = {path.name: path.read_text() for path in (ROOT / ".github/workflows").glob("fuzz-*")}
        for text in workflows.values():
            before, _, after = text.partition("build_fuzzers@")
            self.assertIn("actions/checkout@", before)
            self.assertIn("github-token:", after.split("\n      - ")[0])
        self.assertIn("CFL_EXTRA_ROLLING_TLC:", workflows["fuzz-nightly.yml"])
