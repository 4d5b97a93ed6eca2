"""Plants single-instruction bugs in a copy of TLC's jar."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Bug:
    owner: str
    method: str
    old: str
    new: str
    nth: int = 0  # among the method's instructions of that kind

    def __str__(self) -> str:
        return f"{self.owner.rsplit('/', 1)[-1]}.{self.method}: {self.old} {self.nth} to {self.new}"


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
