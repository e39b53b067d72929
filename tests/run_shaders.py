#!/usr/bin/env python3
"""Runs shader tests. tests/README.md describes their form."""

import argparse
import os
import sys
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.case import Settings, run_case


def find_shaders(paths: list[Path]) -> list[Path]:
    found = (sorted(path.rglob("*.hlsl")) if path.is_dir() else [path] for path in paths)
    return [shader.resolve() for shaders in found for shader in shaders]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path(__file__).parent / "shaders"])
    parser.add_argument("--bin", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--update", action="store_true", help="rewrite the expected files")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    settings = Settings(arguments.bin.resolve(), arguments.update)
    shaders = find_shaders(arguments.paths)
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda shader: run_case(shader, settings), shaders)
        for shader, (verdict, reason) in zip(shaders, results, strict=True):
            counts[verdict] += 1
            if reason:
                print(f"{verdict}: {os.path.relpath(shader)}")
                print(textwrap.indent(reason.rstrip(), "    "), flush=True)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    may_skip = os.environ.get("HLSLC_TESTS_MAY_SKIP") != "0"
    return 1 if counts["failed"] or (counts["skipped"] and not may_skip) or not shaders else 0


if __name__ == "__main__":
    sys.exit(main())
