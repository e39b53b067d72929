"""One shader test, from its file to its verdict."""

import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .compiler import Command
from .directives import RESULTS, Directive, Failure, Skip, named, read_directives
from .execute import COMPUTE_STAGE, entry_point, execute
from .text import check_expected_files, check_messages, check_views

DEFAULT_RUN = Directive("RUN", None, "", [], "hlslc -T cs_6_0", 0)


@dataclass
class Settings:
    programs: Path
    update: bool


def check_compilation(command: Command, directives: list[Directive]) -> None:
    try:
        check_messages(command, directives)
        if not command.compile().has_failed and "-fsyntax-only" not in command.options:
            command.validate(optimised=True)
            command.validate(optimised=False)
        check_views(command, directives)
    except Failure as failure:
        raise Failure(f"{command.text}\n{failure}") from None


def check_values(commands: list[Command], directives: list[Directive], folder: Path) -> None:
    runner = commands[0].programs / "tests" / "gpu_run"
    is_compute = entry_point(commands[0].compile().module)[0] == COMPUTE_STAGE
    for pipeline in [[command] for command in commands] if is_compute else [commands]:
        for optimised in (True, False):
            modules = [command.compile(optimised).module for command in pipeline]
            try:
                execute(runner, modules, directives, folder)
            except Failure as failure:
                level = "optimised" if optimised else "-Od"
                raise Failure(f"{pipeline[-1].text} ({level})\n{failure}") from None


def check_shader(shader: Path, settings: Settings, folder: Path) -> None:
    directives = read_directives(shader)
    pipelines: dict[str | None, list[Command]] = {}
    for index, run in enumerate(named(directives, "RUN") or [DEFAULT_RUN]):
        command = Command(settings.programs, run.text, shader, folder / f"run{index}")
        check_compilation(command, [each for each in directives if each.label in (None, run.label)])
        if index == 0:
            check_expected_files(command, settings.update)
        if not command.compile().has_failed:
            pipelines.setdefault(run.label, []).append(command)
    for result in named(directives, *RESULTS):
        if not any(result.label in (None, label) for label in pipelines):
            raise result.failure("no run makes a module to check this on")
    for label, commands in pipelines.items():
        own = [each for each in directives if each.label in (None, label)]
        if named(own, *RESULTS):
            check_values(commands, own, folder)


def run_case(shader: Path, settings: Settings) -> tuple[str, str]:
    """Returns "passed", "failed" or "skipped", and why."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            check_shader(shader, settings, Path(folder))
        except Skip as skip:
            return "skipped", str(skip)
        except Failure as failure:
            return "failed", str(failure)
        except (LookupError, ValueError, TypeError, OverflowError, struct.error) as error:
            return "failed", f"a directive is malformed: {error!r}"
    return "passed", ""
