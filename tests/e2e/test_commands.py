"""The commands that need no checker."""

import random
import resource

from support import BUILD, SEEDS, Case

COMMANDS = ("doctor", "init", "run", "show", "check", "mutate", "shrink", "rebase", "report", "compare")
COMMANDS += ("generate", "import", "known", "export")
FORMAT_1 = ("--set", "generator.format_version=1")


class Commands(Case):
    def test_every_command_has_help_with_an_example(self):
        for command in COMMANDS:
            self.assertIn(f"Example: tlafuzz {command}", self.cli(command, "--help").stdout)
        self.assertRegex(self.cli("--version").stdout, r"^tlafuzz \d")

    def test_wrong_usage_names_its_cause(self):
        self.assert_refused(self.cli("fly"), "no command 'fly'")
        self.assert_refused(self.cli("show", "--jobs", "2", "x"), "no option --jobs")
        self.assert_refused(self.cli("run", self.work, "--time", "soon"), "--time must be a whole number")
        self.assert_refused(self.cli("show", self.work / "absent"), "absent: No such file")
        self.assert_refused(self.cli("show", "--terminal", "Set(Real)"), "Set(Real)")
        self.assert_refused(self.cli("init", self.work / "c", "--set", "generator.max_value_atoms=1000000"), "1..10000")
        self.assertFalse((self.work / "c").exists())

    def test_without_a_checker_it_says_how_to_get_one(self):
        self.env["TLA2TOOLS_JAR"] = ""
        self.assert_refused(self.cli("run", self.work / "c"), "no checker was found", "get-checkers", "APALACHE_JAR")
        self.assertFalse((self.work / "c").exists())
        self.assertIn('"tlc":\tnull', self.cli("doctor", "--json").stdout)

    def test_terminal_follows_the_configuration(self):
        result = self.cli("show", "--terminal", "Int -> Bool", "--set", "generator.collection_base_size=2")
        self.assertEqual(result.stdout, "[x \\in {1, 2} |-> FALSE]\n")

    def test_empty_and_gigabyte_inputs_of_zeros_are_one_module(self):
        (self.work / "empty").touch()
        with (self.work / "huge").open("wb") as huge:
            huge.truncate(1 << 30)
        self.assertEqual(self.json("show", self.work / "huge"), self.json("show", self.work / "empty"))

    def test_the_limits_hold_under_a_memory_cap(self):
        def capped(*words):
            return self.finish(
                BUILD / "tlafuzz", *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2)
            )

        start = random.Random(1).randbytes(8192)
        (self.work / "start").write_bytes(start)
        with (self.work / "huge").open("wb") as huge:
            huge.write(start + start)
            huge.truncate(1 << 30)
        largest = ("max_collection_size=127", "collection_base_size=127", "max_value_atoms=10000")
        for settings in ((), [word for setting in largest for word in ("--set", f"generator.{setting}")]):
            shown = capped("show", self.work / "huge", *settings)
            self.assertEqual(shown, capped("show", self.work / "start", *settings))
            self.assertEqual(shown[0], 0)
        status, log = capped("init", self.work / "c", "--set", "generator.max_value_atoms=2000000000")
        self.assertEqual(status, 2)
        self.assertIn("10000", log)

    def test_sizes_point_at_the_bytes_that_give_them(self):
        seed = SEEDS / "seed-01"
        field = next(size for size in self.json("show", seed, "--sizes")["sizes"] if size["offset"] and size["max"] > 3)
        edited = bytearray(seed.read_bytes())
        edited[field["offset"]] = 0
        (self.work / "edited").write_bytes(edited)
        sizes = self.json("show", self.work / "edited", "--sizes")["sizes"]
        self.assertEqual([size["size"] for size in sizes if size["offset"] == field["offset"]], [3])

    def test_a_mutation_repeats_with_its_seed(self):
        for name in ("a", "b"):
            self.assertEqual(
                self.json("mutate", SEEDS / "seed-01", "-o", self.work / name, "--op", "resize", "--seed", 4)["op"],
                "resize",
            )
        self.assertEqual((self.work / "a").read_bytes(), (self.work / "b").read_bytes())
        self.assertNotEqual(self.json("show", self.work / "a"), self.json("show", SEEDS / "seed-01"))

    def test_an_input_is_decoded_with_the_values_of_its_corpus(self):
        corpus = self.work / "corpus"
        self.json("init", corpus, "--set", "generator.collection_base_size=6")
        seed = corpus / "seeds/seed-01"
        self.assertEqual(self.json("show", seed)["generator"]["collection_base_size"], 6)
        self.assert_refused(
            self.cli("show", seed, "--set", "generator.collection_base_size=2"),
            "collection_base_size was 6 and is now 2",
        )

    def test_an_input_with_a_header_has_its_own_values_anywhere(self):
        self.json("init", self.work / "c", "--set", "generator.collection_base_size=6")
        seed = self.work / "c/seeds/seed-01"
        (self.work / "alone").write_bytes(seed.read_bytes())
        self.assertEqual(self.json("show", self.work / "alone"), self.json("show", seed))

    def test_format_2_reads_a_file_without_a_header_with_format_1s_defaults(self):
        self.json("init", self.work / "c", "--set", "generator.collection_base_size=6")
        for path in (self.work / "alone", self.work / "c/inside"):
            path.write_bytes(random.Random(1).randbytes(300))
        self.assertEqual(self.json("show", self.work / "c/inside"), self.json("show", self.work / "alone"))

    def test_seeds_without_a_header_make_a_campaign_of_format_1(self):
        (self.work / "c/seeds").mkdir(parents=True)
        (self.work / "c/seeds/old").write_bytes(random.Random(1).randbytes(300))
        self.assertEqual(self.json("init", self.work / "c")["generator"]["format_version"], 1)
        self.assertEqual(self.json("init", self.work / "new")["generator"]["format_version"], 2)

    def test_text_and_damaged_inputs_are_never_silently_decoded(self):
        seed = bytearray((SEEDS / "seed-01").read_bytes())
        seed[9] ^= 0xFF
        for name, content, message in (
            ("Locks.cfg", b"INIT Init\n", "part of a specification"),
            ("Locks.txt", b"---- MODULE Locks ----\r\n====\r\n", "is text"),
            ("letter", b"Please look at the caf\xe9 bug.\n", "is text"),
            ("broken", seed, "damaged input"),
        ):
            (self.work / name).write_bytes(content)
            for command in ("show", "check"):
                self.assert_refused(self.cli(command, self.work / name), name, message)

    def test_generate_repeats_with_its_seed_and_records_its_settings(self):
        for name in ("one", "two"):
            self.json("generate", self.work / name, "--count", 5, "--seed", 1, "--set", "generator.max_value_atoms=9")
        one, two = ([path.read_bytes() for path in sorted((self.work / name).iterdir())] for name in ("one", "two"))
        self.assertEqual((one, len(set(one))), (two, 5))
        self.json("generate", self.work / "usual", "--count", 5, "--seed", 1)
        self.assertFalse(set(one) & {path.read_bytes() for path in (self.work / "usual").iterdir()})

    def test_rebase_keeps_modules_lists_the_rest_and_leaves_the_original(self):
        old, new = self.work / "old", self.work / "new"
        self.json("init", old, *FORMAT_1)
        dice = random.Random(1)
        for number in range(20):
            (old / f"seeds/random-{number}").write_bytes(dice.randbytes(300))
        before = {path: path.read_bytes() for path in old.rglob("*") if path.is_file()}
        result = self.json("rebase", old, new, *FORMAT_1, "--set", "generator.collection_base_size=2")
        self.assertTrue(result["accepted"] > 0 and result["refused"])
        for seed in (old / "seeds").iterdir():
            self.assertEqual((new / "seeds" / seed.name).exists(), str(seed) not in result["refused"])
            if str(seed) not in result["refused"]:
                self.assertEqual(
                    self.json("show", new / "seeds" / seed.name)["module"], self.json("show", seed)["module"]
                )
        self.assertEqual(before, {path: path.read_bytes() for path in old.rglob("*") if path.is_file()})
        self.assert_refused(self.cli("rebase", old, new), "is not empty")
