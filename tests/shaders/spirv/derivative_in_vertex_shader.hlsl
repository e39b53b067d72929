// RUN: hlslc -T vs_6_0
float4 main(float4 position : POSITION) : SV_Position
{
    return ddx(position); // error: needs derivatives
}
