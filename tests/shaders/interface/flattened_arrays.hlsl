// RUN: hlslc -T ps_6_0 -fspv-preserve-bindings -fspv-flatten-resource-arrays -fvk-auto-shift-bindings -fvk-t-shift 10 0
// CHECK: %layers_0_ Binding 10
// CHECK: %layers_1_ Binding 11
// CHECK: %material_maps Binding 0
// CHECK: %material_filtering Binding 2
// CHECK: %after Binding 12
struct Material { Texture2D maps[2]; SamplerState filtering; };
Texture2D layers[2];
Material material;
Texture2D after;

void main() {}
