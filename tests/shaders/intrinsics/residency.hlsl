// RUN: hlslc -T ps_6_0
// CHECK: OpCapability SparseResidency
// CHECK: OpImageSparseSampleImplicitLod {{.*}} ConstOffset|MinLod
// CHECK: OpImageSparseTexelsResident
// CHECK: OpImageSparseGather
// CHECK: OpImageSparseFetch
// CHECK: OpImageSparseRead
// CHECK: OpImageQueryLod
Texture2D<float4> image;
RWTexture2D<float4> storage;
SamplerState plain;

float4 main(float2 at : AT) : SV_Target
{
    uint status;
    float4 sum = image.Sample(plain, at, int2(1, 2), 3, status);
    if (CheckAccessFullyMapped(status))
        sum += image.Gather(plain, at, 0, status);
    sum += image.Load(int3(at, 0), 0, status);
    sum += storage.Load(at, status);
    return sum * image.CalculateLevelOfDetail(plain, at);
}
