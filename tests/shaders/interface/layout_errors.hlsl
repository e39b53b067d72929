// RUN: hlslc -T cs_6_0 -fvk-use-dx-layout
cbuffer Overlapping
{
    float4 wide : packoffset(c0);
    float inside : packoffset(c0.z); // error: 'inside' at offset 8 overlaps 'wide'
};

cbuffer Straddling
{
    float3 across : packoffset(c0.z); // error: cannot start at offset 8
};

cbuffer Integers { int2x2 cells; }; // error: must be row_major

struct Huge { float4 values[1 << 28]; };
StructuredBuffer<Huge> huge; // error: larger than the limit of 4 GiB

[numthreads(1, 1, 1)] void main() {}
