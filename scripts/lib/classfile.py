"""Finds the instructions of a Java class file, so that one can be changed in place."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

UTF8, LONG, DOUBLE = 1, 5, 6
FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE = 9, 10, 11, 12
CONSTANT_SIZES = {
    **dict.fromkeys([7, 8, 16, 19, 20], 2),
    15: 3,
    **dict.fromkeys([3, 4, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, 17, 18], 4),
    **dict.fromkeys([LONG, DOUBLE], 8),
}
USES_MEMBER = range(178, 186)
IINC, TABLESWITCH, LOOKUPSWITCH, WIDE = 132, 170, 171, 196
OPERAND_BYTES = {
    **dict.fromkeys([16, 18, *range(21, 26), *range(54, 59), 169, 188], 1),
    **dict.fromkeys([17, 19, 20, IINC, *range(153, 169), *range(178, 185), 187, 189, 192, 193, 198, 199], 2),
    197: 3,
    **dict.fromkeys([185, 186, 200, 201], 4),
}


@dataclass(frozen=True)
class Instruction:
    method: str
    line: int
    offset: int  # in the class file
    opcode: int
    after: str  # the field that the instruction before it read, or the method that it called


class Reader:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data = data
        self.at = at

    def number(self, size: int) -> int:
        self.at += size
        return int.from_bytes(self.data[self.at - size : self.at], "big")

    def skip(self, size: int) -> None:
        self.at += size

    def attributes(self, names: dict[int, str]) -> dict[str, int]:
        """Where each attribute's content starts."""
        starts = {}
        for _ in range(self.number(2)):
            name, length = names[self.number(2)], self.number(4)
            starts[name] = self.at
            self.skip(length)
        return starts


def read_names(reader: Reader) -> dict[int, str]:
    """The texts of the constant pool, and the name of each field or method that it refers to."""
    names, links = {}, {}
    count, index = reader.number(2), 1
    while index < count:
        tag = reader.number(1)
        size = reader.number(2) if tag == UTF8 else CONSTANT_SIZES[tag]
        if tag == UTF8:
            names[index] = reader.data[reader.at : reader.at + size].decode(errors="replace")
        elif FIELD <= tag <= NAME_AND_TYPE:
            links[index] = Reader(reader.data, reader.at + (0 if tag == NAME_AND_TYPE else 2)).number(2)
        reader.skip(size)
        index += 2 if tag in (LONG, DOUBLE) else 1
    return names | {member: names[links[link]] for member, link in links.items() if link in links}


def instruction_length(code: bytes, at: int) -> int:
    opcode = code[at]
    aligned = at + 4 - at % 4
    if opcode == TABLESWITCH:
        low, high = struct.unpack_from(">ii", code, aligned + 4)
        return int(aligned + 12 + 4 * (high - low + 1) - at)
    if opcode == LOOKUPSWITCH:
        return int(aligned + 8 + 8 * struct.unpack_from(">i", code, aligned + 4)[0] - at)
    if opcode == WIDE:
        return 6 if code[at + 1] == IINC else 4
    return 1 + OPERAND_BYTES.get(opcode, 0)


def read_code(reader: Reader, names: dict[int, str], method: str) -> Iterator[Instruction]:
    reader.skip(4)
    length = reader.number(4)
    start = reader.at
    reader.skip(length)
    reader.skip(8 * reader.number(2))
    table = reader.attributes(names).get("LineNumberTable")
    lines = {}
    if table:
        rows = Reader(reader.data, table)
        lines = {rows.number(2): rows.number(2) for _ in range(rows.number(2))}
    code, at, line, member = reader.data[start : start + length], 0, 0, ""
    while at < length:
        line = lines.get(at, line)
        yield Instruction(method, line, start + at, code[at], member)
        member = names[Reader(code, at + 1).number(2)] if code[at] in USES_MEMBER else ""
        at += instruction_length(code, at)


def instructions(data: bytes) -> Iterator[Instruction]:
    reader = Reader(data, 8)
    names = read_names(reader)
    reader.skip(6)
    reader.skip(2 * reader.number(2))
    for _ in ("fields", "methods"):
        for _ in range(reader.number(2)):
            reader.skip(2)
            name = names[reader.number(2)]
            reader.skip(2)
            code = reader.attributes(names).get("Code")
            if code:
                yield from read_code(Reader(data, code), names, name)
