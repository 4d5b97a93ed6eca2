"""Faults of the machine, the worker and the user end in recovery or a clear error, never in a finding."""

import os
import signal
import subprocess
import zipfile
from pathlib import Path

from support import BUILD, SEEDS, Case, committed, doctor, needs_tlc, query, wait_until

MISBEHAVIOUR = {
    "killed": "read -r line; kill -9 $$",
    "garbage": "read -r line; head -c 5000 /dev/urandom >output; echo; echo '@tlafuzz 0'; sleep 60",
    "gigabytes": "exec yes",
    "gigabytes in a file": "read -r line; truncate -s 200M output; echo '@tlafuzz 0'; sleep 60",
}


@needs_tlc
class Faults(Case):
    def results(self, *options):
        result = self.json("check", SEEDS / "seed-00", SEEDS / "seed-00", *options)["inputs"]
        self.assertEqual([entry["findings"] for entry in result], [[], []])
        self.assert_nothing_left()
        return [entry["tlc"]["result"] for entry in result]

    def once(self, code):
        return f'if mkdir "{self.work}/once-{hash(code)}" 2>/dev/null; then {code}; fi'

    def test_a_worker_that_misbehaves_is_replaced_and_its_input_not_lost(self):
        for name, code in MISBEHAVIOUR.items():
            with self.subTest(name):
                self.wrap_java(self.once(code))
                self.assertEqual(self.results(), ["violated", "violated"])

    def test_a_worker_stays_on_the_cores_that_the_user_gave(self):
        core = max(os.sched_getaffinity(0))
        self.wrap_java(f'grep Cpus_allowed_list /proc/self/status >"{self.work}/cores"')
        status, log = self.finish("taskset", "-c", core, BUILD / "tlafuzz", "check", SEEDS / "seed-00")
        self.assertEqual(status, 0, log)
        self.assertEqual((self.work / "cores").read_text().split()[1:], [str(core)])

    def test_a_stopped_worker_is_a_timeout(self):
        self.wrap_java(self.once("kill -STOP $$"))
        result = self.cli("check", SEEDS / "seed-00", SEEDS / "seed-00", "--set", "tlc.timeout=4")
        self.assert_refused(result, "could not tell", "hardly ran")
        self.assertRegex(result.stdout, "(?s)TLC: timeout.*TLC: violated")
        self.assert_nothing_left()

    def test_a_worker_out_of_memory_is_no_finding(self):
        self.wrap_java(
            self.once("read -r line; echo java.lang.OutOfMemoryError >output; echo '@tlafuzz 1 retire'; sleep 60")
        )
        self.assertEqual(self.results(), ["out of memory", "violated"])

    def test_a_wrong_answer_of_the_resident_jvm_alone_is_no_finding(self):
        self.wrap_java("""while read -r line; do
            printf '@!@!@STARTMSG %s:0 @!@!@\\n.\\n@!@!@ENDMSG %s @!@!@\\n' 2193 2193 2186 2186 >output
            echo '@tlafuzz 0'
        done; exit""")
        result = self.cli("check", SEEDS / "seed-00")
        self.assert_status(result, 2, "TLC: holds", "unproven", "no list of the states")
        self.assertNotIn("signature:", result.stdout)

    def test_a_campaign_survives_kill_9_and_admits_no_second_one(self):
        campaign = self.work / "c"
        run = self.start(BUILD / "tlafuzz", "run", campaign, "--seed", 1)
        wait_until(lambda: committed(campaign) > 40)
        self.assert_refused(self.cli("run", campaign), "another campaign is running")
        for worker in self.our_processes():
            os.kill(worker, signal.SIGKILL)
        seen = committed(campaign)
        wait_until(lambda: committed(campaign) > seen + 20)
        before = committed(campaign)
        run.kill()
        self.assert_nothing_left()
        entries = len(list(campaign.glob("out/*/queue/id*")))
        summary = self.json("run", campaign, "--runs", 30)
        self.assertGreaterEqual(summary["inputs"], before + 30)
        self.assertGreaterEqual(len(list(campaign.glob("out/*/queue/id*"))), entries)
        self.assertEqual(query(campaign, "PRAGMA integrity_check"), [("ok",)])
        for finding in summary["findings"]:  # a real bug may turn up, but the kills must cause none
            self.assertTrue(self.json("check", campaign / "findings" / finding["id"])["inputs"][0]["stillPresent"])

    def test_a_full_disk_is_a_clear_error(self):
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True, check=False).returncode:
            self.skipTest("this user cannot mount a small file system")
        for name, size, script, message in (
            ("campaign", "400k", '"$1" run "$0/c" --engine random --runs 3000', "disk is full"),
            ("scratch", "160k", 'TMPDIR=$0 "$1" run "$0/../c" --engine random --runs 50', "space"),
        ):
            with self.subTest(name):
                (self.work / "small").mkdir(exist_ok=True)
                mounted = f'mount -t tmpfs -o size={size} none "$0" && {script}'
                status, log = self.finish("unshare", "-rm", "sh", "-c", mounted, self.work / "small", BUILD / "tlafuzz")
                self.assertEqual(status, 2, log)
                self.assertIn(message, log)

    def test_a_bad_jar_is_named(self):
        (self.work / "cut.jar").write_bytes(Path(doctor()["tlc"]["jar"]).read_bytes()[:100000])
        zipfile.ZipFile(self.work / "other.jar", "w").close()
        for name in ("absent.jar", "cut.jar", "other.jar"):
            self.env["TLA2TOOLS_JAR"] = str(self.work / name)
            self.assert_refused(self.cli("check", SEEDS / "seed-00"), name)

    def test_an_old_java_is_named(self):
        self.wrap_java(":")
        (self.work / "java/release").write_text('JAVA_VERSION="1.8.0_292"\n')
        self.assert_refused(self.cli("check", SEEDS / "seed-00"), "is Java 8", "needs 11")

    def test_odd_paths_work(self):
        odd = self.scratch / "a b é日本"
        odd.mkdir()
        (self.work / "t l:c é.jar").write_bytes(Path(doctor()["tlc"]["jar"]).read_bytes())
        self.env |= {"TMPDIR": str(odd), "TLA2TOOLS_JAR": str(self.work / "t l:c é.jar")}
        self.assertEqual(self.json("check", SEEDS / "seed-00")["inputs"][0]["tlc"]["result"], "violated")
