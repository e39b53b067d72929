// glslang's dialect prefers a change of scalar type to a splat, and a splat to a truncation.
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 0 0 0
// EXPECT 0: int 2 1 2
RWStructuredBuffer<int> data : register(u0);

int cast_or_splat(float2 value) { return 1; }
int cast_or_splat(int value) { return 2; }
int splat_or_cut(float3 a, float3 b) { return 1; }
int splat_or_cut(float a, float b) { return 2; }
int nearest(float value) { return 1; }
int nearest(int value) { return 2; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = cast_or_splat(1.0);
    data[1] = splat_or_cut(float3(1, 2, 3), 1.0);
    data[2] = nearest(1u);
}
