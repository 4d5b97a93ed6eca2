"""The targets under their engines, on a real TLC."""

import shutil
import signal

from support import BUILD, SEEDS, Case, committed, needs_tlc, wait_until

TARGET = BUILD / "tla_target"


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
            log, r"(?s)^checkers: TLC .*format_version=1.*ASSERTION FAILED: FuzzerHash=tlc-[a-z]+ tlc:wrong:Tail"
        )
        status, log = self.finish(BUILD / "tla_target_libfuzzer", lone)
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
        self.assertIn(reason, self.finish(BUILD / "tla_target_libfuzzer", campaign / "seeds")[1])
        afl = ("afl-fuzz", "-i", campaign / "seeds", "-o", campaign / "out", TARGET)
        self.assertIn(
            f"tla_target: the configuration contradicts {campaign}/corpus.lock: {reason}", self.finish(*afl)[1]
        )
        self.assertIn(reason, (campaign / "out/tla_target.log").read_text())
        self.env["AFL_CUSTOM_MUTATOR_LIBRARY"] = str(BUILD / "libtla_mutator.so")
        self.assertRegex(self.finish(*afl)[1], f"libtla_mutator: .*{reason}")

    def test_both_engines_use_the_mutator_and_carry_on_after_a_finding(self):
        self.plant("multiply")
        for engine, queue in (("afl", "out/tlc-0/queue/*,replace*"), ("libfuzzer", "out/corpus/*")):
            with self.subTest(engine):
                campaign = self.work / engine
                summary = self.json(
                    "run", campaign, "--engine", engine, "--runs", 250, "--seed", 1, "--set", "fuzzer.shrink_seconds=1"
                )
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
