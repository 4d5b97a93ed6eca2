"""Plants single-instruction bugs in a copy of TLC's jar."""

import random
import subprocess
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

ASM = "/usr/share/java/asm.jar:/usr/share/java/asm-tree.jar"
OPCODES = {
    "iconst_0": 3,
    "iconst_1": 4,
    "iadd": 96,
    "ladd": 97,
    "isub": 100,
    "lsub": 101,
    "imul": 104,
    "lmul": 105,
    "idiv": 108,
    "irem": 112,
    "ifeq": 153,
    "ifne": 154,
    "iflt": 155,
    "ifge": 156,
    "ifgt": 157,
    "ifle": 158,
    "if_icmpeq": 159,
    "if_icmpne": 160,
    "if_icmplt": 161,
    "if_icmpge": 162,
    "if_icmpgt": 163,
    "if_icmple": 164,
}
# What a drawn instruction may become: a test is negated or its boundary moves, and arithmetic changes.
ORDERINGS = {"lt": ("ge", "le"), "ge": ("lt", "gt"), "gt": ("le", "ge"), "le": ("gt", "lt")}
TESTS = {"eq": ("ne",), "ne": ("eq",), **ORDERINGS}
CHANGES = {
    **{kind + old: [kind + new for new in TESTS[old]] for kind in ("if", "if_icmp") for old in TESTS},
    "iadd": ["isub"],
    "isub": ["iadd"],
    "ladd": ["lsub"],
    "lsub": ["ladd"],
    "imul": ["iadd"],
    "lmul": ["ladd"],
    "idiv": ["imul"],
    "irem": ["imul"],
}


@dataclass(frozen=True)
class Bug:
    owner: str
    method: str
    old: str
    new: str
    nth: int = 0  # among the method's instructions of that kind
    line: int = 0
    after: str = ""

    def __str__(self) -> str:
        place = f"{self.owner.rsplit('/', 1)[-1]}.{self.method}:{self.line}"
        return f"{place}:{self.old}#{self.nth}>{self.new}({self.after})"


def run_asm(folder: str, *edits: str) -> list[list[str]]:
    """The instructions of the class files in `folder`, which are changed as Instructions.java says."""
    program = Path(__file__).with_name("Instructions.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", ASM, str(program), folder, *edits]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        raise LookupError(run.stderr)
    return [line.split(",") for line in run.stdout.splitlines()]


def draw(jar: Path, classes: Iterable[str], seed: int) -> list[Bug]:
    """One bug for every test and arithmetic instruction of the matching classes, in a seeded order."""
    dice, bugs = random.Random(seed), []
    names = {str(OPCODES[name]): name for name in CHANGES}
    with zipfile.ZipFile(jar) as source, tempfile.TemporaryDirectory() as folder:
        for file in source.namelist():
            if any(fnmatchcase(file, f"{pattern}.class") for pattern in classes):
                source.extract(file, folder)
        places = sorted(run_asm(folder), key=lambda place: f"{place[0]}.class")
    seen: Counter[tuple[str, str, str]] = Counter()
    for owner, method, opcode, line, after in places:
        if old := names.get(opcode):
            bugs.append(Bug(owner, method, old, dice.choice(CHANGES[old]), seen[owner, method, old], int(line), after))
            seen[owner, method, old] += 1
    dice.shuffle(bugs)
    return bugs


def plant(jar: Path, bugs: Iterable[Bug], copy: Path) -> Path:
    edits = [f"{bug.owner},{bug.method},{OPCODES[bug.old]},{bug.nth},{OPCODES[bug.new]}" for bug in bugs]
    with zipfile.ZipFile(jar) as source, zipfile.ZipFile(copy, "w") as target, tempfile.TemporaryDirectory() as folder:
        changed = {name: Path(source.extract(name, folder)) for name in {f"{e.split(',')[0]}.class" for e in edits}}
        run_asm(folder, *edits)
        for name in dict.fromkeys(source.namelist()):
            target.writestr(name, changed[name].read_bytes() if name in changed else source.read(name))
    return copy
