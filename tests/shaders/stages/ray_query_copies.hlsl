// A query that is returned or copied is still the one that was traced.
// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
// SCENE 0: 0 0 5  4 0 5  0 4 5
//   + 0 0 2  4 0 2  0 4 2
// BUFFER 1: -1*3
// EXPECT 1: 2 5 2
// CHECK-NOT: OpLoad {{%\w+}} %query
// CHECK-NOT(Od): OpLoad {{%\w+}} %query
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> distances : register(u1);

RayQuery<RAY_FLAG_NONE> trace(float start)
{
    RayDesc ray = {float3(1, 2, 0), start, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query = RayQuery<RAY_FLAG_NONE>();
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
    return query;
}

[numthreads(1, 1, 1)] void main()
{
    RayQuery<RAY_FLAG_NONE> near = trace(0);
    RayQuery<RAY_FLAG_NONE> far = trace(3);
    RayQuery<RAY_FLAG_NONE> alias = near;
    trace(1);
    alias.Proceed();
    far.Proceed();
    distances[0] = near.CommittedRayT();
    distances[1] = far.CommittedRayT();
    distances[2] = alias.CommittedRayT();
}
