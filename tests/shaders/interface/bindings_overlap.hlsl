// RUN[dxc]: hlslc -T ps_6_0
// RUN[apart]: hlslc -T ps_6_0 -fvk-t-shift 8 0
// RUN[glslang]: hlslc-glslang -D -V -S frag -e main
cbuffer Scene : register(b0) { float4 tint; };
// warning[dxc]+2: 'Scene' and 'picture' are both at set 0, binding 0; -fvk-t-shift separates them
// warning[glslang]+1: --shift-texture-binding separates them
Texture2D picture : register(t0);
Texture2D unused : register(t0);

// A texture and a sampler can share a combined descriptor, and one register can have two views.
Texture2D combined : register(t1);
SamplerState filter : register(s1);
Texture2D<float4> colors : register(t2);
Texture2D<uint4> numbers : register(t2);

float4 main() : SV_Target
{
    uint2 corner = 0;
    return tint + picture[corner] + combined.Sample(filter, 0) + colors[corner] + numbers[corner];
}
