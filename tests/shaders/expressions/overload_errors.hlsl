struct Light { float3 colour; };
void shade(float3 normal) {}                  // note: 'shade(float3)': argument 1 cannot convert from 'float2' to 'float3'
void shade(Light light, float gain = 1) {}    // note: 'shade(Light, float)': argument 1 cannot convert from 'float2' to 'Light'
void shade(float a, float b, float c) {}      // note: it takes 3 arguments, not 1
void widen(out float2 a) { a = 0; }           // note: argument 1 cannot convert back from 'float2' to 'float3'
void tie(float2 a) {}                         // note: 'tie(float2)': it fits as well as another
void tie(float3 a) {}                         // note: 'tie(float3)': it fits as well as another

[numthreads(1, 1, 1)] void main()
{
    float3 three = 0;
    shade(three.xy); // error: no matching function for call to 'shade(float2)'
    widen(three);    // error: no matching function for call to 'widen(float3)'
    tie(three.x);    // error: call to 'tie(float)' is ambiguous
}
