"""Compares a command's messages and views with what its test expects."""

import difflib
import re
from pathlib import Path

from .compiler import VIEWS, Command
from .directives import Directive, Failure, named

MESSAGE = re.compile(
    r"^(?:(?P<path>.+?):(?:(?P<line>\d+):\d+:)? )?(?P<severity>error|warning|note): (?P<text>.*)",
    re.MULTILINE,
)


def pattern_of(text: str) -> re.Pattern[str]:
    parts = re.split(r"\{\{(.*?\}*)\}\}", text)
    parts[::2] = (" +".join(map(re.escape, re.split(" +", part))) for part in parts[::2])
    parts[1::2] = (f"(?:{part})" for part in parts[1::2])
    return re.compile("".join(parts))


def is_expected(message: re.Match[str], directive: Directive, shader: Path) -> bool:
    if message["severity"] != directive.name:
        return False
    if directive.operands != ["*"]:
        line = directive.line + sum(map(int, directive.operands))
        if (message["path"], message["line"]) != (shader.name, str(line)):
            return False
    return pattern_of(directive.text).search(message["text"]) is not None


def check_messages(command: Command, directives: list[Directive]) -> None:
    compiled = command.compile()
    messages = list(MESSAGE.finditer(compiled.messages))
    problems = []
    for directive in named(directives, "error", "warning", "note"):
        found = [each for each in messages if is_expected(each, directive, command.shader)]
        if found:
            messages.remove(found[0])
        else:
            problems.append(f"line {directive.line}: no {directive.name} with '{directive.text}'")
    problems += [f"unexpected: {each[0]}" for each in messages if each["severity"] != "note"]
    if not problems and compiled.has_failed != bool(named(directives, "error")):
        problems.append(f"wrong exit status\n{compiled.messages}")
    if compiled.has_failed and compiled.module.exists():
        problems.append("a failed compilation wrote a module")
    if problems:
        raise Failure("\n".join(problems))


def check_view(text: str, checks: list[Directive]) -> None:
    if not text:
        raise checks[0].failure(f"the view '{checks[0].view}' is empty")
    position = 0
    for check in checks:
        pattern = pattern_of(check.text)
        if check.name == "CHECK":
            match = pattern.search(text, position)
            if not match:
                where = " after the last match" if pattern.search(text) else ""
                raise check.failure(f"'{check.text}' is not in the view '{check.view}'{where}")
            position = match.end()
            continue
        wanted = int(check.operands[0]) if check.name == "CHECK-COUNT" else 0
        if (count := len(pattern.findall(text))) != wanted:
            raise check.failure(f"'{check.text}' occurs {count} times, not {wanted}")


def check_views(command: Command, directives: list[Directive]) -> None:
    checks = named(directives, "CHECK", "CHECK-NOT", "CHECK-COUNT")
    for view in sorted({check.view for check in checks}):
        check_view(command.view(view), [check for check in checks if check.view == view])


def check_expected_files(command: Command, update: bool) -> None:
    for view in VIEWS:
        path = command.shader.with_suffix(f".{view}")
        if not path.exists():
            continue
        text = command.view(view)
        if update:
            path.write_text(text, "utf-8")
        elif text != (expected := path.read_text("utf-8")):
            lines = expected.splitlines(True), text.splitlines(True)
            raise Failure("".join(difflib.unified_diff(*lines, path.name, "actual")))
