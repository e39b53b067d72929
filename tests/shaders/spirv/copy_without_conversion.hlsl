// A struct that goes from one buffer to another with the same layout is never taken apart.
// BUFFER 0: float 1 2 3 4 5 6
// BUFFER 1: 0*6
// EXPECT 1: 1 2 3 4 5 6
// CHECK-NOT: OpCompositeExtract
// CHECK-NOT: OpCompositeConstruct
struct Inner { float values[4]; };
struct Outer { float first; Inner inner; float last; };

StructuredBuffer<Outer> source : register(t0);
RWStructuredBuffer<Outer> target : register(u1);

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    target[id] = source[id];
}
