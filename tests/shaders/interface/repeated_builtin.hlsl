// Two declarations of one system value share a variable, whatever their types.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: uint 0*2
// EXPECT 0: uint 5 6
// CHECK-COUNT 1: BuiltIn LocalInvocationIndex
RWStructuredBuffer<uint> result : register(u0);

[numthreads(2, 1, 1)] void main(uint index : SV_GroupIndex, int again : SV_GroupIndex1)
{
    result[index] = again + 5;
}
