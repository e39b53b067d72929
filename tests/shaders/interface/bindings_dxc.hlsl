// RUN[plain]: hlslc -T ps_6_0 -fspv-preserve-bindings
// RUN[shifted]: hlslc -T ps_6_0 -fspv-preserve-bindings -fvk-t-shift 10 0 -fvk-t-shift 20 1 -fvk-s-shift 30 0 -fvk-auto-shift-bindings
// CHECK[plain]: %automatic Binding 1
// CHECK[plain]: %second Binding 2
// CHECK[plain]: %spaced DescriptorSet 1
// CHECK[plain]: %spaced Binding 2
// CHECK[plain]: %explicit_one Binding 0
// CHECK[plain]: %pair_picture Binding 3
// CHECK[plain]: %pair_filters Binding 4
// CHECK[plain]: %inside Binding 6
// CHECK[plain]: %Block Binding 7
// CHECK[shifted]: %automatic Binding 10
// CHECK[shifted]: %second Binding 12
// CHECK[shifted]: %spaced Binding 22
// CHECK[shifted]: %explicit_one Binding 0
struct Pair { Texture2D picture; SamplerState filters[2]; };

Texture2D automatic;
Texture2D second : register(t2);
Texture2D spaced : register(t2, space1);
[[vk::binding(0)]] Texture2D explicit_one : register(t9);
Pair pair;
cbuffer Block { float4 tint; Texture2D inside; };

float4 main() : SV_Target { return tint; }
