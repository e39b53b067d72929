"""Writes docs/options.md and the man pages from the programs' --help.

Usage: generate_option_pages.py [--check] FOLDER_OF_PROGRAMS
"""

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Program:
    name: str
    peer: str
    example: str
    statuses: dict[int, str]


PROGRAMS = (
    Program(
        "hlslc",
        "DXC",
        "hlslc -T ps_6_0 -E main blur.hlsl -Fo blur.spv -MD",
        {1: "A bad command line, or an output that cannot be written.", 5: "A compile error."},
    ),
    Program(
        "hlslc-glslang",
        "glslang",
        "hlslc-glslang -D -V -S frag -e main blur.hlsl -o blur.spv",
        {1: "A bad command line or file.", 2: "A compile error.", 3: "A link error."},
    ),
    Program(
        "hlslc-glslc",
        "glslc",
        "hlslc-glslc -fshader-stage=frag blur.hlsl -o blur.spv",
        {1: "Any error."},
    ),
)


@dataclass
class Help:
    usage: list[str]
    description: str
    sections: dict[str, list[tuple[str, str]]]
    ignored: list[str]


def read_help(program: Path) -> Help:
    text = subprocess.run([program, "--help"], check=True, text=True, capture_output=True).stdout
    usage, description, *sections, ignored = text.split("\n\n")
    return Help(
        [line.strip() for line in usage.removeprefix("Usage:").splitlines()],
        description,
        {
            section.split(":\n")[0]: re.findall(r"^  (\S.*?)\s{2,}(.*)", section, re.MULTILINE)
            for section in sections
        },
        ignored.split(":")[1].split(),
    )


def markdown(program: Program, text: Help) -> str:
    lines = [f"## {program.name}", "", "```text", *text.usage, "```", "", text.description]
    for heading, options in text.sections.items():
        lines += ["", f"| {heading} | |", "|---|---|"]
        for names, effect in options:
            cells = (cell.replace("|", r"\|") for cell in (f"`{names}`", effect))
            lines.append(f"| {' | '.join(cells)} |")
    ignored = ", ".join(f"`{name}`" for name in text.ignored)
    lines += ["", f"Accepted, with no effect: {ignored}.", "", "| Exit status | |", "|---|---|"]
    lines += [f"| {status} | {meaning} |" for status, meaning in program.statuses.items()]
    return "\n".join(lines) + "\n"


def roff(text: str) -> str:
    return re.sub(r"^(?=[.'])", r"\\&", text.replace("\\", r"\e").replace("-", r"\-"))


def man_page(program: Program, text: Help) -> str:
    lines = [
        r".\" Made by tools/generate_option_pages.py.",
        f".TH {program.name.upper()} 1",
        *(".nh", ".ad l", ".SH NAME"),
        roff(f"{program.name} - compile HLSL to Vulkan SPIR-V, in place of {program.peer}"),
        *(".SH SYNOPSIS", ".nf", *map(roff, text.usage), ".fi"),
        *(".SH DESCRIPTION", roff(text.description)),
        "A failed compilation leaves every output file as it was.",
        ".SH OPTIONS",
    ]
    for heading, options in text.sections.items():
        lines.append(f".SS {roff(heading)}")
        for names, effect in options:
            lines += [".TP", rf"\fB{roff(names)}\fR", roff(effect) + "."]
    lines += [".SS Accepted, with no effect", roff(" ".join(text.ignored)), ".SH EXIT STATUS"]
    for status, meaning in ({0: "Success."} | program.statuses).items():
        lines += [".TP", str(status), meaning]
    lines += [".SH ENVIRONMENT", ".TP", "NO_COLOR", "If it is set, messages have no colour."]
    lines += [".SH EXAMPLE", roff(program.example), ".SH SEE ALSO"]
    lines += [f".BR {roff(other.name)} (1)," for other in PROGRAMS if other is not program]
    return "\n".join([*lines, "and the manual in", ".IR share/doc/hlslc/docs ."]) + "\n"


def make_pages(folder: Path) -> dict[Path, str]:
    reference = [
        "<!-- Made by tools/generate_option_pages.py. -->\n# Options\n\n"
        "Every option of the three programs. [The command line](command-line.md) has examples.\n"
    ]
    pages = {}
    for program in PROGRAMS:
        text = read_help(folder / program.name)
        reference.append(markdown(program, text))
        pages[ROOT / "packaging" / f"{program.name}.1"] = man_page(program, text)
    return pages | {ROOT / "docs" / "options.md": "\n".join(reference)}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a page is out of date")
    parser.add_argument("programs", type=Path)
    arguments = parser.parse_args()
    for path, text in make_pages(arguments.programs).items():
        if not arguments.check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date: run tools/generate_option_pages.py build")


if __name__ == "__main__":
    main()
