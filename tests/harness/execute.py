"""Runs modules through tests/gpu/run.c, whose opening comment lists the words passed here."""

import re
import struct
from pathlib import Path

from .compiler import run
from .directives import Directive, Failure, Skip, named
from .values import compare, pack

EXIT_UNSUPPORTED = 77
TARGET_SIZE = 8
PIXEL_SIZE = 16
OP_ENTRY_POINT = 15
COMPUTE_STAGE = 32

# Numbers from the Vulkan and SPIR-V specifications.
STAGE_OF_MODEL = {0: 1, 1: 2, 2: 4, 3: 8, 4: 16, 5: COMPUTE_STAGE, 5364: 64, 5365: 128}
DESCRIPTOR_TYPES = {
    "SAMPLER": 0,
    "COMBINED": 1,
    "TEXTURE": 2,
    "IMAGE": 3,
    "TEXELS": 4,
    "RWTEXELS": 5,
    "UNIFORM": 6,
    "BUFFER": 7,
    "SCENE": 1000150000,
}
FORMATS = {  # With the bytes of a texel.
    "rgba8": (37, 4),
    "r32ui": (98, 4),
    "r32i": (99, 4),
    "r32f": (100, 4),
    "rg32f": (103, 8),
    "rgba32ui": (107, 16),
    "rgba32i": (108, 16),
    "rgba32f": (109, 16),
    "d32f": (126, 4),
}
SHAPES = ("1d", "2d", "3d", "cube", "1darray", "2darray", "cubearray")
TOPOLOGIES = {"points": 0, "lines": 1, "triangles": 3, "strip": 4, "patches": 10}
COLOURS = {
    "R": "1 0 0 1",
    "G": "0 1 0 1",
    "B": "0 0 1 1",
    "Y": "1 1 0 1",
    "W": "1 1 1 1",
    ".": "0 0 0 0",
    "_": "_*4",
}

Words = list[object]


def entry_point(module: Path) -> tuple[int, str]:
    """The Vulkan stage and the name of the module's first entry point."""
    data = module.read_bytes()
    offset = 20
    while True:
        opcode, length, model = struct.unpack_from("<HHI", data, offset)
        if opcode == OP_ENTRY_POINT:
            return STAGE_OF_MODEL[model], data[offset + 12 :].partition(b"\0")[0].decode()
        offset += 4 * length


def place_of(directive: Directive) -> tuple[int, int]:
    descriptor_set, _, binding = directive.operands[0].rpartition(".")
    return int(descriptor_set or 0), int(binding)


def image_words(shape: str, size: str) -> Words:
    extent, _, levels = size.partition("/")
    lengths = [int(length) for length in extent.split("x")]
    layers = lengths.pop() if shape.endswith("array") else 1
    layers *= 6 if shape.startswith("cube") else 1
    return ["image", SHAPES.index(shape), *[*lengths, 1, 1][:3], layers, levels or 1]


def resource_words(directive: Directive, path: Path) -> Words:
    words: Words = ["resource", *place_of(directive), DESCRIPTOR_TYPES[directive.name], path]
    if directive.name == "SAMPLER":
        path.write_bytes(b"")
        return [*words, "sampler", int("linear" in directive.text), int("less" in directive.text)]
    path.write_bytes(pack(directive.text))
    if len(directive.operands) > 1:
        words += ["format", *FORMATS[directive.operands[1]]]
    if len(directive.operands) > 2:
        words += image_words(*directive.operands[2:])
    return words


def setting_words(directive: Directive, path: Path) -> Words:
    if directive.name == "NEEDS":
        return ["needs", directive.text]
    if directive.name == "DISPATCH":
        return ["groups", *directive.text.split()]
    if directive.name == "DRAW":
        match = re.fullmatch(r"([a-z]+)(\d*) (\d+) ?(\d*)", directive.text)
        if not match:
            raise directive.failure("expected a topology and a count")
        return ["draw", TOPOLOGIES[match[1]], match[2] or 0, match[3], match[4] or 1]
    path.write_bytes(pack(directive.text))
    return [directive.name.lower(), *directive.operands, path]


def check_pixels(directives: list[Directive], target: bytes) -> None:
    for pixel in named(directives, "PIXEL"):
        x, y = map(int, pixel.operands)
        compare(pixel, pixel.text, target[(y * TARGET_SIZE + x) * PIXEL_SIZE :])
    for row in named(directives, "ROW"):
        colours = " ".join(COLOURS[letter] for letter in row.text)
        compare(row, colours, target[int(row.operands[0]) * TARGET_SIZE * PIXEL_SIZE :])


def execute(runner: Path, modules: list[Path], directives: list[Directive], folder: Path) -> None:
    target = folder / "target"
    words: Words = ["target", target]
    for module in modules:
        words += ["shader", *entry_point(module), module]
    files: dict[tuple[int, int], list[Path]] = {}
    for directive in named(directives, *DESCRIPTOR_TYPES):
        path = folder / f"line{directive.line}"
        files.setdefault(place_of(directive), []).append(path)
        words += resource_words(directive, path)
    for directive in named(directives, "NEEDS", "DISPATCH", "DRAW", "PUSH", "SPEC"):
        words += setting_words(directive, folder / f"line{directive.line}")

    process = run([str(runner), *map(str, words)])
    if process.returncode == EXIT_UNSUPPORTED:
        raise Skip(process.stdout.strip())
    if process.returncode:
        raise Failure(process.stderr)
    for expect in named(directives, "EXPECT"):
        compare(expect, expect.text, b"".join(map(Path.read_bytes, files[place_of(expect)])))
    check_pixels(directives, target.read_bytes())
