// A resource converts to one whose element differs only in `unorm` or in minimum precision.
// IMAGE 0 rgba8 2d 1x1: byte 255 0 0 0
// BUFFER 1: float 0 5
// EXPECT 1: float 6 5
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> image : register(u0);
RWStructuredBuffer<min16float> data : register(u1);

void add_red(RWTexture2D<float4> source, RWStructuredBuffer<float> target)
{
    target[0] = source[uint2(0, 0)].r + target[1];
}

[numthreads(1, 1, 1)] void main()
{
    add_red(image, data);
}
