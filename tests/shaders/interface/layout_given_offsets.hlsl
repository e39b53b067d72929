// RUN: hlslc -T cs_6_0 -fvk-bind-globals 2 0
// UNIFORM 0: 0 1 2 3 4 5 6 7 8 9 10 11
// UNIFORM 2: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// PUSH: 0 1 2 3 4 5 6 7
// BUFFER 1: 0*7
// EXPECT 1: 9 2 12 8 0 5 6
cbuffer Packed : register(b0)
{
    float late : packoffset(c2.y);
    float2 early : packoffset(c0.z);
};

float follows_registers;
float4 third : register(c2);
float zeroth : register(c0);

struct Push { [[vk::offset(20)]] float placed; float next; };
[[vk::push_constant]] Push push;

RWStructuredBuffer<float> result : register(u1);

[numthreads(1, 1, 1)] void main()
{
    result[0] = late;
    result[1] = early.x;
    result[2] = follows_registers;
    result[3] = third.x;
    result[4] = zeroth;
    result[5] = push.placed;
    result[6] = push.next;
}
