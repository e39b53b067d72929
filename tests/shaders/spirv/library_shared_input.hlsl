// One variable cannot be Flat for the pixel shader and not for the vertex shader.
// RUN: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
[noinline] uint lane() { return WaveGetLaneIndex(); }

[shader("vertex")] float4 place() : SV_Position { return lane(); }

[shader("pixel")] float4 shade() : SV_Target { return lane(); } // error: cannot both read SubgroupLocalInvocationId
