// A constant in inline SPIR-V belongs outside the function.
// BUFFER 0: uint 0
// EXPECT 0: uint 42
[[vk::ext_instruction(43)]] uint constant([[vk::ext_literal]] int value);
RWStructuredBuffer<uint> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    data[0] = constant(42);
}
