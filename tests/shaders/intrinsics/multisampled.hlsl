// RUN: hlslc -T ps_6_7
// CHECK: OpImageFetch {{.*}} Sample %int_3
// CHECK: OpImageWrite {{.*}} Sample %uint_2
// CHECK: OpImageWrite {{.*}} Sample %uint_0
// CHECK-COUNT 1: OpImageTexelPointer {{.*}} %uint_1
// CHECK: OpImageQuerySamples
Texture2DMS<uint> source;
RWTexture2DMS<uint> target;

float2 main(uint2 at : AT) : SV_Target
{
    target.sample[2][at] = source.sample[3][at];
    target[at] = 5;
    InterlockedAdd(target.sample[1][at], 1);
    return source.GetSamplePosition(at.x);
}
