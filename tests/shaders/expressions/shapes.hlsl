// Splats, truncations, reshaping and flat casts.
// BUFFER 0: float 1 2 3 4 0*13
// EXPECT 0: float 1 2 3 4 1 2 3 5 6 2 3 4 2 7 3 2 4
RWStructuredBuffer<float> data : register(u0);

struct Base { float a; };
struct Derived : Base { int2 b; };
struct Mixed { int first; float rest[2]; bool last; };

[numthreads(1, 1, 1)] void main()
{
    float4 v = {data[0], data[1], data[2], data[3]};
    float3 splat = v.x;
    data[4] = splat.z;
    float2 shorter = v; // warning: implicit truncation of vector type, from 'float4' to 'float2'
    data[5] = shorter.y;
    float2x2 square = v;
    data[6] = square[1][0];
    float3x3 large = {v, v + 4, 9};
    data[7] = ((float2x2)large)._22;
    data[8] = (v + v.wz).x + 1; // warning: implicit truncation

    Mixed mixed = (Mixed)v;
    data[9] = mixed.rest[0];
    Derived derived = {v.xyz};
    data[10] = derived.b.y;
    Base base = derived;
    data[11] = base.a + 3;
    data[12] = ((Mixed)(v.x + 1.5f)).first;
    float2 pairs[] = {v, 6, 7};
    data[13] = pairs[2].y;
    data[14] = ((float3)mixed).z;
    data[15] = float4(derived, 0).y;
    data[16] = ((float[4])square)[3];
}
