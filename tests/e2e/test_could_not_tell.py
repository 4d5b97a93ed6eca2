"""Exit status 0 means that something was checked and was right, and a broken machine is no bug."""

import random
import resource
import shutil
import subprocess
import zipfile

from support import BUILD, ROOT, SEEDS, Case, committed, doctor, needs_tlc, wait_until


def limit(which, size):
    return lambda: resource.setrlimit(which, (size, size))


class Stored(Case):
    def setUp(self):
        super().setUp()
        self.campaign = shutil.copytree(ROOT / "tests/released/0.1.0/campaign", self.work / "c")

    def test_a_damaged_database_names_the_way_out(self):
        whole = (self.campaign / "corpus.db").read_bytes()
        for damaged in (b"x" * len(whole), whole[:4096] + b"x" * (len(whole) - 4096)):
            (self.campaign / "corpus.db").write_bytes(damaged)
            self.assert_refused(self.cli("report", self.campaign), "corpus.db", "damaged", "move corpus.db* away")

    def test_a_read_only_campaign_is_read(self):
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True, check=False).returncode:
            self.skipTest("this user cannot mount a file system")

        def read_only(*words):
            script = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && exec "$@"'
            return self.finish("unshare", "-rm", "sh", "-c", script, self.campaign, BUILD / "tlafuzz", *words)

        status, log = read_only("report", self.campaign)
        self.assertEqual(status, 1, log)
        self.assertIn("tlc:temporal:answer[always]", log)
        self.assertEqual(read_only("compare", self.campaign, self.campaign)[0], 0)
        if doctor()["tlc"]:
            status, log = read_only("run", self.campaign, "--runs", 1)
            self.assertEqual(status, 2)
            self.assertIn("make it writable", log)

    def test_report_on_a_bare_afl_folder_says_how_to_triage_it(self):
        self.assert_refused(self.cli("report", self.campaign / "out"), "tlafuzz check", "--out")

    def test_an_input_without_a_header_says_which_values_read_it(self):
        crash = self.work / "crash"
        crash.write_bytes(random.Random(1).randbytes(200))
        alone = self.cli("show", crash)
        self.assertIn("defaults are assumed", alone.stderr)
        (self.work / "corpus.ini").write_text("[generator]\ncollection_base_size = 6\nweight_sets = 50\n")
        beside = self.cli("show", crash)
        self.assertEqual(beside.stderr, "")
        self.assertNotEqual(beside.stdout, alone.stdout)
        if doctor()["tlc"]:
            self.assertRegex(self.cli("check", crash).stdout, "format_version=1 .*base_size=6 .*weight_sets=50")


@needs_tlc
class Machine(Case):
    def test_no_jvm_can_start(self):
        words = BUILD / "tlafuzz", "run", self.work / "c", "--runs", 5, "--set", "tlc.heap_mb=4096"
        status, log = self.finish(*words, preexec_fn=limit(resource.RLIMIT_AS, 3500000 << 10))
        self.assertEqual(status, 2, log)
        self.assertRegex(log, r"(?s)could not tell.*heap_mb")
        self.assert_refused(self.cli("report", self.work / "c"), "could not tell")

    def test_the_database_is_deleted_under_a_run(self):
        campaign = self.work / "c"
        run = self.start(BUILD / "tlafuzz", "run", campaign, "--engine", "random", "--seed", 1)
        wait_until(lambda: committed(campaign))
        (campaign / "corpus.db").unlink()
        self.assertEqual(run.wait(timeout=60), 2)
        self.assertRegex((self.work / "log").read_text(), "could not tell.*corpus.db was deleted")
        self.assert_refused(self.cli("report", campaign), "could not tell")

    def test_a_limit_on_file_size_is_named(self):
        for size in (100 << 10, 200 << 10):  # below the edges' file, and below the database's log
            words = BUILD / "tlafuzz", "run", self.work / str(size), "--engine", "random", "--runs", 3000
            status, log = self.finish(*words, preexec_fn=limit(resource.RLIMIT_FSIZE, size))
            self.assertEqual(status, 2, log)
            self.assertIn("ulimit -f", log)

    def test_a_damaged_jar_is_no_finding(self):
        for entry in ("tlc2/module/Sequences.class", "tla2sany/StandardModules/Sequences.tla"):
            jar = self.work / "damaged.jar"
            with zipfile.ZipFile(doctor()["tlc"]["jar"]) as source, zipfile.ZipFile(jar, "w") as copy:
                for name in dict.fromkeys(source.namelist()):
                    copy.writestr(name, source.read(name)[: 300 if name == entry else None])
            self.env["TLA2TOOLS_JAR"] = str(jar)
            self.assert_refused(self.cli("check", SEEDS), "damaged", "Sequences", "again")

    def test_a_stalled_jvm_is_no_finding(self):
        self.wrap_java("kill -STOP $$", "kill -STOP $$")
        self.assert_refused(self.cli("check", SEEDS / "seed-00", "--set", "tlc.timeout=1"), "could not tell")

    def test_a_random_campaign_kept_nothing_to_check(self):
        campaign = self.work / "c"
        self.json("run", campaign, "--engine", "random", "--runs", 3, "--seed", 1)
        self.assert_refused(self.cli("check", campaign), "could not tell", "kept none")

    def test_a_finding_is_only_gone_if_the_checker_says_so(self):
        self.plant("multiply")
        self.json("check", self.specification("x * 3 = x + x + x"), "--out", self.work / "findings")
        (finding,) = (self.work / "findings").iterdir()

        def assert_untold():
            result = self.cli("check", finding, "--set", "tlc.timeout=3")
            self.assert_refused(result, "could not tell")
            self.assertNotIn("does not show", result.stdout)

        for fate in ("kill -9 $$", "kill -STOP $$"):
            self.wrap_java(":", fate)
            assert_untold()
        del self.env["JAVA_HOME"]
        (finding / "input.shrunk").write_bytes(b"")
        assert_untold()
