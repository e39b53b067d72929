// Nothing here reads `unused`: not a loop that makes no trip, a dead loop, nor a dead component.
// BUFFER 0: float 2
// BUFFER 1: float 7
// EXPECT 0: float 6
// CHECK-NOT: %unused
// CHECK-NOT: OpLoopMerge
RWStructuredBuffer<float> data : register(u0);
RWStructuredBuffer<float> unused : register(u1);
static float never_read[4];

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float2 pair = float2(data[0], unused[0]) * 3;
    for (int i = 0; i < 0; i++)
        pair.x += unused[i];
    for (float waste = pair.x; waste < 100; waste *= 2)
        never_read[id] = unused[0];
    data[0] = pair.x;
}
