#include "tint.hlsli"

float4 main() : SV_Target
{
#ifdef DARK
    return tint / 2;
#else
    return tint;
#endif
}
