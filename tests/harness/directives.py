"""Reads what a shader test's comments ask for."""

import re
from dataclasses import dataclass
from pathlib import Path

NAMES = {
    *("RUN", "CHECK", "CHECK-NOT", "CHECK-COUNT", "NEEDS", "DISPATCH", "DRAW", "PUSH", "SPEC"),
    *("BUFFER", "UNIFORM", "TEXTURE", "IMAGE", "COMBINED", "TEXELS", "RWTEXELS", "SAMPLER"),
    *("SCENE", "EXPECT", "PIXEL", "ROW"),
}
RESULTS = ("EXPECT", "PIXEL", "ROW")
WITH_TEXT = ("CHECK", "CHECK-NOT", "CHECK-COUNT", "error", "warning", "note", *RESULTS)
WITHOUT_OPERANDS = ("RUN", "CHECK", "CHECK-NOT")
LABEL = r"(?:\[(?P<label>[\w-]+)\])?"
DIRECTIVE = re.compile(
    rf"\s*// (?P<name>[A-Z][A-Z-]+){LABEL}(?:\((?P<view>[\w-]+)\))?(?P<operands>[^:]*):(?P<text>.*)"
)
MESSAGE = re.compile(
    rf"// (?P<name>error|warning|note){LABEL}(?P<operands>[+-]\d+|\*)?:(?P<text>.*?)(?= // |$)"
)
CONTINUATION = re.compile(r"\s*//\s+\+ (?P<text>.*)")


class Failure(Exception):
    """The test did not pass."""


class Skip(Exception):
    """The installed driver or validator is too old for the test."""


@dataclass
class Directive:
    name: str
    label: str | None
    view: str
    operands: list[str]
    text: str
    line: int

    def failure(self, problem: str) -> Failure:
        return Failure(f"line {self.line}: {problem}")


def directive_from(match: re.Match[str], line: int) -> Directive:
    view = match.groupdict().get("view") or "asm"
    operands = (match["operands"] or "").split()
    return Directive(match["name"], match["label"], view, operands, match["text"].strip(), line)


def is_misspelt(name: str) -> bool:
    return name not in NAMES and name.startswith(tuple(NAMES))


def read_directives(path: Path) -> list[Directive]:
    directives: list[Directive] = []
    for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), 1):
        match = DIRECTIVE.fullmatch(line)
        if match and is_misspelt(match["name"]):
            raise Failure(f"line {number}: unknown directive {match['name']}")
        if match and match["name"] in NAMES:
            directives.append(directive_from(match, number))
        elif directives and (match := CONTINUATION.fullmatch(line)):
            directives[-1].text += " " + match["text"]
        else:
            directives += (directive_from(match, number) for match in MESSAGE.finditer(line))
    check_form(directives)
    return directives


def check_form(directives: list[Directive]) -> None:
    """Refuses directives that would check nothing, or not what they seem to."""
    labels = {None} | {run.label for run in named(directives, "RUN")}
    for directive in directives:
        if directive.label not in labels:
            raise directive.failure(f"no RUN has the label {directive.label}")
        if directive.name in WITH_TEXT and not directive.text:
            raise directive.failure("nothing follows the colon")
        if directive.name in WITHOUT_OPERANDS and directive.operands:
            raise directive.failure(f"'{directive.operands[0]}' is out of place")


def named(directives: list[Directive], *names: str) -> list[Directive]:
    return [directive for directive in directives if directive.name in names]
