"""Output files: their formats, and that they are replaced whole or not at all."""

import json
import os
import shutil
import time

from workspace import Workspace

DUMP_ARRAY = """
#include "a.h"
#include <stdint.h>
#include <stdio.h>
int main(void)
{
    FILE *file = fopen("dumped.spv", "wb");
    return (uintptr_t)array % 4 != 0 || fwrite(array, sizeof array, 1, file) != 1 || fclose(file);
}
"""


class Formats(Workspace):
    def test_headers_compile_alone_and_hold_the_module(self) -> None:
        self.write("dump.c", DUMP_ARRAY)
        for line, options in (
            ("hlslc -T ps_6_0 a.hlsl", "-Fh a.h -Vn array"),
            ("hlslc-glslang -V -S frag a.hlsl", "-o a.h --vn array"),
        ):
            self.run_line(f"{line} {options}")
            for compiler in ("cc -std=c99", "c++ -x c++"):
                self.run_line(f"{compiler} -Wall -Wextra -pedantic -Werror dump.c -o dump")
                self.run_line("./dump")
                self.assertEqual(self.read("dumped.spv"), self.module(line))

    def test_one_run_makes_everything(self) -> None:
        self.run_line(
            "hlslc -T ps_6_0 textured.hlsl -Fo o.spv -Fc o.s -Fh o.h --reflect o.json -MD"
        )
        self.assertEqual(self.names("o.*"), ["o.d", "o.h", "o.json", "o.s", "o.spv"])
        self.assertIn(b"g_main[]", self.read("o.h"))
        self.assertEqual(len(json.loads(self.read("o.json"))["resources"]), 2)
        self.run_line("spirv-as --preserve-numeric-ids --target-env vulkan1.0 o.s -o again.spv")
        self.assertEqual(self.read("again.spv")[20:], self.read("o.spv")[20:])

    def test_preprocessing(self) -> None:
        for options, output in (("-P", "a.i"), ("-P -Fi b.i", "b.i"), ("-P c.i", "c.i")):
            self.run_line(f"hlslc {options} a.hlsl -D MODE=42")
            self.assertIn(b"return 42", self.read(output))

    def test_bytes_depend_on_neither_folder_nor_output(self) -> None:
        self.run_line("hlslc -T ps_6_0 -Zi a.hlsl -Fo first.spv -MD")
        (self.folder / "other").mkdir()
        shutil.copy(self.folder / "a.hlsl", self.folder / "other")
        self.run_line("sh -c 'cd other && hlslc -T ps_6_0 -Zi a.hlsl -Fo second.spv'")
        self.assertEqual(self.read("first.spv"), self.read("other/second.spv"))


class Dependencies(Workspace):
    def check_tool(self, build: str, query: str) -> None:
        header = "odd folder/é #1 $x.hlsli"
        self.write(header, "#define MODE 2\n")
        self.write("b.hlsl", f'#include "{header}"\n#include "a.hlsl"\n')
        self.run_line(build)
        self.run_line(query, 0)
        later = time.time() + 10
        os.utime(self.folder / header, (later, later))
        self.run_line(query, 1)

    def test_make_reads_the_rule(self) -> None:
        self.write("Makefile", "b\\ c.spv:\n\thlslc -Tps_6_0 b.hlsl -Fo '$@' -MF d\n-include d\n")
        self.check_tool("make", "make -q")

    def test_ninja_reads_the_rule(self) -> None:
        rule = (
            "rule r\n command = hlslc -Tps_6_0 b.hlsl -Fo $out -MF d\n depfile = d\n deps = gcc\n"
        )
        self.write("build.ninja", rule + "build b$ c.spv: r\n")
        self.check_tool("ninja", "sh -c 'ninja -n | grep -q no.work'")

    def test_make_survives_the_removal_of_a_header(self) -> None:
        self.write("Makefile", "b.spv:\n\thlslc -Tps_6_0 b.hlsl -Fo $@ -MD -MP\n-include b.d\n")
        self.write("b.hlsl", '#include "a.hlsl"\n')
        self.run_line("make")
        (self.folder / "a.hlsl").replace(self.folder / "b.hlsl")
        self.assertIn("hlslc", self.run_line("make").stdout)

    def test_a_line_end_in_a_path_starts_no_rule(self) -> None:
        self.write("x\ny.hlsl", "")
        rule = self.run_line("hlslc -M 'x\ny.hlsl' -MT goal").stdout
        self.assertEqual(rule, "goal: x?y.hlsl\n")

    def test_only_the_rule(self) -> None:
        self.assertEqual(self.run_line("hlslc -M a.hlsl -MT goal").stdout, "goal: a.hlsl\n")


class Replacement(Workspace):
    def assert_untouched(self, line: str, status: int) -> None:
        self.write("old.spv", "old")
        before = self.names("*")
        self.run_line(line, status)
        self.assertEqual(self.read("old.spv"), b"old")
        self.assertEqual(self.names("*"), before)

    def test_a_failed_compilation_writes_nothing(self) -> None:
        self.assert_untouched("hlslc -T ps_6_0 broken.hlsl -Fo old.spv -Fh new.h -MD", 5)

    def test_one_unwritable_output_keeps_the_others(self) -> None:
        self.assert_untouched("hlslc -T ps_6_0 a.hlsl -Fo old.spv -Fh absent/a.h", 1)

    def test_a_write_that_fails_midway_keeps_the_old_file(self) -> None:
        limit = 'trap "" XFSZ; ulimit -f 1'
        self.assert_untouched(f"sh -c '{limit}; hlslc -T ps_6_0 textured.hlsl -Fh old.spv'", 1)

    def test_a_link_is_followed(self) -> None:
        self.write("real.spv", "old")
        (self.folder / "link.spv").symlink_to("real.spv")
        self.run_line("hlslc -T ps_6_0 a.hlsl -Fo link.spv")
        self.assertTrue((self.folder / "link.spv").is_symlink())
        self.assertEqual(self.read("real.spv"), self.module("hlslc -T ps_6_0 a.hlsl"))

    def test_a_pipe_is_written_in_place(self) -> None:
        os.mkfifo(self.folder / "pipe")
        self.run_line("sh -c 'cat pipe > copy & hlslc -T ps_6_0 a.hlsl -Fo pipe; wait'")
        self.assertEqual(self.read("copy"), self.module("hlslc -T ps_6_0 a.hlsl"))
