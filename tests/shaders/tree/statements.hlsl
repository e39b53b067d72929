// RUN: hlslc-glslang -D -V -S frag -e main
static float2 start = float2(1, 2), other;
static const int steps[2] = {3, 4};

float unused(float x) { return -x; }

float4 main(float4 color : COLOR, int mode : MODE) : SV_Target
{
    [unroll] for (int i = 0; i < steps[mode]; ++i)
        color.xy += start * color.w;
    switch (mode) {
    case 1:
        discard;
    default:
        color = mode > 2 ? color : color.x;
        break;
    }
    [branch] if (color.x == 0)
        return 1e-7;
    else if (any(color != 1))
        do color /= 2; while (color.y > 1);
    return color;
}
