// Direct3D packs a member into the last row of a matrix, also at the end of a struct.
// RUN: hlslc -T cs_6_0 -fvk-use-dx-layout
// UNIFORM 0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27
// BUFFER 1: 0*5
// EXPECT 1: 9 11 25 26 6
struct Frames { row_major float2x2 list[2]; };

cbuffer Constants : register(b0)
{
    row_major float3x3 turn;
    float scale;
    Frames frames;
    float2 shift;
};

RWStructuredBuffer<float> result : register(u1);

[numthreads(1, 1, 1)] void main()
{
    Frames copy = frames;
    result[0] = turn._32;
    result[1] = scale;
    result[2] = copy.list[1][1][1];
    result[3] = shift.x;
    result[4] = mul(turn, float3(0, 0, 1)).y;
}
