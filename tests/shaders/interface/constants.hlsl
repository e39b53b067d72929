// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// SPEC 3: int 7
// PUSH: 0 0 0 0 10 20 30
// BUFFER 0: 0*3
// EXPECT 0: 7 1.5 20
[[vk::constant_id(3)]] const int given = 1;
[[vk::constant_id(4)]] const float left_alone = 1.5;
struct Push { float4 first; float3 second; };
[[vk::push_constant]] ConstantBuffer<Push> push;
RWStructuredBuffer<float> result : register(u0);

[numthreads(1, 1, 1)] void main()
{
    result[0] = given;
    result[1] = left_alone;
    result[2] = push.second.y;
}
