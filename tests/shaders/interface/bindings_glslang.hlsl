// Only what is used gets an automatic binding, and each kind starts at its shift.
// RUN[kinds]: hlslc-glslang -D -V -S frag -e main --amb --stb 10 --sbb 20 --sib 30
// RUN[letters]: hlslc-glslang -D -V -S frag -e main --amb --hlsl-iomap --stb 10 --suavb 40
// CHECK[kinds](reflection): used: offset -1, type 8b5e, size 1, index -1, binding 11
// CHECK[kinds](reflection): target: offset -1, type 904d, size 1, index -1, binding 30
// CHECK[kinds](reflection): items: offset -1, type ffffffff, size 16, index 0, binding 20
// CHECK[letters](reflection): used: offset -1, type 8b5e, size 1, index -1, binding 11
// CHECK[letters](reflection): target: offset -1, type 904d, size 1, index -1, binding 40
// CHECK[letters](reflection): items: offset -1, type ffffffff, size 16, index 0, binding 12
Texture2D unused;
Texture2D only_in_dead_code;
Texture2D used;
Texture2D placed : register(t0);
StructuredBuffer<float4> items;
RWTexture2D<float4> target;

float4 main() : SV_Target
{
    if (false)
        return only_in_dead_code[uint2(0, 0)];
    return used[uint2(0, 0)] + items[0] + target[uint2(0, 0)];
}
