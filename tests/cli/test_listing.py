"""The listings, against SPIRV-Tools' assembler and against the modules that they show."""

import re

from workspace import Workspace

HEADER_BYTES = 12  # Up to the generator's number, which the assembler replaces.
VARIED = r"""
struct Sample { double precise_value; int64_t big; half small; float3x3 matrices[2]; };
RWStructuredBuffer<Sample> samples;
Texture2D<float4> picture;
SamplerState nearest;
[[vk::constant_id(1)]] const int choice = -3;

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    Sample sample = samples[id];
    switch (sample.big) {
    case -5000000000: sample.small = 6.0e-8h; break;
    case 7: sample.precise_value = 0.1L; break;
    default: sample.matrices[id][0] = float3(asfloat(0x7F800000), asfloat(1), -0.0);
    }
    for (int i = choice; i < 4; i++)
        sample.matrices[1][1] += picture.SampleLevel(nearest, i * 0.1, 0, int2(-1, 2)).xyz;
    printf("a \"quoted\" \\ %d\n", id);
    samples[id] = sample;
}
"""


class Standard(Workspace):
    def test_it_assembles_to_the_same_words(self) -> None:
        self.write("varied.hlsl", VARIED)
        for options in (
            "",
            "-Od",
            "-Od -Zi",
            "-fspv-reflect",
            "-fspv-debug=rich",
            "-fspv-debug=vulkan-with-source -fspv-target-env=vulkan1.3",
        ):
            with self.subTest(options):
                self.run_line(
                    f"hlslc -T cs_6_2 -enable-16bit-types {options} varied.hlsl -Fo o.spv -Fc o.s"
                )
                self.assertEqual(self.read("o.s").count(b"%samples = OpVariable"), 1)
                self.run_line("spirv-as o.s -o again.spv")
                self.assertEqual(
                    self.read("again.spv")[HEADER_BYTES:], self.read("o.spv")[HEADER_BYTES:]
                )


class Glslang(Workspace):
    def test_it_has_a_line_for_each_instruction(self) -> None:
        line = "hlslc-glslang -D -V -H -Od -S frag -e main textured.hlsl -o o.spv"
        body = self.run_line(line).stdout.partition("// Id's are bound by")[2].splitlines()[2:]
        standard = self.run_line("spirv-dis --raw-id --no-header o.spv").stdout
        self.assertEqual(
            [re.findall(r"\s([A-Z]\w+)", text)[0] for text in body],
            re.findall(r"^\s*(?:%\d+ = )?Op(\w+)", standard, re.MULTILINE),
        )
        listing = "\n".join(body)
        self.assertRegex(listing, r"\d+\(picture\): +\d+\(ptr\) Variable UniformConstant")
        self.assertRegex(listing, r"TypeImage \d+\(float\) 2D sampled format:Unknown")
        self.assertRegex(listing, r"Decorate \d+\(smooth_sampler\) Binding 2")

    def test_members_are_shown_with_their_blocks_name(self) -> None:
        self.write("loose.hlsl", "float4 tint; float4 main() : SV_Target { return tint; }")
        listing = self.run_line("hlslc-glslang -D -V -H -S frag -e main loose.hlsl").stdout
        self.assertRegex(listing, r'MemberName \d+\(\$Global\) 0  "tint"')
