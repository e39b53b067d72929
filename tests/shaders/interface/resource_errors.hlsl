// RUN: hlslc -T ps_6_0
struct Mixed { float strength; Texture2D picture; };
struct Data { float value; };

Mixed mixed; // error: mixes resources and data
[[vk::binding(1)]] float loose; // error: cannot have a binding of its own
[[vk::binding(-1)]] Texture2D below; // error: cannot be negative
[[vk::shader_record_ext]] Data record; // error: can be a shader record
[[vk::constant_id(0)]] const float2 pair = 1; // error: must be a scalar
[[vk::constant_id(1)]] const int lacking; // error: needs a default value
[[vk::counter_binding(1)]] Texture2D uncounted; // error: a structured buffer that has a counter
[[vk::image_format("rgba8ui")]] RWTexture2D<float4> mismatched; // error: needs texels of uint
[[vk::ext_builtin_input(24)]] static uint3 groups; // error: must be const

void main() {}
