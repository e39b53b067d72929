#define SCALE 2
#define MIX(a, b) (a * SCALE + b)
#pragma pack_matrix(row_major)
#ifndef BIAS
#define BIAS __COUNTER__
#endif
cbuffer Block { float3x4 transform; };
template <typename T> T grow(T x) { return MIX(x, BIAS); }
float2 narrow(float4 v) { return v; }
namespace space { static const float k = 3; }
float4 main(float4 p : P) : SV_Target { return grow(narrow(p).x) + transform[1] * space::k; }
