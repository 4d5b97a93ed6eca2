"""The Java worker by itself: a resident checker answers as a new JVM does, and a damaged jar is named."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from support import BUILD, Case, doctor, needs_apalache, needs_tlc
from tool import without_statistics

TLC_OPTIONS = ("-tool", "-fp", "0", "-seed", "0", "-checkpoint", "0", "-metadir", "run")
PLAIN = "INIT Init\nNEXT Next\n"


def module(name, body):
    return {f"{name}.tla": f"---- MODULE {name} ----\n{body}\n====\n"}


def printing(expression, extends="TLC", config=""):
    body = f"EXTENDS {extends}\nVARIABLE x\nInit == x = 0 /\\ PrintT({expression})\nNext == UNCHANGED x"
    return module("Fuzz", body) | {"Fuzz.cfg": PLAIN + config}


def pairs(config):
    body = """EXTENDS TLC
CONSTANT S
VARIABLES x, y
Init == x \\in S /\\ y \\in S /\\ (x # y \\/ PrintT(CHOOSE s \\in S : TRUE))
Next == x' = y /\\ y' = x
Symmetry == Permutations(S)
View == x
Other == x' = x /\\ y' = x"""
    return module("Fuzz", body) | {"Fuzz.cfg": PLAIN + config}


# Each follows one that would mislead it. "a" and "m" are names in the standard modules, "name" and "level" are kept
# in TLC's static fields, and the last two are interned before any module is read.
TLC_RUNS = [
    pairs('CONSTANT S = {fig, pear, "level", "zebra"}\n'),
    printing('{"pear", "name", "a", "level", "fig", "m", "+", "TRUE"}', "Naturals, Sequences, TLC"),
    printing(
        '<<{"m", "fig", "level", "a", "name", "pear", "TRUE", "+"}, TLCGet("level")>>', "Naturals, Sequences, TLC"
    ),
    printing("Late", "Sequences, Variants, TLC") | module("Variants", 'Late == {"zebra", "s", "fig", "Len", "e"}'),
    printing("Late", "Sequences, Variants, TLC") | module("Variants", 'Late == {"yak", "e", "s", "Len"}'),
    pairs("CONSTANT S = {p, q, r}\nSYMMETRY Symmetry\n"),
    pairs("CONSTANT S = {r, q, p}\n"),
    pairs("CONSTANT S = {q, x1}\nVIEW View\nCONSTANT Next <- Other\n"),
    pairs('CONSTANT S = {"r", "p"}\n'),
    printing("Len(<<>>)", "Sequences, Own, TLC", "CONSTANT Len <- Seven\n") | module("Own", "Seven(s) == 7"),
    printing("Len(<<>>)", "Sequences, TLC"),
]


def essence(output):
    """What the specification printed, and the counts of states."""
    counts = re.findall(r"^\d+ states generated, \d+ distinct states found", output, re.MULTILINE)
    printed = re.sub(r"(?s)@!@!@STARTMSG (\d+).*?@!@!@ENDMSG \1 @!@!@", "", output)
    chatter = ("Parsing ", "Semantic ", "Linting ")
    return counts, [line for line in printed.splitlines() if line and not line.startswith(chatter)]


class WorkerCase(Case):
    def furnish(self, checker, jar=None):
        self.checker = checker
        (self.work / "checker.jar").unlink(missing_ok=True)
        (self.work / "checker.jar").symlink_to(jar or doctor()[checker]["jar"])
        (self.work / "edges").write_bytes(bytes(1 << 17))
        shutil.copy(BUILD / "tlafuzz-worker.jar", self.work / "worker.jar")
        java = doctor()[checker]["java"]
        self.java = [java, *without_statistics(self.work), "-XX:TieredStopAtLevel=1", "-cp", "worker.jar:checker.jar"]

    def once(self, *words):
        return subprocess.run([*self.java, *words], cwd=self.work, capture_output=True, text=True, check=False)

    def serve(self, *options):
        command = [*self.java, *options, "-javaagent:worker.jar=edges", "tlafuzz.Worker", "serve", self.checker]
        self.worker = subprocess.Popen(command, cwd=self.work, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.worker.communicate)

    def stage(self, files):
        for stale in self.work.glob("*.tla"):
            stale.unlink()
        shutil.rmtree(self.work / "run", ignore_errors=True)
        for name, text in files.items():
            (self.work / name).write_text(text)

    def ask(self, *words):
        print(*words, sep="\t", file=self.worker.stdin, flush=True)
        reply = next(line for line in self.worker.stdout if line.startswith("@tlafuzz"))
        self.assertNotIn("retire", reply, (self.work / "output").read_text())
        return int(reply.split()[1]), (self.work / "output").read_text()


@needs_tlc
class ResidentTlc(WorkerCase):
    def test_no_run_leaves_anything_for_the_next(self):
        self.furnish("tlc")
        self.serve()
        for files in TLC_RUNS:
            with self.subTest(files):
                self.stage(files)
                stock = self.once("-XX:+UseParallelGC", "tlc2.TLC", *TLC_OPTIONS, "Fuzz.tla")
                self.assertEqual(stock.returncode, 0, stock.stdout)
                self.assertTrue(all(essence(stock.stdout)), stock.stdout)
                status, output = self.ask(*TLC_OPTIONS, "-fpmem", "0.001", "Fuzz.tla")
                self.assertEqual((status, essence(output)), (0, essence(stock.stdout)))

    def test_options_and_properties_last_one_run(self):
        self.furnish("tlc")
        self.serve("-Xlog:class+init=info:file=loaded")
        body = "EXTENDS Naturals\nVARIABLE x\nInit == x = 0\nNext == x' = (x + 1) % 9\nInv == x # 2"
        self.stage(module("Fuzz", body) | {"Fuzz.cfg": PLAIN + "INVARIANT Inv\n"})

        def queue_is_on_disk(*properties):
            self.ask(*properties, *TLC_OPTIONS, "Fuzz.tla")
            return "Initializing 'tlc2/tool/queue/DiskStateQueue'" in (self.work / "loaded").read_text()

        self.assertFalse(queue_is_on_disk("-Dtlc2.tool.queue.IStateQueue=MemStateQueue"))
        self.assertTrue(queue_is_on_disk())
        self.assertIn("9 distinct states", self.ask(*TLC_OPTIONS, "-continue", "Fuzz.tla")[1])
        self.assertEqual(self.ask(*TLC_OPTIONS, "Fuzz.tla")[0], 12)

    def test_a_damaged_jar_is_refused_by_the_name_of_the_entry(self):
        sound = Path(doctor()["tlc"]["jar"])
        naturals, sequences = "tlc2/module/Naturals.class", "tla2sany/StandardModules/Sequences.tla"

        def describe(name, change):
            jar = self.work / "damaged.jar"
            with zipfile.ZipFile(sound) as source, zipfile.ZipFile(jar, "w") as target:
                for entry in dict.fromkeys(source.namelist()):
                    target.writestr(entry, change(source.read(entry)) if entry == name else source.read(entry))
            self.furnish("tlc", jar)
            return self.once("tlafuzz.Worker", "describe", "tlc").stdout

        self.assertIn(f"damaged: {naturals}: it cannot be read", describe(naturals, lambda data: data[:-300]))
        self.assertIn(f"damaged: {sequences}: it does not parse", describe(sequences, lambda data: data[:400]))
        self.assertIn("@tlafuzz", describe(None, None))
        jar = self.work / "damaged.jar"
        jar.write_bytes(jar.read_bytes().replace(b"Naturals.java", b"Naturals.jav_"))
        self.assertIn(f"damaged: {naturals}: its CRC", self.once("tlafuzz.Worker", "describe", "tlc").stdout)

    def test_a_planted_bug_is_no_damage_and_the_version_is_steady(self):
        self.furnish("tlc", self.plant("multiply"))
        first = self.once("tlafuzz.Worker", "describe", "tlc").stdout
        self.assertRegex(first, r"@tlafuzz (\d|unversioned)")
        self.assertEqual(self.once("tlafuzz.Worker", "identify", "tlc").stdout, first)


@needs_apalache
class ResidentApalache(WorkerCase):
    def test_a_module_of_the_user_replaces_a_standard_one_for_one_run(self):
        self.furnish("apalache")
        self.serve()
        body = "EXTENDS Variants\nVARIABLE\n\\* @type: Bool;\nx\nInit == x = TRUE\nNext == x' = x\nInv == x => Own"
        root, arguments = module("Fuzz", body), ("check", "--inv=Inv", "--length=0", "--out-dir=run", "Fuzz.tla")
        for files, status in (
            ({}, 255),
            (module("Variants", "Own == TRUE"), 0),
            (module("Variants", "Own == FALSE"), 12),
            ({}, 255),
        ):
            self.stage(root | files)
            self.assertEqual(self.ask(*arguments)[0], status, files)
