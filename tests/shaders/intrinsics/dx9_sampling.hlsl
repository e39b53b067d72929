// RUN[glslang]: hlslc-glslang -D -V -S comp -e main --hlsl-dx9-compatible
// COMBINED 0 rgba32f 2d 2x1/2: 1 0 0 0   2 0 0 0   9 0 0 0
// BUFFER 1: 0*4
// EXPECT 1: 2 9 1 9
sampler2D image : register(s0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    results[0] = float4(tex2D(image, float2(0.75, 0)).x, tex2Dlod(image, float4(0, 0, 0, 1)).x,
                        tex2Dproj(image, float4(1, 0, 0, 4)).x,
                        tex2Dgrad(image, 0.25, float2(1, 0), float2(1, 0)).x);
}
