// The IR's text form, before and after optimisation.
RWStructuredBuffer<float> data : register(u0);

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float x = data[0];
    for (uint i = 0; i < id; i++)
        x = x < 1 ? x * 2 : x - 1;
    data[0] = x;
}
