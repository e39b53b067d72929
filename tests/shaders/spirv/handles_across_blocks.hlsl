// A loaded image serves the blocks that its load dominates, and no others.
// TEXTURE 0 r32f 2d 2x1: 3 5
// TEXTURE 1 r32f 2d 2x1: 100 200
// BUFFER 2: 1 0
// EXPECT 2: 108 203
// CHECK-COUNT 1: OpLoad {{\S+}} %first
// CHECK-COUNT 2: OpLoad {{\S+}} %second
Texture2D<float> first : register(t0);
Texture2D<float> second : register(t1);
RWStructuredBuffer<float> data : register(u2);

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float sum = first[uint2(0, 0)];
    [branch] if (data[id] > 0)
        sum += first[uint2(1, 0)] + second[uint2(0, 0)];
    else
        sum += second[uint2(1, 0)];
    data[id] = sum;
}
