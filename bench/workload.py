"""The shaders to measure: from a folder, from a batch file, or the project's own."""

import argparse
import re
import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path

OWN_SHADERS = Path(__file__).parent / "shaders"
LARGE_HEADER_SIZE = 230_000

# DXC's name for a stage, and glslang's.
STAGES = {"vs": "vert", "ps": "frag", "cs": "comp", "gs": "geom", "hs": "tesc", "ds": "tese"}


@dataclass
class Shader:
    path: Path
    profile: str
    entry: str
    folders: list[str]
    macros: list[str]
    other_options: list[str] = field(default_factory=list)  # Only DXC's command line has them.

    @property
    def stage(self) -> str:
        return self.profile.partition("_")[0]

    def preprocessor_options(self) -> list[str]:
        return [f"-I{each}" for each in self.folders] + [f"-D{each}" for each in self.macros]

    def dxc_options(self) -> list[str]:
        target = ["-spirv", "-T", self.profile, "-E", self.entry]
        return [*target, *self.preprocessor_options(), *self.other_options, str(self.path)]

    def definitions(self) -> list[tuple[bytes, bytes]]:
        parts = (macro.encode().partition(b"=") for macro in self.macros)
        return [(name, value if equals else b"1") for name, equals, value in parts]


def add_shader_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-E", dest="entry", default="main", help="the entry point")
    parser.add_argument("-I", dest="folders", action="append", default=[], metavar="FOLDER")
    parser.add_argument("-D", dest="macros", action="append", default=[], metavar="MACRO")


def stage_in_name(path: Path) -> str | None:
    """As in blur.ps.hlsl, blur_ps.hlsl, blurPS.hlsl, blur.frag.hlsl or blur.frag."""
    name = path.name.removesuffix(".hlsl")
    for stage, extension in STAGES.items():
        if re.search(rf"([._]{stage}|{stage.upper()}|\.{extension})$", name):
            return stage
    return None


def from_folder(folder: Path, options: argparse.Namespace) -> list[Shader]:
    return [
        Shader(path, f"{stage}_6_0", options.entry, options.folders, options.macros)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and (stage := stage_in_name(path))
    ]


def from_batch(batch: Path) -> list[Shader]:
    """Each line is an hlslc command line that ends with its input."""
    parser = argparse.ArgumentParser(prog=str(batch), add_help=False, allow_abbrev=False)
    add_shader_options(parser)
    parser.add_argument("-T", dest="profile", required=True)
    parser.add_argument("-Fo")
    shaders = []
    for line in batch.read_text("utf-8").splitlines():
        if words := [word for word in shlex.split(line, comments=True) if word != "-spirv"]:
            known, others = parser.parse_known_args(words[:-1])
            path = Path(words[-1])
            shaders.append(
                Shader(path, known.profile, known.entry, known.folders, known.macros, others)
            )
    return shaders


def large_header() -> str:
    """Renamed copies of scene.hlsli, half of them inactive, as large as an engine's headers."""
    text = (OWN_SHADERS / "scene.hlsli").read_text("utf-8")
    text = re.sub(r"(?s)cbuffer.*?lights : register\(t1\);", "", text)
    names = r"\b(SCENE_HLSLI|PI|SQUARE|Light|Surface|distribution|visibility|fresnel|shade)\b"
    header = ""
    copy = 0
    while len(header) < LARGE_HEADER_SIZE:
        copy += 1
        header += f"#if {copy % 2}\n" + re.sub(names, rf"\1_{copy}", text) + "#endif\n"
    return header


def own_shaders(scratch: Path, options: argparse.Namespace) -> list[Shader]:
    """The shaders in bench/shaders, and each again behind a large header that it does not use."""
    folder = shutil.copytree(OWN_SHADERS, scratch / "shaders")
    (folder / "large.hlsli").write_text(large_header(), "utf-8")
    for path in sorted(folder.glob("*.hlsl")):
        source = f'#include "large.hlsli"\n#include "{path.name}"\n'
        path.with_name(f"large_{path.name}").write_text(source, "utf-8")
    return from_folder(folder, options)
