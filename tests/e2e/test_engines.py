"""The targets under their engines, on a real TLC."""

import re
import shutil
import signal
import subprocess

from support import BUILD, SEEDS, Case, committed, needs_tlc, wait_until

TARGET, LIBFUZZER = BUILD / "tla_target", BUILD / "tla_target_libfuzzer"
ALARM = re.compile(r"ASSERTION FAILED: FuzzerHash=tlc-[a-z]+ (.*)")


def statistics(folder):
    return {
        key.strip(): value.strip()
        for key, _, value in (line.partition(":") for line in (folder / "fuzzer_stats").read_text().splitlines())
    }


@needs_tlc
class Engines(Case):
    def test_plain_afl_finds_a_planted_bug_that_its_crash_file_reproduces(self):
        sound = self.env["TLA2TOOLS_JAR"]
        self.plant("Tail")
        out = self.work / "out"
        fuzzer = self.start("afl-fuzz", "-i", "seeds", "-o", out, "-s", 1, "./tla_target", cwd=BUILD)
        lone = self.work / "elsewhere/crash"
        lone.parent.mkdir()
        seen = set()

        def crash_in_tail():  # a real bug may come first
            fresh = [path for path in out.glob("default/crashes/id*") if path not in seen and path.stat().st_size]
            seen.update(fresh)
            return [path for path in fresh if "tlc:wrong:Tail" in self.cli("check", path).stdout]

        shutil.copy(wait_until(crash_in_tail, 300)[0], lone)
        fuzzer.kill()
        self.assert_nothing_left()

        status, log = self.finish(TARGET, "crash", cwd=lone.parent)
        self.assertEqual(status, -signal.SIGABRT, log)
        self.assertRegex(
            log, r"(?s)checkers: TLC .*format_version=.*ASSERTION FAILED: FuzzerHash=tlc-[a-z]+ tlc:wrong:Tail"
        )
        status, log = self.finish(LIBFUZZER, lone)
        self.assertIn("tlc:wrong:Tail", log)
        self.assertIn("deadly signal", log)
        # The output folder of a plain run becomes a campaign.
        self.assertIn(
            "tlc:wrong:Tail(_)", [finding["signature"] for finding in self.json("run", out, "--runs", 0)["findings"]]
        )
        self.env["TLA2TOOLS_JAR"] = sound
        self.assertEqual(self.finish(TARGET, lone)[0], 0)

    def test_runs_of_over_a_second_are_no_hangs_and_fill_the_large_map(self):
        self.wrap_java('while read -r line; do sleep 1.2; printf "%s\\n" "$line"; done | "$java" "$@"; exit')
        (self.work / "seeds").mkdir()
        shutil.copy(SEEDS / "seed-01", self.work / "seeds")
        status, log = self.finish(
            "afl-fuzz", "-i", self.work / "seeds", "-o", self.work / "out", "-V", 10, "-s", 1, TARGET
        )
        stats = statistics(self.work / "out/default")
        self.assertEqual((status, stats["saved_hangs"], stats["saved_crashes"]), (0, "0", "0"), log)
        self.assertGreater(int(stats["edges_found"]), 3000)
        self.assertGreater(int(stats["total_edges"]), 1 << 18)

    def test_a_changed_configuration_is_refused_where_the_user_sees_it(self):
        campaign = self.work / "c"
        self.json("init", campaign)
        ini = campaign / "corpus.ini"
        ini.write_text(ini.read_text().replace("max_value_atoms = 64", "max_value_atoms = 32"))
        reason = "max_value_atoms was 64 and is now 32"
        self.assert_refused(self.cli("run", campaign), reason)
        self.assertFalse((campaign / "corpus.db").exists())
        self.assertIn(reason, self.finish(LIBFUZZER, campaign / "seeds")[1])
        afl = ("afl-fuzz", "-i", campaign / "seeds", "-o", campaign / "out", TARGET)
        self.assertIn(
            f"tla_target: the configuration contradicts {campaign}/corpus.lock: {reason}", self.finish(*afl)[1]
        )
        self.assertIn(reason, (campaign / "out/tla_target.log").read_text())
        self.env["AFL_CUSTOM_MUTATOR_LIBRARY"] = str(BUILD / "libtla_mutator.so")
        self.assertRegex(self.finish(*afl)[1], f"libtla_mutator: .*{reason}")

    def test_both_engines_use_the_mutator_and_carry_on_after_a_finding(self):
        self.plant("multiply")
        # So few runs meet the bug only by luck, unless products are common.
        settings = ("--set", "fuzzer.shrink_seconds=1", "--set", "generator.weight_arithmetic=100")
        for engine, queue in (("afl", "out/tlc-0/queue/*,replace*"), ("libfuzzer", "out/corpus/*")):
            with self.subTest(engine):
                campaign = self.work / engine
                summary = self.json("run", campaign, "--engine", engine, "--runs", 250, "--seed", 1, *settings)
                self.assertGreaterEqual(summary["inputs"], 250)
                self.assertIn("tlc:wrong:multiply(_,_)", [finding["signature"] for finding in summary["findings"]])
                self.assertTrue(list(campaign.glob(queue)))
        self.assert_nothing_left()

    def test_ctrl_c_gives_a_summary(self):
        run = self.start(BUILD / "tlafuzz", "run", self.work / "c", "--seed", 1)
        wait_until(lambda: committed(self.work / "c"))
        run.send_signal(signal.SIGINT)
        self.assertIn(run.wait(), (0, 1))
        self.assertRegex((self.work / "log").read_text(), r"(?s)^checkers: TLC .*\d+ modules.*\d+ finding")
        self.assert_nothing_left()

    def test_a_crash_under_other_sizes_replays_alone_to_the_same_finding(self):
        self.plant("multiply", "gt", "cap", "concat")
        ini, seeds, report = self.work / "sizes.ini", self.work / "start/seeds", self.work / "report"
        ini.write_text(
            "[generator]\nmax_collection_size = 5\ncollection_base_size = 1\ncollection_size_spread = 2\n"
            "[fuzzer]\nshrink_seconds = 1\n"
        )
        # Only AFL++ starts with no mutator of ours, so it is the one that breaks headers.
        self.json("init", "--config", ini, self.work / "made")
        shutil.copytree(self.work / "made/seeds", seeds)
        for seed in seeds.iterdir():
            if self.cli("check", seed).returncode:
                seed.unlink()
        self.env |= {"TLA_FUZZ_CONFIG": str(ini), "AFL_BENCH_UNTIL_CRASH": "1"}
        self.env["AFL_DRIVER_STDERR_DUPLICATE_FILENAME"] = str(report)
        # The last argument is the one that ClusterFuzz adds.
        self.finish("afl-fuzz", "-i", seeds, "-o", self.work / "out", "-s", 1, "-V", 200, TARGET, 2147483647)
        crashes = {min(self.work.glob("out/default/crashes/id*")): ALARM.search(report.read_text())[1]}
        log = self.finish(LIBFUZZER, "-seed=1", "-max_total_time=200", f"-artifact_prefix={self.work}/", seeds)[1]
        crashes[next(self.work.glob("crash-*"))] = ALARM.search(log)[1]

        self.env |= {"TLA_FUZZ_CONFIG": "", "AFL_DRIVER_STDERR_DUPLICATE_FILENAME": ""}
        (empty := self.work / "empty").mkdir()
        for (crash, signature), target in zip(crashes.items(), (TARGET, LIBFUZZER), strict=True):
            shutil.copy(crash, empty / "crash")
            self.assertEqual(ALARM.findall(self.finish(target, "crash", cwd=empty)[1]), [signature])

    def test_text_and_damaged_inputs_are_refused_in_a_replay_and_passed_over_by_an_engine(self):
        (seeds := self.work / "seeds").mkdir()
        (self.work / "Spec.tla").write_text("---- MODULE Spec ----\n====\n")
        sound = (SEEDS / "seed-01").read_bytes()
        damaged = next(
            data
            for data in (sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in range(4, 16))
            if (seeds / "damaged").write_bytes(data) and "damaged input" in self.cli("show", seeds / "damaged").stderr
        )
        for target in (TARGET, LIBFUZZER):
            for path, cause in ((self.work / "Spec.tla", "specification"), (seeds / "damaged", "damaged input")):
                status, log = self.finish(target, path)
                self.assertEqual(status, 2, log)
                self.assertIn(cause, log)
        (seeds / "sound").write_bytes(sound)
        (seeds / "damaged").write_bytes(damaged)
        self.finish("afl-showmap", "-i", seeds, "-o", self.work / "maps", "--", TARGET)
        edges = {path.name: len(path.read_text().split()) for path in (self.work / "maps").iterdir()}
        self.assertLessEqual(edges["damaged"], 1)
        self.assertGreater(edges["sound"], 1000)

    def test_showmap_gets_the_edges_of_a_piped_input(self):
        self.assertIn(b"LLVMFuzzerTestOneInput", TARGET.read_bytes())
        run = self.start(
            "afl-showmap", "-o", self.work / "map", "-mnone", "-t60000", TARGET, "-", stdin=subprocess.PIPE
        )
        run.communicate((SEEDS / "seed-01").read_bytes())
        self.assertGreater(len((self.work / "map").read_text().split()), 1000, (self.work / "log").read_text())

    def test_libfuzzer_gives_up_on_an_input_before_its_timeout_and_carries_on(self):
        stalled = self.work / "stalled"
        self.wrap_java(f'[ -e "{stalled}" ] || {{ touch "{stalled}"; exec sleep 60; }}')
        (seeds := self.work / "seeds").mkdir()
        for name in ("seed-01", "seed-02"):
            shutil.copy(SEEDS / name, seeds)
        status, log = self.finish(LIBFUZZER, "-timeout=6", "-runs=0", f"-artifact_prefix={self.work}/", seeds)
        self.assertEqual(status, 0, log)
        self.assertIn("gave up on the input", log)
        self.assertGreater(int(re.findall(r"ft: (\d+)", log)[-1]), 1000)
        self.assert_nothing_left()

    def test_three_jobs_have_one_main_instance_and_resume_whatever_afl_left(self):
        campaign = self.work / "c"
        self.json("run", campaign, "--runs", 30, "--seed", 1)
        for leftover in ("tlc-0/fastresume.bin", "old/is_main_node"):
            (campaign / "out" / leftover).parent.mkdir(exist_ok=True)
            (campaign / "out" / leftover).write_bytes(b"\x01\x00")
        before = committed(campaign)
        self.assertGreater(self.json("run", campaign, "--jobs", 3, "--runs", 90, "--seed", 1)["inputs"], before)
        self.assertFalse((campaign / "out/old/is_main_node").exists())
        setups = [path.read_text() for path in sorted(campaign.glob("out/*/fuzzer_setup"))]
        self.assertEqual(["'-M'" in setup for setup in setups], [True, False, False])
        self.assertNotRegex("".join(log.read_text() for log in campaign.glob("out/*-?.log")), "(?i)mistyped")
