// Skinning with four bones a vertex.
cbuffer Model : register(b0)
{
    float4x4 view_projection;
    float4x4 bones[64];
};

struct Input {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    uint4 indices : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
};

struct Output {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

Output main(Input input)
{
    float4 position = 0;
    float3 normal = 0;
    [unroll] for (int i = 0; i < 4; i++) {
        float4x4 bone = bones[input.indices[i]];
        position += mul(bone, float4(input.position, 1)) * input.weights[i];
        normal += mul(bone, float4(input.normal, 0)).xyz * input.weights[i];
    }
    Output output;
    output.position = mul(view_projection, position);
    output.normal = normalize(normal);
    output.uv = input.uv;
    return output;
}
