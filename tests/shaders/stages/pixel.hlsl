// Position, derivatives, sampling and discard in a pixel shader.
// RUN[dxc]: hlslc -T vs_6_0 -E fullscreen
// RUN[dxc]: hlslc -T ps_6_0
// RUN[glslang]: hlslc-glslang -D -V -S vert -e fullscreen
// RUN[glslang]: hlslc-glslang -D -V -S frag -e main
// TEXTURE 0 r32f 2d 2x2: 10 20 30 40
// SAMPLER 1:
// PIXEL 0 0: 0.5 1.5 10 3
// PIXEL 6 1: 6.5 4.5 20 3
// PIXEL 7 7: 7.5 22.5 40 3
// ROW 4: ........
#include "fullscreen.hlsli"

Texture2D<float> picture : register(t0);
SamplerState nearest : register(s1);

float4 main(float4 position : SV_Position) : SV_Target
{
    float y = position.y * 3;
    float4 colour = float4(position.x, y, picture.Sample(nearest, position.xy / 8), ddy(y));
    if (uint(position.y) == 4)
        discard;
    return colour;
}
