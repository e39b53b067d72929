// Vulkan's arrays of descriptors have one dimension.
// BUFFER 0: 1
// BUFFER 0: 2
// BUFFER 0: 3
// BUFFER 0: 4
// BUFFER 0: 5
// BUFFER 0: 6
// BUFFER 1: 1 0
// EXPECT 1: 6 2
StructuredBuffer<float> grid[2][3] : register(t0, space0);
[[vk::binding(1)]] RWStructuredBuffer<float> data;

[numthreads(1, 1, 1)] void main()
{
    uint row = data[0];
    data[0] = grid[row][row + 1][0];
    data[1] = grid[0][1][0];
}
