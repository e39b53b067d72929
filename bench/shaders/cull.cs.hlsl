// Lists the lights that touch the frustum, with one global atomic a workgroup.
#include "scene.hlsli"

#ifndef BIAS
#define BIAS 0.01
#endif

RWStructuredBuffer<uint> visible : register(u2); // The count, then the lights.

groupshared uint group_count, group_start;

bool is_visible(Light light)
{
    for (int i = 0; i < 6; i++) {
        if (dot(frustum[i], float4(light.position, 1)) < -(light.radius + BIAS))
            return false;
    }
    return true;
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint thread : SV_GroupIndex)
{
    if (thread == 0)
        group_count = 0;
    GroupMemoryBarrierWithGroupSync();

    uint slot = 0;
    bool keeps = id.x < light_count && is_visible(lights[id.x]);
    if (keeps)
        InterlockedAdd(group_count, 1, slot);
    GroupMemoryBarrierWithGroupSync();

    if (thread == 0) {
        uint start;
        InterlockedAdd(visible[0], group_count, start);
        group_start = start;
    }
    GroupMemoryBarrierWithGroupSync();
    if (keeps)
        visible[1 + group_start + slot] = id.x;
}
