"""DXC's command line: its syntax, the rules between options, and messages."""

import json

from workspace import PIXEL, Workspace


class Syntax(Workspace):
    def test_every_spelling_gives_one_module(self) -> None:
        self.write("options.txt", "\ufeff-T ps_6_0 # a comment\r\n@more.txt\r\n")
        self.write("more.txt", '"-D" MODE=2\\\r\n-HV 2018')
        expected = self.module("hlslc -T ps_6_0 -E main -D MODE=2 -HV 2018 a.hlsl")
        self.assertNotEqual(expected, self.module("hlslc -T ps_6_0 a.hlsl"))
        for options in (
            "-spirv -Tps_6_0 -Emain -DMODE=2 -HV2018",
            "/T ps_6_0 /Emain /DMODE=2 /HV 2018 /nologo /Ges",
            "'-T ps_6_0' '-D MODE=2' '-HV 2018'",
            "-T vs_6_0 -T ps_6_0 -D MODE=3 -U MODE -D MODE=2 -HV 2018",
            "@options.txt",
        ):
            with self.subTest(options):
                self.assertEqual(self.module(f"hlslc {options} a.hlsl"), expected)

    def test_an_absolute_path_is_not_an_option(self) -> None:
        self.run_line(f"hlslc -T ps_6_0 '{self.folder}/a.hlsl'")

    def test_standard_input_gives_assembly(self) -> None:
        self.assertIn("OpEntryPoint Fragment", self.run_line("hlslc -T ps_6_0 -", 0, PIXEL).stdout)

    def test_the_last_file_is_compiled(self) -> None:
        self.assert_warned("hlslc -T ps_6_0 broken.hlsl a.hlsl", "'broken.hlsl' is ignored")

    def test_bad_command_lines(self) -> None:
        self.write("loop.txt", "@loop.txt")
        for options, message in (
            ("-bogus", "unknown option '-bogus'"),
            ("-T xs_6_0", "a profile such as"),
            ("-T ms_6_0", "shader model 6.5"),
            ("-HV 2020", "2016, 2017, 2018, 2021 or 202x"),
            ("-Zpr -Zpc", "cannot be used together"),
            ("-enable-16bit-types", "needs shader model 6.2"),
            ("-fvk-b-shift -1 0", "a number from 0"),
            ("-fvk-b-shift 1 all -fvk-b-shift 2 0", "the only one"),
            ("-fvk-use-dx-layout -fvk-use-gl-layout", "conflicts"),
            ("-Fh a.h -Vn 'a b'", "C identifier"),
            ("-Fd a.pdb", "not supported"),
            ("-Fo a.hlsl", "also the input"),
            ("-Fo x -Fc x", "another output"),
            ("-j 0", "at least one thread"),
            ("--check-pipeline", "needs --batch"),
            ("@absent.txt", "cannot read 'absent.txt'"),
            ("@loop.txt", "too many nested"),
            ("-Fo", "a value is missing"),
        ):
            self.assert_refused(f"hlslc a.hlsl -T ps_6_0 {options}", message)
        self.assert_refused("hlslc a.hlsl", "no target profile")
        self.assert_refused("hlslc -T ps_6_0 absent.hlsl", "cannot find 'absent.hlsl'")
        self.assert_refused("hlslc", "no input file")

    def test_binding_options(self) -> None:
        for options, picture, sampler in (
            ("", (0, 1), (0, 2)),
            ("-fvk-t-shift 10 0 '-fvk-s-shift 20 all'", (0, 11), (0, 22)),
            ("-fvk-bind-register t1 0 5 6 -fvk-bind-register s2 0 7 8", (6, 5), (8, 7)),
            ("-auto-binding-space 3", (3, 1), (3, 2)),
        ):
            found = self.bindings(f"hlslc -T ps_6_0 textured.hlsl {options}")
            self.assertEqual(found, {"picture": picture, "smooth_sampler": sampler})

    def test_target_environments(self) -> None:
        for name, minor in (("1.0", 0), ("1.1", 3), ("1.1spirv1.4", 4), ("1.2", 5), ("1.4", 6)):
            module = self.module(f"hlslc -T ps_6_0 a.hlsl -fspv-target-env=vulkan{name}")
            self.assertEqual(module[5], minor)


class Messages(Workspace):
    def messages(self, options: str) -> str:
        return self.run_line(f"hlslc -T ps_6_0 broken.hlsl {options}", 5).stderr

    def test_styles(self) -> None:
        self.assertRegex(self.messages(""), r"^broken.hlsl:3:12: error: .*\n.*nowhere;\n {11}\^")
        self.assertRegex(self.messages("-fdiagnostics-format=msvc"), r"^broken.hlsl\(3,12\): error")
        self.assertIn("\033[", self.messages("-fdiagnostics-color"))

    def test_json_holds_any_text(self) -> None:
        name = 'é "quoted".hlsl'
        (self.folder / name).write_bytes(b'#error a\\b "c" \xff\n')
        self.run_line(f"hlslc -T ps_6_0 '{name}' -fdiagnostics-format=json -Fe out.json", 5)
        first = json.loads(self.read("out.json"))[0]
        self.assertEqual((first["severity"], first["file"], first["line"]), ("error", name, 1))
        self.assertIn('a\\b "c"', first["message"])

    def test_warnings_can_be_errors_or_silent(self) -> None:
        self.write("w.hlsl", "float3 main(float4 c : C) : SV_Target { return c; }")
        self.assert_warned("hlslc -T ps_6_0 w.hlsl", "[-Wconversion]")
        self.assert_refused("hlslc -T ps_6_0 w.hlsl -WX", "error", 5)
        self.assertEqual(self.run_line("hlslc -T ps_6_0 w.hlsl -WX -Wno-conversion").stderr, "")

    def test_time_report_lists_the_phases(self) -> None:
        report = self.run_line("hlslc -T ps_6_0 a.hlsl -Fo a.spv --time-report").stderr
        phases = [line.split()[0] for line in report.splitlines()]
        self.assertEqual(
            phases, ["preprocess", "check", "link", "lower", "optimize", "emit", "total"]
        )
