"""What a checker's repository runs: a focus on its changes, the script of its workflow, and an exported suite."""

import json
from pathlib import Path

from bench_export import disagreements
from planting import Bug, plant
from support import BUILD, ROOT, Case, doctor, needs_tlc

TIMES = Bug("tlc2/module/Naturals", "Times", "lmul", "ladd")
NEVER_RUN = Bug("tla2tex/Misc", "TeXify", "iadd", "isub")


@needs_tlc
class Guard(Case):
    def test_a_change_is_reported_with_the_methods_that_were_reached_and_those_that_were_not(self):
        sound = doctor()["tlc"]["jar"]
        self.env["TLA2TOOLS_JAR"] = str(plant(Path(sound), [TIMES, NEVER_RUN], self.work / "new.jar"))
        self.env |= {"GITHUB_STEP_SUMMARY": str(self.work / "summary"), "TLAFUZZ_BUILD": str(BUILD)}
        corpus, campaign = self.work / "corpus", self.work / "c"
        options = ("--until-finding", "--time", 200, "--seed", 1, "--set", "fuzzer.shrink_seconds=1")
        status, log = self.finish(ROOT / "scripts/guard", sound, corpus, campaign, *options)
        self.assertEqual(status, 1, log)
        summary = (self.work / "summary").read_text()
        self.assertRegex(summary, r"(?s)found a bug.*reached 1 of 2 methods.*never reached +tla2tex\.Misc\.")
        self.assertIn("tlc2.module.Naturals.Times(IntValue, IntValue): 1 of 1 changed block", summary)
        focus = self.json("report", campaign)["focus"]
        self.assertEqual({method["method"][:4]: method["reached"] for method in focus}, {"tla2": False, "tlc2": True})
        self.assertIn("never reached", (campaign / "report.html").read_text())

        # The next pull request changes nothing, and starts from what this one kept.
        self.env["TLA2TOOLS_JAR"] = sound
        status, log = self.finish(ROOT / "scripts/guard", sound, corpus, self.work / "next", "--runs", 150, "--seed", 1)
        self.assertEqual(status, 0, log)
        self.assertIn("no method's code is in focus", log)
        self.assertTrue(list(corpus.iterdir()))

    def test_mutants_come_from_inputs_that_reach_the_focus(self):
        def inputs_that_reach(*options):
            campaign = self.work / str(len(options))
            self.json("run", campaign, "--focus", "SetOfFcnsValue", "--runs", 400, "--seed", 1, *options)
            return max(memoryview((campaign / "focus/tlc-0/counts").read_bytes()).cast("I"))

        self.assertGreater(inputs_that_reach(), inputs_that_reach("--engine", "random"))

    def test_a_focus_that_names_nothing_is_refused_before_anything_is_written(self):
        campaign = self.work / "c"
        self.assert_refused(self.cli("run", campaign, "--focus", "tlc2.module, tlc2.modul"), "'tlc2.modul'")
        self.assert_refused(self.cli("run", campaign, "--focus", "changed"), "--baseline")
        self.assertFalse(campaign.exists())

    def test_stock_tlc_agrees_with_an_exported_suite_which_leaves_out_a_bug(self):
        campaign, suite, sound = self.work / "c", self.work / "suite", Path(doctor()["tlc"]["jar"])
        self.json("init", campaign)
        self.plant("gt", "multiply", "cap", "concat", "Tail", "subseteq")
        manifest = self.json("export", campaign, suite)
        self.assertEqual(manifest, json.loads((suite / "manifest.json").read_text()))
        self.assertGreater(manifest["leftOut"]["checkerDisagreed"], 0)
        self.assertGreater(manifest["checkers"]["tlc"]["suiteEdges"], 3000)
        self.assertEqual({test["verdict"] for test in manifest["tests"]}, {"holds", "violated"})
        one_of_each = list({test["verdict"]: test for test in manifest["tests"]}.values())
        self.assertEqual(disagreements(suite, one_of_each + manifest["tests"][:2], sound), [])
        self.assert_refused(self.cli("export", campaign, suite), "there already")
        self.assert_refused(self.cli("export", self.work / "absent", self.work / "other"), "no folder with inputs")
