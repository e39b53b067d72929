// RUN: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
// CHECK: OpEntryPoint ClosestHit{{\w+}} %{{\w+}} "hit"
// CHECK: OpEntryPoint Fragment %{{\w+}} "paint"
// CHECK: OpEntryPoint GLCompute %{{\w+}} "count"
// CHECK: LocalSize 4 2 1
// CHECK: OpVariable %{{\w+}} IncomingRayPayload
struct Payload { float2 where; };
RWStructuredBuffer<uint> total;

[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at)
{
    payload.where = at.barycentrics;
}

[shader("pixel")] float4 paint(uint sample_id : SV_SampleIndex) : SV_Target { return sample_id; }

[shader("compute"), numthreads(4, 2, 1)] void count(uint id : SV_GroupIndex) { total[id] = id; }
