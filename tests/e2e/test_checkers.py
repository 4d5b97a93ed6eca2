"""The generator and the oracle against the real checkers."""

import configparser
import shutil

from support import BUILD, ROOT, SEEDS, Case, doctor, needs_apalache, needs_tlc, query, run_stock_command

FEATURES = ("unrestricted", "temporal", "enabled", "recursion", "everyday", "undefined", "run_modes", "awkward")
FEATURES += ("untyped", "text", "native", "choice")
VARIED = [f"generator.share_{feature}=20" for feature in FEATURES]


class Checks:
    def test_the_front_end_takes_random_modules(self):
        settings = (*VARIED, "generator.share_text=0")  # older parsers misread a backtick
        status, log = self.finish(BUILD / "tlafuzz-bench", "acceptance", self.checker, self.modules, *settings)
        self.assertEqual(status, 0, log)

    def test_resident_and_fresh_jvms_agree(self):
        status, log = self.finish(BUILD / "tlafuzz-bench", "speed", self.checker, 4)
        self.assertEqual(status, 0, log)

    def test_each_known_defect_is_met_and_counted(self):
        known = configparser.ConfigParser(strict=False, interpolation=None)
        known.read(ROOT / "corpus-config/known-defects.ini")
        names = self.json("doctor")[self.checker]["liveDefects"]
        self.assertTrue(names)
        inputs = [ROOT / "corpus-config" / known[name]["reproducer"] / "input" for name in names]
        for name, result in zip(names, self.json("check", *inputs, "--checkers", self.checker)["inputs"], strict=True):
            known_as = [finding["known"] for finding in result["findings"]]
            self.assertTrue(known_as and all(known_as), name)


@needs_tlc
class Tlc(Checks, Case):
    checker, modules = "tlc", 200

    def test_random_modules_explore_and_raise_no_false_alarm(self):
        summary = self.json("run", self.work / "c", "--engine", "random", "--runs", 400, "--seed", 1)
        self.assertEqual((summary["inputs"], summary["findings"], summary["unproven"]), (400, [], 0))
        # An old jar's own bugs stop it early, and some manners list no states.
        ((measured, early, moving, wide),) = query(
            self.work / "c",
            "SELECT count(*), avg(phase = 'init'), avg(projectedStates >= 2), avg(maxCardinality >= 3)"
            " FROM inputs WHERE phase IS NOT NULL AND coalesce(findings, '') = ''",
        )
        self.assertGreater(measured, 300)
        # The target of 1%, with two standard errors of so small a sample.
        self.assertLessEqual(early, 0.02)
        self.assertGreaterEqual(min(moving, wide), 0.8)
        self.assertGreater(summary["tlc"]["edges"], 3000)

    def test_every_feature_gets_verdicts_that_agree_with_the_reference(self):
        settings = [word for setting in VARIED for word in ("--set", setting)]
        summary = self.json("run", self.work / "c", "--engine", "random", "--runs", 300, "--seed", 1, *settings)
        self.assertEqual(summary["findings"], [])
        for feature in FEATURES:
            sql = (
                f"SELECT count(*) FROM inputs WHERE features LIKE '%{feature}%' AND tlc_result IN ('holds', 'violated')"
            )
            self.assertGreater(query(self.work / "c", sql)[0][0], 10, feature)

    def test_rewrites_and_manners_raise_no_false_alarm_and_are_counted(self):
        settings = ("--set", "generator.share_rewrites=70", "--set", "generator.share_manners=70")
        summary = self.json("run", self.work / "c", "--engine", "random", "--runs", 300, "--seed", 1, *settings)
        self.assertEqual((summary["findings"], summary["unproven"]), ([], 0))
        self.assertGreater(summary["rewrites"]["instance"], 30)
        self.assertGreater(len(summary["rewrites"]), 24)
        for manner in ("simulate", "dfid", "continue", "coverage", "difftrace", "dot", "disk", "plain-output"):
            self.assertGreater(summary["manners"][manner], 2, manner)

    def test_a_finding_carries_the_manner_that_it_needs(self):
        reproducer = ROOT / "corpus-config/reproducers/tlc-continues-to-success/input"
        result = self.json("check", reproducer, "--checkers", "tlc", "--set", "fuzzer.known_defects=off")
        (finding,) = result["inputs"][0]["findings"]
        self.assertEqual(finding["signature"], "tlc:manner:continue:silent-violation")
        self.assertIn(" -continue ", finding["command"])

    def test_a_known_defect_is_recognised_behind_a_parameter(self):
        (self.work / "Part.tla").write_text("---- MODULE Part ----\nVARIABLE a\nall == <<a>>\n====\n")
        body = (
            "VARIABLE x\nI == INSTANCE Part WITH a <- x\nKeep(e) == UNCHANGED e\nInit == x = 0\nNext == Keep(I!all)\n"
        )
        (finding,) = self.json("check", self.specification("x = 0", body), "--checkers", "tlc")["inputs"][0]["findings"]
        self.assertEqual(finding["known"], "tlc-leaves-instance-unassigned")

    def test_the_simplest_module_has_the_designed_metrics(self):
        result = self.json("check", SEEDS / "seed-00")["inputs"][0]
        expected = {
            "initStates": 1,
            "distinctStates": 2,
            "depth": 1,
            "projectedStates": 1,
            "maxStateNodes": 2,
            "maxCardinality": 0,
            "maxNesting": 0,
        }
        self.assertEqual(result["metrics"], expected | {"phase": "complete"})
        self.assertEqual((result["tlc"]["result"], result["tlc"]["traceLength"]), ("violated", 1))


@needs_apalache
class Apalache(Checks, Case):
    checker, modules = "apalache", 30

    def setUp(self):
        super().setUp()
        self.env |= {
            "APALACHE_JAR": doctor()["apalache"]["jar"],
            "JAVA_HOME": doctor()["apalache"]["java"].removesuffix("/bin/java"),
        }

    def test_tlc_confirms_a_wrong_answer_and_the_stock_command_shows_it(self):
        if not doctor()["apalache"]["version"].startswith("0.62.") or not doctor()["tlc"]:
            self.skipTest("this needs TLC, and a bug of Apalache 0.62")
        crashes = self.work / "c/out/default/crashes"
        crashes.mkdir(parents=True)
        shutil.copy(ROOT / "corpus-config/reproducers/apalache-folds-mod-by-truncation/input", crashes)
        (finding,) = self.json("run", self.work / "c", "--runs", 0, "--set", "fuzzer.known_defects=off")["findings"]
        self.assertEqual((finding["signature"], finding["standing"]), ("apalache:wrong:mod(_,_)", "confirmed"))
        shown = run_stock_command(self.work / "c/findings" / finding["id"], doctor()["apalache"]["jar"])
        self.assertIn("The outcome is: Error", shown.stdout)
