// A system value converts from Vulkan's type to the one that is declared.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// DISPATCH: 2 1 1
// BUFFER 0: 0*4
// EXPECT 0: 0 1 100 101
RWStructuredBuffer<float> result : register(u0);
struct Ids { int2 group : SV_GroupID; float index : SV_GroupIndex; };

[numthreads(2, 1, 1)] void main(uint thread : sv_dispatchthreadid, Ids ids)
{
    result[thread] = ids.group.x * 100 + ids.index;
}
