"""Findings, known defects, the database and the report."""

import hashlib
import json
import os
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from support import BUILD, SEEDS, Case, doctor, needs_tlc, query, run_stock_command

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
        self.assertIn("Error:", run_stock_command(copy, planted).stdout)
        self.assertIn("No error has been found", run_stock_command(copy, doctor()["tlc"]["jar"]).stdout)
        self.assertEqual(finding["checksum"], hashlib.sha256(planted.read_bytes()).hexdigest())

        query(campaign, "DELETE FROM findings")  # as if the job had died before its commit
        (again,) = self.json("run", campaign, "--runs", 0)["findings"]
        self.assertEqual(again["id"], finding["id"])

        self.assertEqual(self.cli("report", campaign).returncode, 1)
        page = (campaign / "report.html").read_text()
        self.assertNotIn("<script", page)
        self.assertIn("&#60;script&#62;alert(1)", page)
        self.assertIn("tlc:wrong:multiply", page)
        self.assertIn(f'href="./findings/{finding["id"]}/README.md"', page)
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
        self.json("import", corpus, self.specification("x * 3 = x + x + x /\\ (x + x) \\div 2 = x"))
        (both,) = (path for path in (corpus / "seeds").iterdir() if not path.name.startswith("seed-"))
        self.plant("multiply", "div")

        def check(known, *words):
            entry = "[{0}]\nsignature = {0}\nversions = *\nreason = planted\nreproducer = none\n"
            (corpus / "known-defects.ini").write_text("".join(map(entry.format, known)))
            return self.cli("check", both, *words)

        self.assert_status(check(SIGNATURES), 0)
        self.assert_status(check(SIGNATURES, "--set", "fuzzer.known_defects=off"), 1)
        for known in SIGNATURES:
            findings = json.loads(check([known], "--json").stdout)["inputs"][0]["findings"]
            self.assertEqual(
                {finding["signature"] for finding in findings if not finding["known"]}, SIGNATURES - {known}
            )

    def test_a_finding_marked_as_known_stops_counting_in_its_campaign_alone(self):
        self.plant("multiply")
        campaign, other = self.work / "c", self.work / "other"
        self.json("check", self.specification("x * 3 = x + x + x"), "--out", campaign / "findings")
        (finding,) = self.json("run", campaign, "--runs", 0)["findings"]
        self.assert_refused(self.cli("known", campaign, "tlc-absent", "--reason", "x"), "no finding 'tlc-absent'")
        self.assert_refused(self.cli("known", campaign, finding["id"]), "--reason")
        for added in (True, False):
            marked = self.json("known", campaign, finding["id"], "--reason", "see #12 ; it's\n[old]" + "." * 300)
            self.assertEqual(marked["added"], added)
        self.assert_status(self.cli("report", campaign), 0, "marked as known")
        self.assert_status(self.cli("report", campaign, "--set", "fuzzer.known_defects=off"), 1)

        self.json("init", other)
        for corpus in (campaign, other):
            shutil.copy(campaign / "findings" / finding["id"] / "input", corpus / "again")
        self.assert_status(self.cli("check", campaign / "again"), 0, f"known defect {finding['id']}")
        both = self.cli("check", campaign / "again", other / "again")
        self.assert_status(both, 1)
        self.assertTrue(both.stdout.endswith(f"1 with a finding\n  {other}/again  {finding['signature']}\n"))

    def test_doctor_names_the_jar_and_its_live_defects(self):
        tlc = self.json("doctor")["tlc"]
        self.assertEqual(tlc["checksum"], hashlib.sha256(Path(tlc["jar"]).read_bytes()).hexdigest())
        self.assertTrue(tlc["liveDefects"])
        for name in tlc["liveDefects"][:2] + tlc["absentDefects"][:2]:
            (result,) = self.json("check", BUILD / "reproducers" / name / "input")["inputs"]
            self.assertEqual(name in [finding["known"] for finding in result["findings"]], name in tlc["liveDefects"])

    def test_json_and_junit_are_well_formed_whatever_a_file_is_called(self):
        odd = shutil.copy(SEEDS / "seed-00", self.work / os.fsdecode(b"caf\xe9\x0c"))
        words = BUILD / "tlafuzz", "check", odd, "--json", "--junit", self.work / "junit.xml"
        printed = subprocess.run(words, env=os.environ | self.env, capture_output=True, check=True).stdout
        self.assertTrue(json.loads(printed.decode())["inputs"][0]["input"].endswith("caf\ufffd\f"))
        self.assertTrue(ElementTree.parse(self.work / "junit.xml").find("testcase").get("name").endswith("caf\ufffd?"))

    def test_compare_names_what_differs_and_no_checker_that_never_ran(self):
        few = "--engine", "random", "--runs", 2, "--seed", 1
        self.json("run", self.work / "a", *few)
        self.plant("power")
        self.json("run", self.work / "b", *few, "--set", "tlc.timeout=11", "--set", "generator.weight_folds=0")
        different = self.json("compare", self.work / "a", self.work / "b")["different"]
        self.assertEqual(different, ["weight_folds", "tlc.timeout", "TLC: build"])
        table = self.cli("compare", self.work / "a", self.work / "b").stdout
        self.assertRegex(table, r"\ntlc.timeout +10 +11\n")
        self.assertNotIn("Apalache", table)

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
