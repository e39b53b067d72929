// RUN: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
// CHECK: BuiltIn LaunchId
// CHECK: OpTraceRayKHR
// CHECK: OpExecuteCallableKHR
// CHECK: OpReportIntersectionKHR
// CHECK: OpIgnoreIntersectionKHR
RaytracingAccelerationStructure scene : register(t0);

struct Payload { float3 colour; };
struct Attributes { float2 at; };

[shader("raygeneration")] void generate()
{
    RayDesc ray = {(float3)DispatchRaysIndex(), 0, float3(0, 0, 1), 100};
    Payload payload = {0, 0, 0};
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, payload);
    CallShader(0, payload);
}

[shader("intersection")] void intersect()
{
    Attributes attributes = {ObjectRayOrigin().xy};
    ReportHit(RayTCurrent(), 0, attributes);
}

[shader("anyhit")] void hit(inout Payload payload, Attributes attributes)
{
    payload.colour = mul(ObjectToWorld3x4(), float4(attributes.at, 0, 1));
    IgnoreHit();
}
