// BUFFER 0: 3 4 0 1   0 1 0 2
// BUFFER 1: 0*32
// EXPECT 1: ~1e-4 0 0 3 5   0.6 0.8 0 4.242641   3 -4 0 4   0 -1 0 3   0.3 -0.953939 0 0   1 4 0 2
//   + 1 3 16 1   1 0 0 1
StructuredBuffer<float4> inputs : register(t0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    float3 a = inputs[0].xyz, up = inputs[1].xyz;
    results[0] = float4(cross(a, up), length(a));
    results[1] = float4(normalize(a), distance(a, up));
    results[2] = float4(reflect(a, up), dot(a, up));
    results[3] = float4(faceforward(up, a, up), determinant(float2x2(a.xy, up.xy)));
    results[4] = float4(refract(normalize(a) * float3(1, -1, 1), up, 0.5), 0);
    results[5] = dst(inputs[0], inputs[1]);
    results[6] = lit(a.x, a.y, 2);
    results[7] = lit(-a.x, a.y, 2);
}
