// Swizzles and partial stores cancel, and what is left is one shuffle.
// BUFFER 0: float 1 2 3 4 5 6 7 8
// EXPECT 0: float 4 6 2 5
// CHECK-COUNT 1: OpVectorShuffle
// CHECK-NOT: OpCompositeExtract
// CHECK-NOT: OpCompositeConstruct
RWStructuredBuffer<float4> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    float4 mixed = data[0].wzyx;
    float4 other = data[1];
    mixed.y = other.yx.x;
    mixed.w = other.x;
    data[0] = float4(mixed.xy, mixed.z, mixed.w);
}
