"""Lists of typed numbers, as bytes to give a shader and as results to expect."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from .directives import Directive

FLOAT_CODES = {"half": "e", "float": "f", "double": "d"}
CODES = FLOAT_CODES | {
    "byte": "B",
    "int16": "h",
    "uint16": "H",
    "int": "i",
    "uint": "I",
    "int64": "q",
    "uint64": "Q",
}
DEFAULT_TOLERANCE = 1e-5


@dataclass
class Value:
    layout: struct.Struct
    number: float | None  # None matches anything.
    tolerance: float

    def to_bytes(self) -> bytes:
        return self.layout.pack(self.number or 0)

    def matches(self, actual: float) -> bool:
        if self.number is None:
            return True
        wanted: float = self.layout.unpack(self.to_bytes())[0]
        if isinstance(wanted, int):
            return actual == wanted
        if math.isnan(wanted):
            return math.isnan(actual)
        return math.isclose(actual, wanted, rel_tol=self.tolerance, abs_tol=self.tolerance)


def parse_values(text: str) -> Iterator[Value]:
    kind, tolerance = "float", DEFAULT_TOLERANCE
    for word in text.replace(",", " ").split():
        if word in CODES:
            kind = word
        elif word.startswith("~"):
            tolerance = float(word[1:])
        else:
            digits, _, count = word.partition("*")
            number = None
            if digits != "_":
                number = float(digits) if kind in FLOAT_CODES else int(digits, 0)
            value = Value(struct.Struct("<" + CODES[kind]), number, tolerance)
            yield from [value] * int(count or 1)


def pack(text: str) -> bytes:
    return b"".join(value.to_bytes() for value in parse_values(text))


def compare(directive: Directive, text: str, data: bytes) -> None:
    offset = 0
    problems = []
    for index, value in enumerate(parse_values(text)):
        if offset + value.layout.size > len(data):
            raise directive.failure(f"the resource has only {len(data)} bytes")
        actual = value.layout.unpack_from(data, offset)[0]
        if not value.matches(actual):
            problems.append(f"value {index} is {actual}, not {value.number}")
        offset += value.layout.size
    if problems:
        raise directive.failure("; ".join(problems[:8]))
