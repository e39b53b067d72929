// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)] void main()
{
    RayQuery<RAY_FLAG_NONE> first, second;
    first.TraceRayInline(scene, RAY_FLAG_NONE, 1, (RayDesc)0);
    second.TraceRayInline(scene, RAY_FLAG_NONE, 2, (RayDesc)0);
    if (results[0])
        second = first; // error: Vulkan cannot copy a ray query
    results[1] = second.Proceed();
}
