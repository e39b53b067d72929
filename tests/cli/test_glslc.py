"""glslc's command line."""

from workspace import PIXEL, Workspace

GLSLC = "hlslc-glslc -fshader-stage=frag"


class Glslc(Workspace):
    def test_where_the_stage_comes_from(self) -> None:
        self.write("a.frag", PIXEL)
        self.write("pragma.hlsl", "#pragma shader_stage(fragment)\n" + PIXEL)
        expected = self.module(f"{GLSLC} a.hlsl")
        self.assertEqual(self.module("hlslc-glslc -x hlsl a.frag"), expected)
        self.assertEqual(self.module("hlslc-glslc pragma.hlsl"), expected)
        self.assert_refused("hlslc-glslc a.hlsl", "stage")
        self.assert_refused("hlslc-glslc a.frag", "GLSL")

    def test_outputs_are_named_after_sources(self) -> None:
        self.write("folder/b.frag", PIXEL)
        self.run_line(f"{GLSLC} -c -MD -x hlsl textured.hlsl folder/b.frag")
        self.run_line(f"{GLSLC} -S a.hlsl")
        self.assertEqual(
            self.names("*.spv*"),
            ["a.spvasm", "b.frag.spv", "b.frag.spv.d", "textured.spv", "textured.spv.d"],
        )

    def test_formats(self) -> None:
        self.assertTrue(self.module(f"{GLSLC} -mfmt=c a.hlsl").startswith(b"{0x07230203,0x"))
        self.assertTrue(self.module(f"{GLSLC} -mfmt=num a.hlsl").startswith(b"0x07230203,0x"))
        self.assertEqual(self.run_line(f"{GLSLC} -M a.hlsl").stdout, "a.spv: a.hlsl\n")

    def test_werror_spares_the_warnings_that_glslc_lacks(self) -> None:
        self.write("w.hlsl", "float3 main(float4 c : C) : SV_Target { return c; }")
        self.assert_warned(f"{GLSLC} -Werror w.hlsl", "warning: implicit truncation")
        self.write("w.hlsl", "[misspelt] float4 main() : SV_Target { return 1; }")
        self.assert_refused(f"{GLSLC} -Werror w.hlsl", "error: the unknown attribute")

    def test_binding_bases(self) -> None:
        line = f"{GLSLC} -ftexture-binding-base 10 -fsampler-binding-base vert 20 textured.hlsl"
        self.assertEqual(self.bindings(line), {"picture": (0, 11), "smooth_sampler": (0, 2)})
