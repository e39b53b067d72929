// RUN: hlslc-glslang -D -V -S comp -e main --amb
// BUFFER 0: 0
// UNIFORM 1: 3
// TEXELS 2 r32f: 5
// EXPECT 0: 15
struct Material { float strength; Buffer<float> levels; };
RWStructuredBuffer<float> result;
Material material;

float shade(Material given) { return given.strength * given.levels[0]; }

[numthreads(1, 1, 1)] void main() { result[0] = shade(material); }
