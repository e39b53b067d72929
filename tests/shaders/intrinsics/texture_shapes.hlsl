// TEXTURE 0 r32f 1darray 2x2: 1 2 3 4
// TEXTURE 1 r32f 3d 1x1x2: 5 6
// TEXTURE 2 r32f cube 1x1: 10 11 12 13 14 15
// TEXTURE 3 r32f 2darray 4x2x3/2: 0*30
// TEXELS 4 r32f: 7 8 9
// SAMPLER 5: nearest
// BUFFER 6: 0*16
// EXPECT 6: 3 4 6 13   2 1 3 2   1 1 2 3   8 9 1 1
Texture1DArray<float> lines : register(t0);
Texture3D<float> volume : register(t1);
TextureCube<float> cube : register(t2);
Texture2DArray<float> layers : register(t3);
Buffer<float> texels : register(t4);
SamplerState nearest : register(s5);
RWStructuredBuffer<float4> results : register(u6);

[numthreads(1, 1, 1)] void main()
{
    results[0] = float4(lines.SampleLevel(nearest, float2(0.25, 1), 0), lines.Load(int3(1, 1, 0)),
                        volume[uint3(0, 0, 1)], cube.SampleLevel(nearest, float3(0, -1, 0), 0));
    layers.GetDimensions(1, results[1].x, results[1].y, results[1].z, results[1].w);
    volume.GetDimensions(results[2].x, results[2].y, results[2].z);
    uint count, width, height;
    texels.GetDimensions(count);
    cube.GetDimensions(width, height);
    results[2].w = count;
    results[3] = float4(texels[1], texels.Load(2), width, height);
}
