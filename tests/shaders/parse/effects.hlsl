// Effect syntax is read and ignored, and glslang's dialect takes some liberties.
// RUN: hlslc-glslang -D -V -S comp -e main -w
// UNIFORM 1: int 5
// BUFFER 0: int 0*3
// EXPECT 0: int 5 4 3
RWStructuredBuffer<int> data : register(u0) < string name = "data"; float2 range = {0, 1}; >;
layout(binding = 1) cbuffer Settings { int level; } settings;
SamplerState smooth : register(s2) { Filter = MIN_MAG_MIP_LINEAR; };
sampler old : register(s3) = sampler_state { Texture = <albedo>; };
BlendState additive { BlendEnable[0] = true; };
string title = "demo";
const int size = 4;

[numthreads(1)] void main()
{
    int list[size], x = 2;
    data[0] = settings.level;
    data[1] = list.Length;
    {
        int x = x + 1;
        data[2] = x;
    }
}

technique11 Main { pass First { SetComputeShader(CompileShader(cs_5_0, main())); } }
