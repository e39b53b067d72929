// Stages in one module read the same built-ins under different rules.
// RUN: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
// CHECK: OpCapability Geometry
struct Payload { uint primitive; };
struct Hit { float2 weights; };

uint lane() { return WaveGetLaneIndex(); }

[shader("closesthit")] void hit(inout Payload payload, Hit attributes)
{
    payload.primitive = PrimitiveIndex() + lane();
}

[shader("vertex")] float4 place(uint view : SV_ViewID) : SV_Position
{
    return view;
}

[shader("pixel")] float4 shade(uint primitive : SV_PrimitiveID, uint view : SV_ViewID) : SV_Target
{
    return primitive + view + lane();
}
