// RUN: hlslc -T ps_6_0
Texture2D picture;
SamplerState nearest;

float4 main(float2 at : TEXCOORD, int2 offset : OFFSET) : SV_Target
{
    return picture.Sample(nearest, at, offset); // error: offset must be a constant
}
