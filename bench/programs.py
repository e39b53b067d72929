"""Compilers as processes: their command lines, and the time, memory and code that they take."""

import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from workload import STAGES, Shader

OP_FUNCTION = 54
OP_LINE, OP_NO_LINE = 8, 317

CommandLine = Callable[[Shader], list[str]]


@dataclass
class Measurement:
    seconds: float
    peak_kib: int = 0
    instructions: int = 0


def dxc_line(shader: Shader) -> list[str]:
    return [*shader.dxc_options(), "-Fo"]


def glslang_line(shader: Shader) -> list[str]:
    target = ["-D", "-V", "--amb", "--aml", "-S", STAGES.get(shader.stage, ""), "-e", shader.entry]
    return [*target, *shader.preprocessor_options(), str(shader.path), "-o"]


def glslc_line(shader: Shader) -> list[str]:
    stage = f"-fshader-stage={STAGES.get(shader.stage, '')}"
    target = ["-x", "hlsl", "-O", "-fauto-bind-uniforms", stage, f"-fentry-point={shader.entry}"]
    return [*target, *shader.preprocessor_options(), str(shader.path), "-o"]


def count_instructions(module: bytes) -> int:
    """Those in functions, without line numbers."""
    offset, count = 20, 0
    while offset < len(module):
        opcode, length = struct.unpack_from("<HH", module, offset)
        count += (count > 0 or opcode == OP_FUNCTION) and opcode not in (OP_LINE, OP_NO_LINE)
        offset += 4 * length
    return count


@dataclass
class Program:
    path: Path
    command_line: CommandLine
    measurer: Path
    output: Path

    def measure(self, shader: Shader, runs: int) -> Measurement | None:
        """None if the program does not compile the shader."""
        self.output.unlink(missing_ok=True)
        command = [self.measurer, str(runs), self.path, *self.command_line(shader), self.output]
        process = subprocess.run(list(map(str, command)), capture_output=True, check=False)
        if process.returncode or not self.output.exists():
            return None
        seconds, peak = process.stdout.split()
        return Measurement(float(seconds), int(peak), count_instructions(self.output.read_bytes()))
