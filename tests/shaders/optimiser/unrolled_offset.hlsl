// An offset that is constant only after inlining and unrolling, which -Od must then do too.
// RUN: hlslc -T ps_6_0
// CHECK-COUNT 2: ConstOffset
// CHECK-COUNT(Od) 2: ConstOffset
Texture2D picture;
SamplerState nearest;

float4 tap(float2 at, int2 offset)
{
    return picture.Sample(nearest, at, offset);
}

float4 main(float2 at : TEXCOORD) : SV_Target
{
    const int2 offsets[2] = {int2(1, 0), int2(0, -1)};
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; i++)
        sum += tap(at, offsets[i]);
    return sum;
}
