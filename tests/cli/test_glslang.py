"""glslang's command line."""

from workspace import BROKEN, PIXEL, Workspace

VERTEX = "float4 main(out float3 uv : UV) : SV_Position { uv = 0; return 0; }"


class Glslang(Workspace):
    def test_every_spelling_gives_one_module(self) -> None:
        self.write("a.frag", PIXEL)
        self.write("a.frag.hlsl", PIXEL)
        expected = self.module("hlslc-glslang -D -V -S frag -e main -DMODE=2 a.hlsl")
        for options in (
            "-D -V a.frag --D MODE=2",
            "-V100 a.frag.hlsl --DEFINE-MACRO MODE=2 --quiet",
            "--target-env vulkan1.0 a.frag.hlsl '-P#define MODE 2'",
        ):
            self.assertEqual(self.module(f"hlslc-glslang {options}"), expected)
        self.run_line("hlslc-glslang -D -V --stdin -S frag -DMODE=2", 0, PIXEL)
        self.assertEqual(self.read("frag.spv"), expected)

    def test_exit_statuses(self) -> None:
        self.write("glsl.frag", "#version 450\n")
        self.assert_refused("hlslc-glslang -V glsl.frag", "GLSL")
        self.assert_refused("hlslc-glslang -V -S frag absent.hlsl", "cannot find")
        self.assert_refused("hlslc-glslang -V a.hlsl", "no stage")
        self.assert_refused("hlslc-glslang -G -S frag a.hlsl", "OpenGL")
        self.assert_refused("hlslc-glslang -V -S frag broken.hlsl", "nowhere", 2)
        self.assert_refused("hlslc-glslang -V -S frag -e other a.hlsl", "other", 3)

    def test_the_entry_point_is_renamed(self) -> None:
        done = self.run_line("hlslc-glslang -V -S frag --sep main -e paint a.hlsl --spirv-dis")
        self.assertRegex(done.stdout, r'OpEntryPoint Fragment %\w+ "paint"')

    def test_shifts_can_name_a_stage(self) -> None:
        line = "hlslc-glslang -V -S frag --stb frag 10 --ssb vert 20 --rsb 3 textured.hlsl"
        self.assertEqual(self.bindings(line), {"picture": (3, 11), "smooth_sampler": (3, 2)})

    def test_several_files_are_one_program(self) -> None:
        self.write("a.vert", VERTEX)
        self.write("a.frag", BROKEN)
        self.run_line("hlslc-glslang -D -V a.vert a.frag", 2)
        self.assertEqual(self.names("*.spv"), [])
        self.write("a.frag", PIXEL)
        self.run_line("hlslc-glslang -D -V a.vert a.frag --depfile d")
        self.assertEqual(self.read("d"), b"vert.spv: a.vert\nfrag.spv: a.frag\n")

    def test_validate_io(self) -> None:
        self.write("a.vert", VERTEX)
        self.write(
            "a.frag", "float4 main(nointerpolation int3 uv : UV) : SV_Target { return uv.x; }"
        )
        self.assert_refused("hlslc-glslang -D -V --validate-io a.vert a.frag", "UV", 3)

    def test_listings(self) -> None:
        for option, text in (("-i", "Linker Objects"), ("-H", "Module Version"), ("-q", "picture")):
            done = self.run_line(f"hlslc-glslang -V -S frag textured.hlsl {option}")
            self.assertIn(text, done.stdout)

    def test_variants_of_the_reflection(self) -> None:
        self.write("c.hlsl", "float4 used, idle; float4 main() : SV_Target { return used; }")
        line = "hlslc-glslang -V -S frag c.hlsl -q"
        self.assertNotIn("idle", self.run_line(line).stdout)
        self.assertIn("idle", self.run_line(f"{line} --reflect-all-block-variables").stdout)
