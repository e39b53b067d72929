// RUN[declared]: hlslc -T vs_6_0
// RUN[sorted]: hlslc -T vs_6_0 -fvk-stage-io-order=alpha
// RUN[packed]: hlslc -T vs_6_0 -pack-optimized
// CHECK[declared]: %out_var_WEIGHT Location 0
// CHECK[declared]: %out_var_TURN Location 1
// CHECK[declared]: %out_var_PAIR3 Location 4
// CHECK[declared]: %out_var_PAIR4 Flat
// CHECK[declared]: %out_var_PAIR4 Location 5
// CHECK[sorted]: %out_var_WEIGHT Location 5
// CHECK[sorted]: %out_var_TURN Location 2
// CHECK[sorted]: %out_var_PAIR3 Location 0
// CHECK[packed]: %out_var_PAIR3 Location 0
// CHECK[packed]: %out_var_PAIR3 Component 1
// CHECK[packed]: %out_var_PAIR4 Component 3
struct Pair { float2 left; uint right; };
struct Output
{
    float4 position : SV_Position;
    float weight : WEIGHT;
    float3x4 turn : TURN;
    Pair pair : PAIR3;
};

Output main() { return (Output)1; }
