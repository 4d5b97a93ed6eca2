"""Plants single-instruction bugs in a copy of TLC's jar."""

import random
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from classfile import instructions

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


def draw(jar: Path, classes: Iterable[str], seed: int) -> list[Bug]:
    """One bug for every test and arithmetic instruction of the matching classes, in a seeded order."""
    dice, bugs = random.Random(seed), []
    names = {OPCODES[name]: name for name in CHANGES}
    with zipfile.ZipFile(jar) as source:
        for file in sorted(set(source.namelist())):
            owner = file.removesuffix(".class")
            if owner == file or not any(fnmatchcase(owner, pattern) for pattern in classes):
                continue
            seen: Counter[tuple[str, int]] = Counter()
            for place in instructions(source.read(file)):
                if old := names.get(place.opcode):
                    nth = seen[place.method, place.opcode]
                    bugs.append(Bug(owner, place.method, old, dice.choice(CHANGES[old]), nth, place.line, place.after))
                    seen[place.method, place.opcode] += 1
    dice.shuffle(bugs)
    return bugs


def plant(jar: Path, bugs: Iterable[Bug], copy: Path) -> Path:
    with zipfile.ZipFile(jar) as source, zipfile.ZipFile(copy, "w") as target:
        changed: dict[str, bytearray] = {}
        for bug in bugs:
            name = f"{bug.owner}.class"
            original = source.read(name)
            places = [i for i in instructions(original) if i.method == bug.method and i.opcode == OPCODES[bug.old]]
            if len(places) <= bug.nth:
                raise LookupError(f"{jar} has no place for {bug}")
            changed.setdefault(name, bytearray(original))[places[bug.nth].offset] = OPCODES[bug.new]
        for name in dict.fromkeys(source.namelist()):
            target.writestr(name, bytes(changed[name]) if name in changed else source.read(name))
    return copy
