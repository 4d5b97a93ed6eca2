"""`check` and `shrink` on a specification, and `--baseline`."""

import json
import re
import signal

from support import BUILD, CFG, COUNTER, Case, doctor, needs_tlc, run_stock_command, wait_until

BALLAST = "".join(f"Spare{n} == Len(<<x, {n}>>) + {n} > 0\n" for n in range(12))
SPARES = " /\\ ".join(f"Spare{n}" for n in range(12))


@needs_tlc
class Specifications(Case):
    def test_check_gives_the_verdict_and_the_count(self):
        result = self.json("check", self.specification("x < 4"))
        self.assertEqual((result["reference"], result["states"]), ("holds", 4))
        self.assertEqual((result["inputs"][0]["tlc"]["result"], result["inputs"][0]["findings"]), ("holds", []))

    def test_cfg_names_another_configuration(self):
        spec = self.specification("x < 4", COUNTER + "Small == x < 2\n")
        (self.work / "small.cfg").write_text(CFG.replace("Inv\n", "Small\n"))
        self.assert_status(self.cli("check", spec, "--cfg", self.work / "small.cfg"), 0, "reference: violated")
        self.assert_refused(self.cli("check", spec, spec, "--cfg", self.work / "small.cfg"), "one .tla file")

    def test_a_limit_is_said_before_the_checker_answers(self):
        spec = self.specification("\\A s \\in SUBSET (1..40) : x >= 0")
        self.wrap_java("sleep 60")
        self.start(BUILD / "tlafuzz", "check", spec)
        wait_until(lambda: "the reference gives up" in (self.work / "log").read_text())
        self.assertNotIn("TLC:", (self.work / "log").read_text())

    def test_shrink_makes_a_folder_that_is_ready_to_file(self):
        planted, out = self.plant("multiply"), self.work / "out"
        spec = self.specification(f"{SPARES} /\\ x * 3 = x + x + x", COUNTER + BALLAST)
        result = self.cli("shrink", spec, "-o", out)
        self.assert_status(result, 1)
        self.assertRegex(result.stderr, r"\d+ lines")
        self.assertLessEqual(len((out / "Fuzz.tla").read_text().splitlines()), 7)
        finding, readme = json.loads((out / "finding.json").read_text()), (out / "README.md").read_text()
        self.assertRegex(finding["expression"], r"\d+ \* \d+")
        self.assertNotEqual(finding["rightValue"], finding["wrongValue"])
        for part in ("expression", "rightValue", "wrongValue"):
            self.assertIn(finding[part], finding["title"])
        self.assertIn(finding["checksum"][:12], readme)
        stock = run_stock_command(out, planted)
        error = next(line for line in stock.stdout.splitlines() if line.startswith("Error:"))
        self.assertIn(error, readme)
        self.assertIn(f"exits with status {stock.returncode}", readme)
        self.assertIn(error, (out / "output.txt").read_text())
        self.assertNotIn("@!@!@", (out / "output.txt").read_text())
        self.assert_status(self.cli("check", out), 1, "still has the bug")
        self.assert_refused(self.cli("shrink", spec, "-o", self.work), "new or empty folder")
        self.assertTrue(spec.exists())

    def test_shrink_keeps_whatever_a_test_asks_for(self):
        spec, out = self.specification(SPARES, COUNTER + BALLAST), self.work / "out"
        (self.work / "test.sh").write_text("#!/bin/sh\ngrep 'Len(.*11' Fuzz.tla\n")
        (self.work / "test.sh").chmod(0o755)
        status, log = self.finish(BUILD / "tlafuzz", "shrink", spec, "-o", out, "--test", "./test.sh", cwd=self.work)
        self.assertEqual(status, 0, log)
        self.assertEqual((out / "Fuzz.tla").read_text().count("Len("), 1)
        self.assertEqual(self.json("show", out / "input.shrunk")["module"], (out / "Fuzz.tla").read_text())
        self.assert_refused(self.cli("shrink", spec, "-o", self.work / "no", "--test", "exit 3"), "status 3")

    def test_an_interrupt_leaves_the_best_so_far(self):
        spec, out = self.specification(SPARES, COUNTER + BALLAST), self.work / "out"
        shrink = self.start(BUILD / "tlafuzz", "shrink", spec, "-o", out, "--test", "sleep 0.2; grep -q Len Fuzz.tla")
        wait_until(lambda: len(set(re.findall(r"\d+ lines", (self.work / "log").read_text()))) >= 2)
        shrink.send_signal(signal.SIGINT)
        self.assertEqual(shrink.wait(timeout=60), 0)
        self.assertIn("Len(", (out / "Fuzz.tla").read_text())
        self.assertLess(*(len(self.json("show", out / name)["module"]) for name in ("input.shrunk", "input")))
        self.assert_nothing_left()


@needs_tlc
class Baseline(Case):
    def setUp(self):
        super().setUp()
        self.sound = doctor()["tlc"]["jar"]
        self.spec = self.specification("x * 3 = x + x + x")
        self.planted = self.plant("multiply")

    def kinds(self, result):
        return {note["kind"] for note in result["notes"]}

    def test_only_what_the_old_jar_does_not_show_is_a_finding(self):
        out = self.work / "out"
        self.assert_status(self.cli("check", self.spec, "--baseline", self.sound, "--out", out), 1)
        (folder,) = out.iterdir()
        self.assertIn("Error:", (folder / "output.txt").read_text())
        self.assertIn("No error has been found", (folder / "baseline-output.txt").read_text())
        self.assertIn("No error has been found", (folder / "README.md").read_text())
        self.assert_status(self.cli("check", self.spec, "--baseline", self.planted), 0, "in baseline")
        self.assert_refused(self.cli("check", self.spec, "--baseline", self.spec), "no build of a checker")

    def test_a_kept_campaign_counts_only_what_is_new_and_lists_what_is_fixed(self):
        campaign = self.work / "c"
        self.json("check", self.spec, "--out", campaign / "findings")
        self.assertEqual(len(self.json("run", campaign, "--runs", 0, "--baseline", self.sound)["findings"]), 1)
        same = self.json("run", campaign, "--runs", 0, "--baseline", self.planted)
        self.assertEqual((same["findings"], self.kinds(same)), ([], {"in baseline"}))
        self.env["TLA2TOOLS_JAR"] = self.sound
        mended = self.cli("run", campaign, "--runs", 0, "--baseline", self.planted)
        self.assert_status(mended, 0, "resumes on another build", "Fixed: only the baseline")
        report = self.json("report", campaign)
        (note,) = report["notes"]
        self.assertEqual((note["kind"], note["name"]), ("fixed", report["setAside"][0]["signature"]))
        self.assertIn(f'href="./{note["example"]}"', (campaign / "report.html").read_text())
        self.assertIn("*", self.json("show", campaign / note["example"])["module"])
        self.assertNotIn("baseline", (campaign / "corpus.ini").read_text())
