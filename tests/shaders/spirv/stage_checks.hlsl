// What Vulkan forbids in live code is an error, not an invalid module.
// RUN: hlslc -T lib_6_5 -fspv-target-env=vulkan1.2
groupshared float cells[4]; // error: 'shade' uses groupshared memory
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> counts; // error: but that of 'counts' is Rgba8ui
[[vk::constant_id(0)]] const uint width = 4;

[shader("pixel")] float4 shade(uint index : INDEX) : SV_Target
{
    InterlockedAdd(counts[uint2(0, 0)], 1);
    cells[index] = 1;
    return cells[0];
}

[shader("compute")] [numthreads(width, 1, 1)]
void run() {} // error: only in a module with one entry point

namespace other {
[shader("compute")] [numthreads(1, 1, 1)]
void run() {} // error: two entry points of one stage are named 'run'
}

struct Vertex { float4 position : SV_Position; };

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void build(out vertices Vertex corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 2); // error: this sets 2 primitives, but 'build' declares only 1
}
