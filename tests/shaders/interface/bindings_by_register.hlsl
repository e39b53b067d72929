// RUN[whole]: hlslc -T ps_6_0 -fvk-bind-register t1 0 5 2 -fvk-bind-register t1 3 6 4
// RUN[partial]: hlslc -T ps_6_0 -fvk-bind-register t1 0 5 2
// CHECK[whole]: %near DescriptorSet 2
// CHECK[whole]: %near Binding 5
// CHECK[whole]: %far DescriptorSet 4
// CHECK[whole]: %far Binding 6
Texture2D near : register(t1);
Texture2D far : register(t1, space3); // error[partial]: 'far' needs one for its register

float4 main() : SV_Target { return near[uint2(0, 0)] + far[uint2(0, 0)]; }
