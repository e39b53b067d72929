// Rays along z at two triangles, one behind the other. The first ray hits the nearer, the second
// starts past it, the third misses, and the fourth rejects the nearer as a candidate.
// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
// SCENE 0: 0 0 5  4 0 5  0 4 5
//   + 0 0 2  4 0 2  0 4 2
// BUFFER 1: -1*20
// EXPECT 1: 2 1 7 0.25 0.5
//   + 5 0 7 0.25 0.5
//   + -1 -1 -1 -1 -1
//   + 5 0 7 0.25 0.5
struct Hit {
    float distance, primitive, instance, u, v;
};

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<Hit> hits : register(u1);

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    RayDesc ray = {float3(id == 2 ? 9 : 1, 2, 0), id == 1 ? 3 : 0, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, id == 3 ? RAY_FLAG_FORCE_NON_OPAQUE : RAY_FLAG_NONE, 0xFF, ray);
    while (query.Proceed()) {
        if (query.CandidatePrimitiveIndex() == 0)
            query.CommitNonOpaqueTriangleHit();
    }
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
        Hit hit = {query.CommittedRayT(), query.CommittedPrimitiveIndex(),
                   query.CommittedInstanceID(), query.CommittedTriangleBarycentrics()};
        hits[id] = hit;
    }
}
