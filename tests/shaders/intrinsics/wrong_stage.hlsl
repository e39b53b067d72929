// RUN: hlslc -T vs_6_5
Texture2D<float4> image;
SamplerComparisonState comparer;
static uint counter;

void never_called() { clip(-1); }

float4 main(float2 at : AT) : SV_Position
{
    float4 sum = 0;
    clip(at);                                    // error: 'clip' can be used only in pixel shaders
    GroupMemoryBarrierWithGroupSync();           // error: only in hull, compute, amplification and mesh shaders
    sum += HitKind();                            // error: only in any-hit and closest-hit shaders
    sum += WaveActiveSum(at.x);                  // error: needs Vulkan 1.1
    sum += image.GatherCmpBlue(comparer, at, 0); // error: compares only the red component
    InterlockedAdd(counter, 1);                  // error: needs a destination in groupshared memory
    return sum + GetRenderTargetSampleCount();   // error: has no equivalent in Vulkan
}
