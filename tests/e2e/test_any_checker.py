"""Checkers that a section describes."""

import shutil

from support import ROOT, SEEDS, Case, doctor, needs_tlc, query, without_statistics


class Programs(Case):
    """A script stands in for a program that misbehaves."""

    def check(self, script, *words):
        program = self.work / "checker"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        (self.work / "x.ini").write_text(
            "[checkers]\nuse = x\n[checker.x]\ncommand = ./checker '$(touch ran)' 'a b' *\n"
            "timeout = 1\nholds = ^fine\nviolated = ^bad\n"
        )
        self.env["TLA2TOOLS_JAR"] = ""
        return self.cli("check", SEEDS / "seed-00", "--config", self.work / "x.ini", *words)

    def test_a_missing_program_is_named(self):
        self.assert_refused(self.check("", "--set", "checker.x.command=no-such-tla"), "'no-such-tla'", "not on PATH")

    def test_arguments_meet_no_shell(self):
        self.check(f'printf "%s|" "$@" >"{self.work}/arguments"; echo bad')
        self.assertEqual((self.work / "arguments").read_text(), "$(touch ran)|a b|*|")

    def test_unreadable_output_is_no_pass(self):
        self.assert_refused(self.check("echo what"), "could not tell", "matches no pattern")

    def test_a_crash_is_a_finding(self):
        self.assert_status(self.check("kill -SEGV $$"), 1, "crash", "signal 11")

    def test_a_hang_is_ended_and_is_no_pass(self):
        self.assert_refused(self.check("sleep 60 & exec >&- 2>&-; wait"), "could not tell", "hardly ran")
        self.assert_nothing_left()

    def test_a_run_without_a_verdict_is_no_pass_and_keeps_its_inputs(self):
        self.check("echo what")
        campaign = self.work / "c"
        run = self.cli("run", campaign, "--engine", "random", "--runs", 5, "--config", self.work / "x.ini")
        self.assert_refused(run, "could not tell")
        self.assert_refused(self.cli("report", campaign), "could not tell")
        ((count,),) = query(campaign, "SELECT sum(count) FROM notes WHERE kind IN ('unexplained', 'untold')")
        self.assertGreater(count, 0)
        self.assertEqual(len(list(campaign.glob("notes/*/input*"))), count)


@needs_tlc
class RealCheckers(Case):
    def test_past_the_reference_checkers_must_agree_unless_they_may_choose(self):
        (self.work / "two.ini").write_text(
            "[checkers]\nuse = yes,no\n"
            + "".join(
                f"[checker.{name}]\ncommand = echo {word}\nholds = ^fine\nviolated = ^bad\n"
                for name, word in (("yes", "fine"), ("no", "bad"))
            )
        )
        endless = "VARIABLE x\nInit == x = 0\nNext == x' = x + 1\n"
        plain = self.specification("x >= 0", endless)
        choosing = self.specification("x >= CHOOSE n \\in {-1, 0} : TRUE", endless, name="Choosing")
        self.assert_status(self.cli("check", plain, "--config", self.work / "two.ini"), 1, "either may be wrong")
        self.assert_refused(self.cli("check", choosing, "--config", self.work / "two.ini"), "CHOOSE may explain")

    def test_a_second_jar_needs_only_a_section(self):
        planted = self.plant("multiply")
        self.env["TLA2TOOLS_JAR"] = doctor()["tlc"]["jar"]
        (self.work / "two.ini").write_text(f"[checker.patched]\nkind = tlc\njar = {planted.name}\n")
        (result,) = self.json("check", self.specification("x * 3 = x + x + x"), "--config", self.work / "two.ini")[
            "inputs"
        ]
        self.assertEqual((result["tlc"]["result"], result["patched"]["result"]), ("holds", "violated"))
        self.assertEqual([(f["checker"], f["standing"]) for f in result["findings"]], [("patched", "confirmed")])

    def test_tlc_as_a_command_gives_its_count_and_trace(self):
        quiet = " ".join(option.replace("=home", f"={self.work}/home") for option in without_statistics(self.work))
        (self.work / "plain.ini").write_text(
            f"[checkers]\nuse = plain\n[checker.plain]\nheap_mb = 4000\n"
            f"command = {doctor()['tlc']['java']} -Xmx200m {quiet} -cp {doctor()['tlc']['jar']} tlc2.TLC Fuzz.tla\n"
            "holds = No error has been found\nviolated = Invariant \\w+ is violated\n"
            "states = (\\d+) distinct states found, 0 states left on queue\\.\\n\n"
            "trace = ^State \\d+: .*\\n((?:.+\\n)+)\n"
        )
        specs = self.specification("x < 4"), self.specification("x < 2", name="Bad")
        good, bad = self.json("check", *specs, "--config", self.work / "plain.ini")["inputs"]
        self.assertEqual((good["plain"]["states"], bad["plain"]["traceLength"]), (4, 3))
        self.assertEqual([(entry["findings"], entry["notes"]) for entry in (good, bad)], [([], [])] * 2)

    def test_tla_rs_agrees_on_a_plain_specification(self):
        if not shutil.which("tla"):
            self.skipTest("tla-rs is not installed")
        specs = self.specification("x < 4"), self.specification("x < 2", name="Bad")
        good, bad = self.json("check", *specs, "--config", ROOT / "corpus-config/tla-rs.ini")["inputs"]
        self.assertEqual((good["tla-rs"]["states"], bad["tla-rs"]["traceLength"]), (4, 3))
        self.assertEqual(good["findings"] + bad["findings"], [])
