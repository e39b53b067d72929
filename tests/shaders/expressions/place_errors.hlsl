float uniform_value;
StructuredBuffer<float> readable;
float4 make() { return 0; }
void fill(out float value) { value = 0; }

[numthreads(1, 1, 1)] void main()
{
    const float fixed = uniform_value;
    float4 v = 0;
    float2x2 m = 0;
    uniform_value = 1; // error: 'uniform_value', which is a uniform: a global that changes must be 'static'
    fixed = 1;         // error: 'fixed', which is const
    readable[0] = 1;   // error: the contents of a 'StructuredBuffer<float>', which is read-only
    v.xx = 1;          // error: a swizzle that repeats a component
    make().x = 1;      // error: a temporary value
    v.x++ = 1;         // error: a temporary value
    fill(1);           // error: a constant
    v.xg;              // error: mixes 'xyzw' with 'rgba'
    v.xy.z;            // error: names a component that is not there
    v.xxxxx;           // error: more than four components
    m._m00_11;         // error: neither '_m00_m01' nor '_11_12'
    v[4];              // error: index 4 is out of bounds for 'float4'
    v.x[0];            // error: 'float' cannot be indexed
    v[readable];       // error: cannot convert from 'StructuredBuffer<float>' to 'uint'
}
