// Each layout reads the same members from its own offsets. The buffer holds its own word indices.
// RUN[relaxed]: hlslc -T cs_6_0
// RUN[gl]: hlslc -T cs_6_0 -fvk-use-gl-layout
// RUN[dx]: hlslc -T cs_6_0 -fvk-use-dx-layout
// RUN[scalar]: hlslc -T cs_6_0 -fvk-use-scalar-layout
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// UNIFORM 0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
//   + 32 33 34 35 36 37 38 39
// BUFFER 1: 0*6
// EXPECT[relaxed] 1: 1 4 12 20 24 28
// EXPECT[gl] 1: 4 8 16 24 28 32
// EXPECT[dx] 1: 1 4 12 20 24 25
// EXPECT[scalar] 1: 1 4 7 10 12 13
// EXPECT[glslang] 1: 1 4 12 20 24 28
struct Inner { float value; };

cbuffer Constants : register(b0)
{
    float first;
    float3 packed;
    float2 pair;
    float list[2];
    float2x2 turn;
    Inner inner;
    float last;
};

RWStructuredBuffer<float> result : register(u1);

[numthreads(1, 1, 1)] void main()
{
    result[0] = packed.x;
    result[1] = pair.x;
    result[2] = list[1];
    result[3] = turn._12;
    result[4] = inner.value;
    result[5] = last;
}
