#!/usr/bin/env python3
"""Times hlslc beside the other HLSL compilers that are installed. See bench/README.md."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from ctypes.util import find_library
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import chart
from libraries import Dxc, Hlslc, Library, Shaderc, Svsl
from programs import Measurement, Program, dxc_line, glslang_line, glslc_line
from workload import Shader, add_shader_options, from_batch, from_folder, own_shaders

DIALECT_DXC, DIALECT_GLSLANG = 0, 1
LIBRARY_RUNS_PER_PROCESS_RUN = 4
COLUMNS = (
    *("Interface", "Peer", "Shaders", "hlslc ms", "Peer ms", "Geomean", "Total", "Least"),
    *("hlslc MiB", "Peer MiB", "Instructions"),
)


@dataclass
class Contest:
    interface: str
    peer_name: str
    ours: Program | Library
    peer: Program | Library | None


def installed(given: Path | None, find: Callable[[str], str | None], *names: str) -> Path | None:
    return given or next((Path(path) for path in map(find, names) if path), None)


def contests(options: argparse.Namespace, scratch: Path) -> Iterator[Contest]:
    build = options.bin.resolve()
    files = build / "bench" / "measure", scratch / "out.spv"
    ours = build / "libhlslc.so"
    yield Contest("process", "", Program(build / "hlslc", dxc_line, *files), None)
    yield Contest("library", "", Hlslc(ours, DIALECT_DXC), None)
    if options.no_peers:
        return
    for name, given, commands, twin, line in (
        ("DXC", options.dxc, ["dxc"], "hlslc", dxc_line),
        (
            "glslang",
            options.glslang,
            ["glslang", "glslangValidator"],
            "hlslc-glslang",
            glslang_line,
        ),
        ("glslc -O", options.glslc, ["glslc"], "hlslc-glslc", glslc_line),
    ):
        if path := installed(given, shutil.which, *commands):
            programs = (Program(each, line, *files) for each in (build / twin, path))
            yield Contest("process", name, *programs)
    if path := installed(options.libdxcompiler, find_library, "dxcompiler"):
        yield Contest("library", "DXC", Hlslc(ours, DIALECT_DXC), Dxc(path))
    if path := installed(options.libshaderc, find_library, "shaderc_shared", "shaderc"):
        yield Contest("library", "shaderc -O", Hlslc(ours, DIALECT_GLSLANG), Shaderc(path))
    if path := installed(options.libsvsl, find_library, "svsl"):
        yield Contest("library", "SVSL", Hlslc(ours, DIALECT_DXC), Svsl(path))


def milliseconds(results: list[Measurement]) -> str:
    return f"{geometric_mean(each.seconds for each in results) * 1e3:.3f}" if results else ""


def memory(results: list[Measurement]) -> str:
    peaks = [each.peak_kib / 1024 for each in results if each.peak_kib]
    return f"{median(peaks):.1f}, max {max(peaks):.1f}" if peaks else ""


def time_ratios(ours: list[Measurement], theirs: list[Measurement]) -> list[float]:
    return [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]


def speedups(ours: list[Measurement], theirs: list[Measurement]) -> list[str]:
    if not theirs:
        return ["", "", ""]
    ratios = time_ratios(ours, theirs)
    total = sum(each.seconds for each in theirs) / sum(each.seconds for each in ours)
    return [f"{ratio:.1f}x" for ratio in (geometric_mean(ratios), total, min(ratios))]


def code_size(ours: list[Measurement], theirs: list[Measurement]) -> str:
    pairs = zip(ours, theirs, strict=False)
    ratios = sorted(
        own.instructions / peer.instructions for own, peer in pairs if peer.instructions
    )
    if not ratios:
        return ""
    return f"{geometric_mean(ratios):.2f}, p90 {ratios[len(ratios) * 9 // 10]:.2f}"


def run_contest(contest: Contest, shaders: list[Shader], options: argparse.Namespace) -> list[str]:
    """A row of the table, over the shaders that both compile."""
    runs = options.runs * (LIBRARY_RUNS_PER_PROCESS_RUN if contest.interface == "library" else 1)
    ours, theirs = [], []
    for shader in shaders:
        own = contest.ours.measure(shader, runs)
        peer = contest.peer.measure(shader, runs) if own and contest.peer else None
        if own and (peer or not contest.peer):
            ours.append(own)
            theirs += [peer] if peer else []
            if options.verbose:
                times = (milliseconds([each]) for each in (own, peer) if each)
                print(contest.interface, contest.peer_name, shader.path, *times, file=sys.stderr)
    # Other shaders may be beyond hlslc, but none of the project's own.
    if not contest.peer and len(ours) < (1 if options.shaders else len(shaders)):
        sys.exit(f"as a {contest.interface}, hlslc compiled {len(ours)} of {len(shaders)} shaders")
    if options.charts and theirs:
        options.charts.mkdir(parents=True, exist_ok=True)
        peer_times = [each.seconds * 1e3 for each in theirs]
        path = options.charts / f"{contest.interface}-{contest.peer_name.split()[0].lower()}.svg"
        path.write_text(chart.draw(contest.peer_name, peer_times, time_ratios(ours, theirs)))
    return [
        *(contest.interface, contest.peer_name, f"{len(ours)} of {len(shaders)}"),
        *(milliseconds(ours), milliseconds(theirs), *speedups(ours, theirs)),
        *(memory(ours), memory(theirs), code_size(ours, theirs)),
    ]


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(COLUMNS, *rows, strict=True)]
    for row in (COLUMNS, ["-" * width for width in widths], *rows):
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("|", " | ".join(cells), "|")


def print_size_on_disk(build: Path, scratch: Path) -> None:
    for name in ("hlslc", "libhlslc.so"):
        subprocess.run(["strip", "-o", scratch / name, build / name], check=True)
        print(f"{name}: {(scratch / name).stat().st_size / 1000:.0f} KB stripped")


def print_build_time(scratch: Path) -> None:
    source, build = Path(__file__).parent.parent, scratch / "build"
    cores = str(os.cpu_count())
    start = time.perf_counter()
    subprocess.run(["cmake", "-S", source, "-B", build], capture_output=True, check=True)
    subprocess.run(["cmake", "--build", build, "-j", cores], capture_output=True, check=True)
    print(f"Clean release build: {time.perf_counter() - start:.0f} s on {cores} cores")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", nargs="?", type=Path, help="a folder, or a batch file")
    add_shader_options(parser)
    parser.add_argument("--bin", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--runs", type=int, default=5, help="the best of these is kept")
    parser.add_argument("--build-time", action="store_true", help="also time a clean build")
    parser.add_argument("--only", choices=("process", "library"), help="one interface")
    parser.add_argument("--charts", type=Path, metavar="FOLDER", help="draw each peer's row there")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each shader's times")
    for peer in ("dxc", "glslang", "glslc", "libdxcompiler", "libshaderc", "libsvsl"):
        parser.add_argument(f"--{peer}", type=Path, metavar="PATH")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if not options.shaders:
            shaders = own_shaders(scratch, options)
        elif options.shaders.is_dir():
            shaders = from_folder(options.shaders, options)
        else:
            shaders = from_batch(options.shaders)
        chosen = (
            each for each in contests(options, scratch) if options.only in (None, each.interface)
        )
        print_table([run_contest(contest, shaders, options) for contest in chosen])
        print()
        print_size_on_disk(options.bin, scratch)
        if options.build_time:
            print_build_time(scratch)


if __name__ == "__main__":
    main()
