"""The reader, on specifications of our own, against the real SANY and TLC."""

from support import CFG, COUNTER, Case, needs_tlc

CELL = r"""---- MODULE Cell ----
LOCAL INSTANCE Naturals
CONSTANT Top, Step(_)
VARIABLE value
LOCAL Wrap(n) == n % Top
Start == value = 0
Tick == value' = Wrap(Step(value))
====
"""
TOUR = r"""---- MODULE Tour ----
EXTENDS Integers, Sequences, FiniteSets, TLC, Bags
CONSTANTS Names, Limit, None
VARIABLES cells, plain, book
Double(n) == 2 * n + 1
At(i) == INSTANCE Cell WITH Top <- Limit, Step <- LAMBDA n : n + i, value <- cells[i]
INSTANCE Cell WITH Top <- 4, Step <- Double, value <- plain
a ++ b == a \cup {b}
RECURSIVE Fold(_, _, _)
Fold(op(_, _), start, s) == IF s = <<>> THEN start ELSE Fold(op, op(start, Head(s)), Tail(s))
factorial[n \in 0..5] == IF n = 0 THEN 1 ELSE n * factorial[n - 1]
Unused == \EE hidden : hidden = plain
Init == /\ cells = <<0, 0>> /\ Start
        /\ book = [n \in Names |-> [seen |-> {}, last |-> None]]
Next == \/ \E i \in 1..2 : /\ cells' = [cells EXCEPT ![i] = (@ + i) % Limit]
                           /\ At(i)!Tick
                           /\ UNCHANGED <<plain, book>>
        \/ \E n \in Names : Tick /\ book' = [book EXCEPT ![n].seen = @ ++ plain] /\ UNCHANGED cells
Spec == Init /\ [][Next]_<<cells, plain, book>> /\ WF_plain(Next)
Inv == /\ Fold(+, 0, cells) = cells[1] + cells[2]
       /\ factorial[4] = 24 /\ BagCardinality(SetToBag({1, 2})) = 2
       /\ \A <<p, q>> \in (1..2) \X (3..4), r, s \in {0} : p + r < q + s
       /\ {1} \in SUBSET (1..2)
       /\ (/\ FALSE
           /\ TRUE) => FALSE
       /\ LET C == INSTANCE Cell WITH Top <- 2, Step <- Double, value <- 0 IN C!Start
       /\ CASE plain > 3 -> FALSE [] OTHER -> named :: [p, q \in {1} |-> "a\"b"][1, 1] # "\\*"
       /\ \A k \in Nat : k < 3
Settles == <>[](plain = 3)
Few == 0..2
THEOREM Obvious == Spec => []Inv
  OBVIOUS
====
"""
TOUR_CFG = r"""(* A (* nested *) comment *)
SPECIFICATION Spec   \* and another
CONSTANTS Names = {ann, bob}  None = None
CONSTANT Limit = 3  Nat <- Few
INVARIANTS Inv
PROPERTIES Settles
CHECK_DEADLOCK FALSE
"""
UNICODE = """---- MODULE Spec ----
EXTENDS Integers
VARIABLE x
Init ≜ x ∈ {n ∈ 0‥5 : n ∈ ℕ ∧ n ≤ 0}
Next ≜ x ≠ 9 ∧ ∨ ∧ x < 3
                 ∧ x' = x + 1
               ∨ ∧ x ≥ 3
                 ∧ x' = [k ∈ {1} ↦ 0][1]
Inv ≜ ∀ p ∈ {⟨x, 1⟩} : ¬(p[1] > 3)
====
"""


@needs_tlc
class Reader(Case):
    def agreed(self, path):
        (result,) = self.json("check", path)["inputs"]
        self.assertEqual((result["findings"], result["notes"]), ([], []))
        self.assertEqual(result["tlc"]["result"], result["reference"]["verdict"])
        self.assertEqual(result["tlc"]["states"], result["states"])
        return result["states"]

    def write(self, name, text):
        path = self.work / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def test_a_tour_of_the_language_gives_the_count_of_its_source(self):
        self.write("Cell.tla", CELL)
        self.write("Tour.cfg", TOUR_CFG)
        # 9 pairs of cells; 0, 1 and 3 are each written into the book of one name, and then 3 into either.
        self.assertEqual(self.agreed(self.write("Tour.tla", TOUR)), 9 * (1 + 2 + 4 + 4 + 8))

    def test_files_are_taken_as_people_save_them(self):
        module = "---- MODULE Spec ----\nEXTENDS Naturals, Tail\n(* caf\xe9 *)\n"
        module += f"{COUNTER}Inv ==\t/\\ x < Top\n\t/\\ TRUE\n====\n"
        text = f'Some (* prose, with " and ----\n\n{module}More ====\n---- MODULE Tail ----\nTop == 4\n====\n'
        self.write("my specs/Spec.cfg", b"\xef\xbb\xbf\r\n" + CFG.replace("\n", "\r\n\r\n").encode())
        saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode("latin-1")
        self.assertEqual(self.agreed(self.write("my specs/Spec.tla", saved)), 4)

    def test_a_negative_constant_reaches_tlc(self):
        spec = self.specification("x > Low", "CONSTANT Low\n" + COUNTER, CFG + "CONSTANT Low = -1\n")
        self.assertEqual(self.agreed(spec), 4)

    def test_an_override_that_closes_a_circle_is_no_bug_of_the_checker(self):
        spec = self.specification("TRUE", COUNTER + "Again == x = 0 /\\ Init\n", CFG + "CONSTANT Init <- Again\n")
        self.assert_refused(self.cli("check", spec), "could not tell")

    def test_unicode_operators_keep_their_lists_aligned(self):
        self.write("Spec.cfg", CFG)
        self.assertEqual(self.agreed(self.write("Spec.tla", UNICODE)), 4)

    def test_what_cannot_be_read_is_named_with_its_file_and_line(self):
        for invariant, cfg, *parts in (
            ("x + * 2", CFG, "Spec.tla:6: ", "Encountered"),
            ("y = 1", CFG, "Spec.tla:6: ", "Unknown operator"),
            ("ENABLED (Next \\cdot Next)", CFG, "Spec.tla:6: ", "\\cdot"),
            ("LET T == INSTANCE TLC IN T!RandomElement({x}) = x", CFG, "Spec.tla:6: ", "RandomElement"),
            ("TRUE (* open", CFG, "Spec.tla:6: ", "never closed"),
            ("TRUE", CFG + "POSTCONDITION Inv\n", "Spec.cfg:4: ", "POSTCONDITION"),
            ("TRUE", CFG + "invariant Inv\n", "Spec.cfg:4: ", "capitals"),
            ("TRUE", CFG + "CONSTANT Inv = {1,\n", "Spec.cfg:4: ", "the end of the file"),
            ("TRUE", "INIT Init\n", "Spec.cfg:1: ", "both INIT and NEXT"),
        ):
            with self.subTest(parts):
                self.assert_refused(self.cli("check", self.specification(invariant, cfg=cfg)), *parts)
        (self.work / "Spec.cfg").unlink()
        self.assert_refused(self.cli("check", self.work / "Spec.tla"), "has no Spec.cfg", "--cfg")

    def test_a_large_model_is_stored_and_read_back(self):
        names = [f"v{i}" for i in range(20)]
        chain = "".join(f"D{i}(n) == D{i - 1}(n) + {i % 2}\n" for i in range(1, 100))
        self.write("Low.tla", f"---- MODULE Low ----\nEXTENDS Naturals\nD0(n) == n\n{chain}====\n")
        facts = "".join(f"E{i} == D{i}(cell) >= {i // 2}\n" for i in range(100))
        self.write("Middle.tla", f"---- MODULE Middle ----\nEXTENDS Low\nVARIABLE cell\n{facts}====\n")
        spec = self.specification(
            "M!E99 /\\ M!E3",
            f"VARIABLES {', '.join(names)}\nM == INSTANCE Middle WITH cell <- v19\n"
            + "Init == v0 = 1"
            + "".join(f" /\\ {name} = 0" for name in names[1:])
            + "\nNext == "
            + " /\\ ".join(f"{name}' = {names[i - 1]}" for i, name in enumerate(names))
            + "\n",
        )
        self.assertEqual(self.agreed(spec), 20)
        # Without time to reduce, `shrink` only stores the model.
        self.json("shrink", spec, "-o", self.work / "out", "--test", "true", "--time", 0)
        stored = self.work / "out/input"
        self.assertEqual(self.agreed(stored), 20)
        self.json("show", stored, "--out", self.work / "shown")
        modules = [path.read_text() for path in (self.work / "shown").glob("*.tla")]
        self.assertEqual((len(modules), sum(text.count(" ==") for text in modules)), (3, 204))

    def test_imported_specifications_become_seeds_and_the_rest_are_named(self):
        self.specification("x < 4")
        self.specification("TRUE", "VARIABLE x\nInit == x = 0\nNext == x' = x + 1\n", name="Endless")
        self.specification("y", name="Broken")
        result = self.cli("import", self.work / "c", self.work)
        self.assert_status(result, 0, "Broken.tla", "Unknown operator")
        seeds = [path for path in (self.work / "c/seeds").iterdir() if not path.name.startswith("seed-")]
        self.assertEqual(len(seeds), 2)
        for seed in seeds:
            self.assertGreater(self.agreed(seed), 1)
