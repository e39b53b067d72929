#!/usr/bin/env python3
"""Measures the differential tester: plants one error at a time in a copy of the optimiser, and
reports how many generated programs it takes to notice. Assertions are off, so only the validator
and the computed values can tell."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Plant(NamedTuple):
    name: str
    file: str  # In src/opt.
    right: str  # Matched whatever its spacing.
    wrong: str


# fmt: off
PLANTS = [
    Plant("x | 0 is 0", "algebra.c",
          "{SpvOpBitwiseOr, NUMBER_ZERO, NUMBER_ALL_BITS}",
          "{SpvOpBitwiseOr, NUMBER_OTHER, NUMBER_ZERO}"),
    Plant("!(a < b) is a > b", "algebra.c",
          "{SpvOpSLessThan, SpvOpSGreaterThanEqual}", "{SpvOpSLessThan, SpvOpSGreaterThan}"),
    Plant("subtraction is associative", "algebra.c",
          "return op == SpvOpIAdd ||", "return op == SpvOpISub || op == SpvOpIAdd ||"),
    Plant("a select on !c keeps its arms", "algebra.c",
          "OPERANDS(condition->operands[0], if_false, if_true)",
          "OPERANDS(condition->operands[0], if_true, if_false)"),
    Plant("a + -b is a + b", "algebra.c",
          "op == SpvOpFAdd ? SpvOpFSub : SpvOpFAdd", "op"),
    Plant("constants fold as signed", "fold.c",
          "ir_integer_kind(info->bits, flags & OP_SIGNED)", "ir_integer_kind(info->bits, true)"),
    Plant("every operation commutes", "values.c",
          "&operation, info.flags & OP_COMMUTES)", "&operation, count == 2)"),
    Plant("loads are shared across stores", "values.c",
          "op == SpvOpLoad && pointer_is_read_only(operands[0])", "op == SpvOpLoad"),
    Plant("values outlive their branch", "values.c",
          "VEC_POP(values->available)->flags |= INST_OUT_OF_SCOPE;", "values->available.count--;"),
    Plant("a permutation is its source", "shapes.c",
          "inst_literal(part, 1) == index ? part->operands[0] : NULL", "part->operands[0]"),
    Plant("a splat needs two equal lanes", "shapes.c",
          "if (value->operands[i] != value->operands[0])",
          "if (value->operands[1] != value->operands[0])"),
    Plant("a branch edits its parent's draft", "memory.c",
          "whole->op != IR_DRAFT || whole->mark != specialiser->arm_start",
          "whole->op != IR_DRAFT"),
    Plant("a store at a run-time index misses", "memory.c",
          "value_is(values, index, i);", "value_is(values, index, i + 1);"),
    Plant("a branch's writes are not undone", "slots.c",
          "change.slot->value = change.value;", ""),
    Plant("a flattened if swaps its arms", "joins.c",
          "OPERANDS(merge->condition, incoming[0], incoming[1])",
          "OPERANDS(merge->condition, incoming[1], incoming[0])"),
    Plant("a loop forgets its callees' statics", "writes.c",
          "add_root(finder, callee->written_statics.items[i]);", ";"),
    Plant("a loop forgets its callees' outputs", "writes.c",
          "if (callee->writes_parameter[i])", "if (false)"),
    Plant("stores run unasked", "flatten.c",
          "return effect <= EFFECT_NONE;",
          "return effect <= EFFECT_NONE || inst->op == SpvOpStore;"),
    Plant("a long exit loses its flag", "exits.c",
          "ir_bool(builder->module, true)", "ir_bool(builder->module, false)"),
    Plant("only lane 0 of a vector is live", "prune.c",
          "(uint8_t)(1U << index)", "(uint8_t)1"),
    Plant("only a variable's last store is live", "prune.c",
          "store; store = store->copy)", "store; store = NULL)"),
]
# fmt: on


def planted(source: str, plant: Plant) -> str:
    pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", plant.right)))
    text, count = re.subn(pattern, lambda _: plant.wrong, source)
    if count != 1:
        sys.exit(f"'{plant.name}' matches {count} places in {plant.file}, not one")
    return text


def first_failure(copy: Path, tester: Path, count: int) -> str | None:
    """Builds the copy, and returns the tester's line about the first program that fails."""
    build = ["cmake", "--build", str(copy / "build"), "--target", "hlslc"]
    subprocess.run(build, check=True, capture_output=True)
    command = [str(tester), "-k", "-n", str(count), str(copy / "build/hlslc")]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if run.returncode not in (0, 1):
        sys.exit(run.stdout + run.stderr)
    return run.stdout.splitlines()[0].removeprefix("FAILED: ") if run.returncode else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    built = ROOT / "build/tests/differential/differential"
    parser.add_argument("tester", type=Path, nargs="?", default=built, help="the tester to measure")
    parser.add_argument("-n", type=int, default=2000, help="the most programs for each error")
    parser.add_argument("-k", default="", help="plant only the errors whose names contain this")
    arguments = parser.parse_args()
    plants = [plant for plant in PLANTS if arguments.k in plant.name]
    optimizer = Path("src/opt")
    sources = [planted((ROOT / optimizer / plant.file).read_text(), plant) for plant in plants]

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "hlslc"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("build", ".git"))
        configure = ["cmake", "-S", str(copy), "-B", str(copy / "build")]
        configure += ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-DNDEBUG"]
        subprocess.run(configure, check=True, capture_output=True)
        if failure := first_failure(copy, arguments.tester, arguments.n):
            sys.exit(f"with no error planted, {failure}")
        caught = 0
        for plant, source in zip(plants, sources, strict=True):
            path = copy / optimizer / plant.file
            original = path.read_text()
            path.write_text(source)
            failure = first_failure(copy, arguments.tester, arguments.n)
            path.write_text(original)
            caught += failure is not None
            print(f"{plant.name:40}{(failure or 'MISSED').split(':')[0]}", flush=True)
    print(f"{caught} of {len(plants)} caught")
    return caught != len(plants)


if __name__ == "__main__":
    sys.exit(main())
