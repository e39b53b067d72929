// Constructs that glslang lacks still print, under their HLSL names.
// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
// CHECK(tree): Function Call: twice
// CHECK(tree): bitfieldExtract ( temp uint)
// CHECK(tree): Proceed ( temp bool)
// CHECK(tree): "two\012lines"
RWStructuredBuffer<uint> data;
struct Bits { uint low : 4; };
template <typename T> T twice(T value) { return value + value; }

[numthreads(1, 1, 1)] void main()
{
    Bits bits = {data[0]};
    RayQuery<RAY_FLAG_NONE> query;
    data[0] = twice(bits.low) + query.Proceed();
    printf("two\nlines");
}
