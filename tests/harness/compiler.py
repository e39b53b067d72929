"""One command line of a test: its messages, its modules and its views."""

import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .directives import Failure, Skip

TIMEOUT = 60
UNOPTIMISED = {"hlslc": "-Od", "hlslc-glslang": "-Od", "hlslc-glslc": "-O0"}
# The options that print each view. The others come from the module or the messages.
PRINTING_OPTIONS = {
    "hlslc": {
        "tree": ["--dump-tree"],
        "lowered-ir": ["--dump-lowered-ir"],
        "ir": ["--dump-ir"],
        "preprocessed": ["-P", "-Fi", "-"],
        "reflection": ["--reflect", "-"],
    },
    "hlslc-glslang": {"tree": ["-i"], "preprocessed": ["-E"], "reflection": ["-q"]},
    "hlslc-glslc": {"preprocessed": ["-E"]},
}
VIEWS = ("asm", "Od", "messages", "stdout", *PRINTING_OPTIONS["hlslc"])
# A module's SPIR-V version, and the oldest environment that has it.
ENVIRONMENTS = ("1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3")
UNKNOWN_TO_VALIDATOR = re.compile(r"Invalid (capability operand|extended instruction import).*")


def run(command: list[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        process = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired as timeout:
        raise Failure(f"{shlex.join(command)}: no answer in {TIMEOUT} s") from timeout
    if process.returncode < 0 or re.search("Sanitizer|runtime error:", process.stderr):
        raise Failure(f"{shlex.join(command)}: crashed ({process.returncode})\n{process.stderr}")
    return process


@dataclass
class Compiled:
    module: Path
    has_failed: bool
    stdout: str
    messages: str


class Command:
    def __init__(self, programs: Path, text: str, shader: Path, output_stem: Path) -> None:
        self.text = text
        self.program, *self.options = shlex.split(text)
        self.programs = programs
        self.shader = shader
        self.output_stem = output_stem
        self.results: dict[bool, Compiled] = {}

    def run(self, options: list[str]) -> subprocess.CompletedProcess[str]:
        program = str(self.programs / self.program)
        return run([program, *self.options, *options, self.shader.name], self.shader.parent)

    def compile(self, optimised: bool = True) -> Compiled:
        if optimised not in self.results:
            module = self.output_stem.with_suffix(".spv" if optimised else ".Od.spv")
            level = [] if optimised else [UNOPTIMISED[self.program]]
            process = self.run([*level, "-o", str(module)])
            has_failed = process.returncode != 0
            self.results[optimised] = Compiled(module, has_failed, process.stdout, process.stderr)
        return self.results[optimised]

    def layout_options(self) -> list[str]:
        if {"-fvk-use-scalar-layout", "-fvk-use-dx-layout"} & set(self.options):
            return ["--scalar-block-layout"]
        return [] if "-fvk-use-gl-layout" in self.options else ["--relax-block-layout"]

    def validate(self, optimised: bool) -> None:
        level = "optimised" if optimised else "-Od"
        compiled = self.compile(optimised)
        if compiled.has_failed or not compiled.module.exists():
            raise Failure(f"{level}: no module\n{compiled.messages}")
        environment = "vulkan" + ENVIRONMENTS[compiled.module.read_bytes()[5]]
        if "universal" in self.text:
            environment = "spv1.6"
        options = ["--target-env", environment, *self.layout_options()]
        process = run(["spirv-val", *options, str(compiled.module)])
        if unknown := UNKNOWN_TO_VALIDATOR.search(process.stderr):
            raise Skip(f"this spirv-val is too old: {unknown[0]}")
        if process.returncode:
            raise Failure(f"{level}: invalid SPIR-V\n{process.stderr}{process.stdout}")

    def view(self, name: str) -> str:
        if name in ("asm", "Od"):
            module = self.compile(optimised=name == "asm").module
            process = run(["spirv-dis", "--no-color", str(module)])
            if process.returncode:
                raise Failure(f"cannot disassemble the module\n{process.stderr}")
            return process.stdout
        if name in ("messages", "stdout"):
            return self.compile().messages if name == "messages" else self.compile().stdout
        options = PRINTING_OPTIONS[self.program].get(name)
        if not options:
            raise Failure(f"{self.program} has no view '{name}'")
        output = [] if name == "preprocessed" else ["-o", str(self.output_stem)]
        return self.run([*options, *output]).stdout
