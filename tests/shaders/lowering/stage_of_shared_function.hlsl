// A function is checked for each entry point that reaches it.
// RUN: hlslc -T lib_6_3
void reject(float x)
{
    if (x < 0)
        discard; // error: only a pixel shader can discard
}

[shader("pixel")] float4 pixel(float x : X) : SV_Target
{
    reject(x);
    return x;
}

[shader("vertex")] float4 vertex(float x : X) : SV_Position
{
    reject(x);
    return x;
}
