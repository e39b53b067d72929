// Only what DXC also reports is reported.
void take(int count) {}

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    static const float named = 1.5;
    int lossy = 1.5;       // warning: loses its fraction in the implicit conversion to 'int' [-Wliteral-conversion]
    take(0.5f);            // warning: loses its fraction
    float2 pair = (1, 2);  // warning: write 'float2(...)' [-Wcomma-in-init]
    uint mask = 1 << id;   // warning: [-Wambig-lit-shift]
    int list[2] = {2.0, named};
    int past = list[2];    // warning: index 2 is out of bounds for 'int[2]' [-Warray-bounds]
    int cast = (int)1.5;
    int2 shifted = int2(lossy, 1.5) << int4(1, 2, 3, 4);
}
