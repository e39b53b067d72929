Texture2D<float4> image;
Texture2D<uint> indices;
TextureCube cube;
SamplerState plain;
ByteAddressBuffer bytes;
groupshared float shared_float;
struct Pair { float first, second; };

void unused(Pair pair, float3 v, double d)
{
    image.SampleLevel(plain, v.xy); // error: no overload of 'SampleLevel' takes 2 arguments
    // note-1: float4 SampleLevel(SamplerState, float2 coordinate, float level[, int2 offset[, out uint status]])
    image.SampleLevl(plain, v.xy, 0); // error: did you mean 'SampleLevel'?
    image.SampleCmp(plain, v.xy, 0);  // error: argument 1 of 'SampleCmp' must be a SamplerComparisonState
    indices.Sample(plain, v.xy);      // error: needs shader model 6.7
    cube.Load(0);                     // error: has no method named 'Load'
    image.GetDimensions(v.x);         // error: takes 1 argument
    bytes.Store(0, 1);                // error: has no method named 'Store'
    bytes.Load<SamplerState>(0);      // error: needs plain data
    sin(pair);                        // error: must be a scalar, a vector or a matrix
    asuint(d);                        // error: must be a 32-bit number
    transpose(v);                     // error: must be a matrix
    sincos(v.x, 1, v.y);              // error: cannot assign
    InterlockedAdd(shared_float, 1);  // error: must be a 32-bit or 64-bit integer
}

[numthreads(1, 1, 1)] void main() {}
