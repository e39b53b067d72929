// RUN[dead]: hlslc -T vs_6_0 -DIS_PIXEL=false
// RUN[live]: hlslc -T vs_6_0 -DIS_PIXEL=true
Texture2D<float4> image;
SamplerState plain;

float4 main(float2 at : AT) : SV_Position
{
    if (IS_PIXEL)
        return image.Sample(plain, at); // error[live]: derivatives
    return image.SampleLevel(plain, at, 0);
}
