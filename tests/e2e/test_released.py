"""A campaign that version 0.1.0 made opens, reports and resumes, and its inputs mean what they did.

modules.txt and report.json beside it are what that version printed for it.
"""

import json
import shutil

from support import ROOT, Case, doctor, needs_tlc, query

RELEASED = ROOT / "tests/released/0.1.0"
FINDING = "findings/tlc-qxmwsawr"


def restricted(value, to):
    """What `value` has under the fields of `to`."""
    if isinstance(to, dict):
        return {key: restricted(value[key], part) for key, part in to.items()}
    if isinstance(to, list):
        return [restricted(*pair) for pair in zip(value, to, strict=True)]
    return value


class Released(Case):
    def setUp(self):
        super().setUp()
        self.campaign = shutil.copytree(RELEASED / "campaign", self.work / "campaign")

    def test_its_inputs_mean_the_same_modules(self):
        patterns = ("seeds/*", "out/*/queue/*", "findings/*/input*")
        inputs = [path for pattern in patterns for path in sorted(self.campaign.glob(pattern))]
        shown = "".join(f"{path.relative_to(self.campaign)}\n{self.cli('show', path).stdout}" for path in inputs)
        self.assertEqual(shown, (RELEASED / "modules.txt").read_text())

    def test_it_reports_the_same_and_is_left_unchanged(self):
        was = json.loads((RELEASED / "report.json").read_text())
        self.assertEqual(restricted(self.json("report", self.campaign), was), was)
        self.assertEqual(restricted(self.json("compare", self.campaign)["corpora"][0], was), was)
        self.assertEqual((self.campaign / "corpus.db").read_bytes(), (RELEASED / "campaign/corpus.db").read_bytes())

    @needs_tlc
    def test_it_resumes_in_format_1(self):
        for entry in self.campaign.glob("out/*/queue/*"):  # not every file system takes a colon
            entry.rename(entry.with_name(entry.name.replace("_", ":")))

        def columns(table):
            return ", ".join(row[1] for row in query(self.campaign, f"PRAGMA table_info({table})"))

        tables = {
            table: f"SELECT {columns(table)} FROM {table}" for table in ("inputs", "forms", "progress", "collected")
        }
        before = {table: set(query(self.campaign, select)) for table, select in tables.items()}
        summary = self.json("run", self.campaign, "--runs", 30)
        self.assertEqual(summary["findings"][0]["signature"], "tlc:temporal:answer[always]")
        self.assertEqual(query(self.campaign, "PRAGMA user_version"), [(2,)])
        for table, select in tables.items():
            self.assertLessEqual(before[table], set(query(self.campaign, select)))
        self.assertGreaterEqual(summary["inputs"], len(before["inputs"]) + 30)
        self.assertGreater(len(query(self.campaign, tables["forms"])), len(before["forms"]))
        self.assertEqual((self.campaign / "corpus.lock").read_text(), (RELEASED / "campaign/corpus.lock").read_text())
        for entry in self.campaign.glob("out/*/queue/id*"):
            generator = self.json("show", entry)["generator"]
            self.assertEqual((generator["format_version"], generator["collection_base_size"]), (1, 4))

    @needs_tlc
    def test_its_finding_replays_and_is_not_filed_twice(self):
        if doctor()["tlc"]["version"] != "2.18":
            self.skipTest("the bug is one of the Maven build")
        self.assert_status(self.cli("check", self.campaign / FINDING), 1, "still has the bug")
        (self.campaign / "out/crashes").mkdir()
        (self.campaign / "out/crashes/again").write_bytes((self.campaign / FINDING / "input.shrunk").read_bytes())
        (finding,) = self.json("run", self.campaign, "--runs", 0, "--set", "fuzzer.known_defects=off")["findings"]
        self.assertEqual(finding["hits"], 3)
