// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
// NEEDS: VK_KHR_ray_query
// SCENE 0: float 0 0 5  4 0 5  0 4 5    0 0 3  4 0 3  0 4 3
// BUFFER 1: 0*16
// EXPECT 1: 1 3 1 7   0.25 0.5 1 0.5   0 _ _ _   _ _ _ _
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    RayDesc ray = {float3(1 + 10 * id, 2, 0), 0.5, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
    query.Proceed();
    results[2 * id].x = query.CommittedStatus();
    if (query.CommittedStatus() != COMMITTED_TRIANGLE_HIT)
        return;
    results[2 * id].yzw =
        float3(query.CommittedRayT(), query.CommittedPrimitiveIndex(), query.CommittedInstanceID());
    results[2 * id + 1] = float4(query.CommittedTriangleBarycentrics(),
                                 query.CommittedObjectToWorld3x4()[2][2], query.RayTMin());
}
