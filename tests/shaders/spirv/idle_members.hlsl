// An unread member does not make the optimised module need its type's capability.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// UNIFORM 0: double 1 uint64 2 float 3 4 5 6
// UNIFORM 1: uint64 7 float 8 9
// BUFFER 2: 0 0
// EXPECT 2: 4 15
// CHECK-NOT: OpCapability Float64
// CHECK: OpCapability Int64
// CHECK(Od): OpCapability Float64
struct Wide { uint64_t count; float scale; };

cbuffer Frame : register(b0) {
    double time;
    uint64_t address;
    float unread, exposure;
};
ConstantBuffer<Wide> wide : register(b1);
RWStructuredBuffer<float> data : register(u2);

[numthreads(1, 1, 1)] void main()
{
    Wide copy = wide;
    data[0] = exposure;
    data[1] = copy.count + copy.scale;
}
