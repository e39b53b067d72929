// RUN[relaxed]: hlslc -T cs_6_0
// RUN[gl]: hlslc -T cs_6_0 -fvk-use-gl-layout
// RUN[dx]: hlslc -T cs_6_0 -fvk-use-dx-layout
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
// BUFFER 1: 0*2
// EXPECT[relaxed] 1: 9 12
// EXPECT[gl] 1: 16 20
// EXPECT[dx] 1: 7 10
// EXPECT[glslang] 1: 13 16
struct Particle { float mass; float3 position; float2 extent; };
StructuredBuffer<Particle> particles : register(t0);
RWStructuredBuffer<float> result : register(u1);

[numthreads(1, 1, 1)] void main()
{
    result[0] = particles[1].position.x;
    result[1] = particles[1].extent.x;
}
