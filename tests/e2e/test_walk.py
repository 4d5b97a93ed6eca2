"""The walk through small terms, and a user's overrides, on a real TLC."""

import subprocess
from pathlib import Path

from support import Case, doctor, needs_tlc, query, run_stock_command

MODULE = """---- MODULE Mine ----
LOCAL INSTANCE Integers
Larger(a, b) == IF a > b THEN a ELSE b
Twice(a) == 2 * a
====
"""
OVERRIDES = """import tlc2.value.impl.IntValue;
public class Mine {
    public static IntValue Larger(IntValue a, IntValue b) { return %s ? a : b; }
    public static IntValue Twice(IntValue a) { return IntValue.gen(a.val + a.val); }
}
"""


@needs_tlc
class Walk(Case):
    def library(self, test):
        folder = self.work / "library"
        folder.mkdir(exist_ok=True)
        (folder / "Mine.tla").write_text(MODULE)
        (folder / "Mine.java").write_text(OVERRIDES % test)
        javac = Path(doctor()["tlc"]["java"]).with_name("javac")
        subprocess.run([javac, "-cp", doctor()["tlc"]["jar"], folder / "Mine.java"], check=True)
        return ("--set", f"tlc.classpath={folder}", "--set", "tlc.modules=Mine")

    def test_it_feeds_the_queue_and_resumes(self):
        campaign = self.work / "c"
        first = self.json("run", campaign, "--time", 10, "--jobs", 2, "--seed", 1)
        self.assertGreater(first["walk"]["tlc"]["claims"], 0)
        self.assertTrue(list((campaign / "out/walk/queue").iterdir()))
        query(campaign, "UPDATE walks SET begun = 5000")
        second = self.json("run", campaign, "--time", 6, "--seed", 2)
        self.assertGreater(second["walk"]["tlc"]["blocksDone"], 4990)
        self.assertIn("TLC has walked", self.cli("report", campaign).stdout)

    def test_it_can_be_switched_off(self):
        summary = self.json("run", self.work / "c", "--runs", 30, "--set", "fuzzer.walk=off")
        self.assertEqual(summary["walk"], {})

    def test_a_wrong_override_is_named_and_its_folder_shows_it(self):
        settings = self.library("Math.abs(a.val) > Math.abs(b.val)")
        (finding,) = self.json("run", self.work / "c", "--time", 120, "--until-finding", *settings)["findings"]
        self.assertEqual(finding["signature"], "tlc:override:Larger")
        folder = self.work / "c/findings" / finding["id"]
        self.assertRegex(run_stock_command(folder, doctor()["tlc"]["jar"]).stdout, "violated|FALSE")
        self.assert_status(self.cli("check", folder), 1)
        self.library("a.val > b.val")
        self.assert_status(self.cli("check", folder), 0)

    def test_a_module_that_is_missing_is_named(self):
        settings = (*self.library("true")[:2], "--set", "tlc.modules=Absent")
        self.assert_refused(self.cli("run", self.work / "c", "--time", 5, *settings), "Absent")
