"""--check-pipeline, which checks the stages of a batch against each other."""

from workspace import Workspace

FAILED = 5  # The exit status.
VERTEX = """
cbuffer Scene : register(b0) { float4 origin; float scale; };
float4 main(out float2 uv : UV, out float3 normal : NORMAL) : SV_Position
{
    uv = scale;
    normal = 0;
    return origin;
}
"""


class Pipeline(Workspace):
    def check(self, declarations: str, parameters: str, value: str, status: int) -> str:
        self.write("v.hlsl", VERTEX)
        body = f"float4 main({parameters}) : SV_Target {{ return {value}; }}"
        self.write("p.hlsl", declarations + body)
        self.write("jobs", "-T ps_6_0 p.hlsl\n-T vs_6_0 v.hlsl\n")
        done = self.run_line("hlslc --batch jobs --check-pipeline", status)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_stages_that_agree_pass(self) -> None:
        block = "cbuffer Scene : register(b0) { float4 origin; };"
        parameters = "float2 uv : uv0, float2 normal : NORMAL, float unread : EXTRA"
        self.assertEqual(self.check(block, parameters, "origin + uv.x + normal.x", 0), "")

    def test_inputs_must_be_written(self) -> None:
        for parameters, message in (
            ("float3 x : NORMAL", "'NORMAL' at location 0, but v.hlsl writes that at location 1"),
            ("float2 x : COLOR", "v.hlsl writes 'UV' there"),
            ("float4 x : UV", "v.hlsl writes a float2 there"),
            ("int2 x : UV", "v.hlsl writes a float2 there"),
            ("float2 a : UV, float3 b : NORMAL, float2 x : FOG", "v.hlsl writes nothing there"),
        ):
            with self.subTest(parameters):
                self.assertIn(message, self.check("", parameters, "x.x", FAILED))

    def test_bindings_must_agree(self) -> None:
        for declaration, message, status in (
            ("Buffer<float> x : register(t0);", "but the uniform_buffer 'Scene' in v.hlsl", FAILED),
            ("cbuffer Scene : register(b0) { float scale, x[1]; };", "'Scene.scale'", FAILED),
            ("cbuffer Other : register(b0) { float x[1]; };", "is 'Other' in p.hlsl, but", 0),
        ):
            with self.subTest(declaration):
                self.assertIn(message, self.check(declaration, "", "x[0]", status))

    def test_an_array_that_is_split_agrees_with_itself(self) -> None:
        struct = "struct V { float4 p : SV_Position; float2 uv[2] : UV; };"
        self.write("a.vert", struct + "V main() { return (V)1; }")
        self.write("a.frag", struct + "float2 main(V v) : SV_Target { return v.uv[0] + v.uv[1]; }")
        done = self.run_line("hlslc-glslang -D -V -e main --validate-io a.vert a.frag", 0)
        self.assertEqual(done.stderr, "")
