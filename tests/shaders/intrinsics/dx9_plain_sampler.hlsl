// RUN: hlslc -T ps_6_0 -E modern
// RUN[dxc]: hlslc -T ps_6_0 -E legacy
// RUN[glslang]: hlslc-glslang -D -V -S frag -e legacy
SamplerState plain : register(s0);

float4 legacy(float3 at : AT) : SV_Target
{
    return texCUBE(plain, at); // error[dxc]: is from Direct3D 9
    // error[glslang]-1: needs a sampler that has its own texture
}

float4 modern(float4 colour : COLOUR) : SV_Target { return colour; }
