"""Findings, known defects, the database and the report."""

import random
import shutil
import xml.etree.ElementTree as ElementTree

from support import Case, doctor, needs_tlc, query, run_stock_command

NASTY = '<script>alert(1)<script> "it\'s" $(x) ünï'
SIGNATURES = {"tlc:wrong:multiply(_,_)", "tlc:wrong:div(_,_)"}


@needs_tlc
class Findings(Case):
    def test_a_finding_stands_alone_and_names_stay_text(self):
        planted = self.plant("multiply")
        campaign = self.work / NASTY
        (finding,) = self.json("run", campaign, "--engine", "random", "--until-finding", "--seed", 1)["findings"]
        self.assertEqual((finding["signature"], finding["standing"]), ("tlc:wrong:multiply(_,_)", "reference only"))
        copy = shutil.copytree(campaign / "findings" / finding["id"], self.work / "copy")
        self.assertLessEqual(len(self.json("show", copy / "input.shrunk")["module"].splitlines()), 15)
        self.assertIn((copy / "Fuzz.tla").read_text().splitlines()[-2], (copy / "README.md").read_text())
        self.assertIn("Invariant Inv is violated", run_stock_command(copy, planted).stdout)
        self.assertIn("No error has been found", run_stock_command(copy, doctor()["tlc"]["jar"]).stdout)

        query(campaign, "DELETE FROM findings")  # as if the job had died before its commit
        (again,) = self.json("run", campaign, "--runs", 0)["findings"]
        self.assertEqual(again["id"], finding["id"])

        self.assertEqual(self.cli("report", campaign).returncode, 1)
        page = (campaign / "report.html").read_text()
        self.assertNotIn("<script", page)
        self.assertIn("&#60;script&#62;alert(1)", page)
        self.assertIn("tlc:wrong:multiply", page)
        self.assertIn("'\\''s", self.cli("report", campaign).stdout)

        junit = self.work / "junit.xml"
        self.assertEqual(self.cli("check", campaign / "findings" / finding["id"], "--junit", junit).returncode, 1)
        suite = ElementTree.parse(junit).getroot()
        self.assertEqual(
            (suite.get("failures"), suite.find("testcase/failure").get("message")), ("1", finding["signature"])
        )
        self.assertIn(NASTY, suite.find("testcase").get("name"))
        self.env["TLA2TOOLS_JAR"] = doctor()["tlc"]["jar"]
        mended = self.cli("check", copy)
        self.assertEqual(mended.returncode, 0)
        self.assertIn("does not show the bug", mended.stdout)

    def test_a_known_defect_hides_no_other_bug_in_its_module(self):
        corpus = self.work / "c"
        self.json("init", corpus, "--set", "generator.weight_arithmetic=100")
        shutil.rmtree(corpus / "seeds")
        dice, candidates = random.Random(1), []
        while len(candidates) < 30:
            path = corpus / f"input-{len(candidates)}"
            path.write_bytes(dice.randbytes(300))
            module = self.json("show", path)["module"]
            if " * " in module and "\\div" in module:
                candidates.append(path)
        self.plant("multiply", "div")

        def check(known, *words):
            entry = "[{0}]\nsignature = {0}\nversions = *\nreason = planted\nreproducer = none\n"
            (corpus / "known-defects.ini").write_text("".join(map(entry.format, known)))
            return self.json("check", *words)["inputs"]

        results = check(SIGNATURES, *candidates)
        both = next(r for r in results if {finding["signature"] for finding in r["findings"]} == SIGNATURES)
        self.assertEqual(self.cli("check", both["input"]).returncode, 0)
        self.assertEqual(self.cli("check", both["input"], "--set", "fuzzer.known_defects=off").returncode, 1)
        for known in SIGNATURES:
            findings = check([known], both["input"])[0]["findings"]
            self.assertEqual(
                {finding["signature"] for finding in findings if not finding["known"]}, SIGNATURES - {known}
            )

    def test_rows_are_bounded_and_totals_exact_across_jobs_and_resumption(self):
        campaign = self.work / "c"
        for _ in range(2):
            summary = self.json(
                "run",
                campaign,
                "--engine",
                "random",
                "--runs",
                31,
                "--jobs",
                2,
                "--seed",
                1,
                "--set",
                "database.max_rows=40",
            )
        self.assertEqual((summary["inputs"], sum(summary["tlc"]["results"].values())), (62, 62))
        self.assertEqual(query(campaign, "SELECT count(*) FROM inputs"), [(40,)])
        self.assertGreater(query(campaign, "SELECT count(DISTINCT module) FROM inputs")[0][0], 31)
        self.assertRegex(self.cli("compare", campaign, campaign).stdout, r"\nmodules +62 +62\n")
        query(campaign, "PRAGMA user_version = 99")
        self.assert_refused(self.cli("report", campaign), "schema version 99")
