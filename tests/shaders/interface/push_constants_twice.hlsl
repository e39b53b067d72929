// RUN: hlslc -T ps_6_0
// RUN: hlslc-glslang -D -V -S frag -e main
struct Data { float value; };
[[vk::push_constant]] ConstantBuffer<Data> first;
[[vk::push_constant]] ConstantBuffer<Data> second; // error: only one block of push constants

float4 main() : SV_Target { return first.value + second.value; }
