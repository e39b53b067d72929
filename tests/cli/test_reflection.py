"""Reflection against SPIRV-Cross's reading of the module."""

import json
from collections.abc import Iterator
from typing import Any

from workspace import Workspace

Json = dict[str, Any]

SHADER = """
struct Light { float3 direction; float power; float2 cone[2]; row_major float2x4 frame; };
struct Push { float scale; float3 offset; };
cbuffer Scene : register(b0, space1) { float time; float3 eye; float4x3 view; Light lights[3]; };
float4 loose;
[[vk::push_constant]] ConstantBuffer<Push> push;
[[vk::constant_id(4)]] const int steps = -3;
[[vk::constant_id(9)]] const float gain = 0.25;
Texture2D pictures[4] : register(t1);
SamplerState filtering : register(s8);
RWTexture2D<float4> target : register(u9);
Buffer<float4> texels : register(t10);
StructuredBuffer<Light> extra : register(t11);
AppendStructuredBuffer<float4> queue : register(u12);
Texture2D idle : register(t13);

struct Input { float4 position : SV_Position; float2 uv : UV0; uint id : ID; float4 tint : TINT; };

float4 main(Input input) : SV_Target2
{
    queue.Append(loose * time + eye.x + view[1].y + push.scale + push.offset.x + steps * gain);
    target[uint2(input.position.xy)] = texels[input.id] + input.tint;
    return pictures[1].Sample(filtering, input.uv) + lights[input.id].frame[1] + extra[0].power;
}
"""
COMMANDS = [
    "hlslc -T ps_6_0",
    "hlslc -T ps_6_0 -fvk-use-gl-layout -fvk-t-shift 100 all",
    "hlslc -T ps_6_0 -fvk-use-dx-layout -Zpr",
    "hlslc -T ps_6_0 -fvk-use-scalar-layout -fspv-target-env=vulkan1.3",
    "hlslc-glslang -D -V -S frag -e main --amb",
]
# SPIRV-Cross's lists, and the descriptors that each may hold.
LISTS = {
    "ubos": {"uniform_buffer"},
    "ssbos": {"storage_buffer"},
    "separate_images": {"sampled_image", "uniform_texel_buffer"},
    "separate_samplers": {"sampler"},
    "images": {"storage_image"},
}
Placement = tuple[int, int | None, int | None, bool | None]


def our_members(struct: Json) -> Iterator[Placement]:
    """Each member's offset, array stride, matrix stride and majorness, depth first."""
    for member in struct["members"]:
        kind = member["type"]
        inner = kind.get("element", kind)
        is_matrix = inner["kind"] == "matrix"
        yield (
            member["offset"],
            kind["stride"] if kind["kind"] == "array" else None,
            inner["stride"] if is_matrix else None,
            inner["row_major"] if is_matrix else None,
        )
        if inner["kind"] == "struct":
            yield from our_members(inner)


def their_members(types: Json, name: str) -> Iterator[Placement]:
    for member in types[name]["members"]:
        stride = member.get("matrix_stride")
        # HLSL's rows are SPIR-V's columns.
        is_row_major = not member.get("row_major", False) if stride else None
        yield member["offset"], member.get("array_stride"), stride, is_row_major
        if member["type"] in types:
            yield from their_members(types, member["type"])


def as_block(contents: Json) -> Json:
    return contents if "members" in contents else {"members": [{"offset": 0, "type": contents}]}


class Reflection(Workspace):
    def reflect(self, command: str) -> tuple[Json, Json]:
        self.write("shader.hlsl", SHADER)
        self.module(f"{command} shader.hlsl --reflect ours.json")
        theirs = self.run_line("spirv-cross module.spv --reflect").stdout
        return json.loads(self.read("ours.json")), json.loads(theirs)

    def check_resources(self, ours: Json, theirs: Json) -> None:
        used = {(r["set"], r["binding"]): r for r in ours["resources"] if r["used"]}
        for kind, descriptors in LISTS.items():
            for other in theirs[kind]:
                resource = used.pop((other["set"], other["binding"]))
                self.assertIn(resource["descriptor_type"], descriptors)
                self.assertEqual([resource["count"]], other.get("array", [1]))
                if "contents" in resource:
                    self.assertEqual(
                        list(our_members(as_block(resource["contents"]))),
                        list(their_members(theirs["types"], other["type"])),
                    )
        self.assertEqual(used, {})

    def test_it_agrees_with_the_module(self) -> None:
        for command in COMMANDS:
            with self.subTest(command):
                ours, theirs = self.reflect(command)
                self.check_resources(ours, theirs)
                self.assertEqual(
                    list(our_members(ours["push_constants"][0]["contents"])),
                    list(their_members(theirs["types"], theirs["push_constants"][0]["type"])),
                )
                self.assertEqual(
                    {c["id"]: c["default"] for c in ours["spec_constants"]},
                    {c["id"]: c["default_value"] for c in theirs["specialization_constants"]},
                )
                for side in ("inputs", "outputs"):
                    variables = ours["entry_points"][0][side]
                    self.assertEqual(
                        {v["name"]: v["location"] for v in variables if "builtin" not in v},
                        {v["name"]: v["location"] for v in theirs[side]},
                    )

    def test_it_has_what_only_the_source_knows(self) -> None:
        ours, _ = self.reflect(COMMANDS[1])
        resources = {resource["name"]: resource for resource in ours["resources"]}
        idle = resources["idle"]
        self.assertEqual((idle["register"], idle["binding"], idle["used"]), ("t13", 113, False))
        self.assertEqual((resources["Scene"]["register"], resources["Scene"]["space"]), ("b0", 1))
        self.assertEqual(resources["queue"]["counter"], "counter.var.queue")
        inputs = ours["entry_points"][0]["inputs"]
        self.assertEqual([v["semantic"] for v in inputs], ["SV_Position", "UV0", "ID", "TINT"])

    def test_a_workgroup_size_counts_defaults(self) -> None:
        self.write(
            "size.hlsl",
            "[[vk::constant_id(0)]] const uint width = 8;"
            "[numthreads(width * 2, 3, 1)] void main() {}",
        )
        ours = json.loads(self.run_line("hlslc -T cs_6_0 size.hlsl --reflect -").stdout)
        self.assertEqual(ours["entry_points"][0]["workgroup_size"], [16, 3, 1])
