// The triangle covers the top half until y is inverted, and its w is 2.
// RUN[dxc]: hlslc -T vs_6_0 -E vertex -fvk-invert-y
// RUN[dxc]: hlslc -T ps_6_0 -E pixel -fvk-use-dx-position-w
// RUN[glslang]: hlslc-glslang -D -V -S vert -e vertex --invert-y
// RUN[glslang]: hlslc-glslang -D -V -S frag -e pixel --hlsl-dx-position-w
// DRAW: triangles 3
// PIXEL 3 1: 0 0 0 0
// PIXEL 3 6: 3.5 6.5 0 2
float4 vertex(uint id : SV_VertexID) : SV_Position
{
    return 2 * float4(id == 1 ? 9 : -1, id == 2 ? -9 : 0, 0, 1);
}

float4 pixel(float4 position : SV_Position) : SV_Target { return position; }
