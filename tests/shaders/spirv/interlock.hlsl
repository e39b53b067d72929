// The critical section is entered once, outside the loop that uses the view.
// RUN: hlslc -T ps_6_0
// CHECK: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK: OpBeginInvocationInterlockEXT
// CHECK: OpLoopMerge
// CHECK: OpEndInvocationInterlockEXT
// CHECK-COUNT 1: OpBeginInvocationInterlockEXT
RasterizerOrderedTexture2D<uint> layers;

void main(float4 position : SV_Position, uint count : COUNT)
{
    for (uint i = 0; i < count; i++)
        layers[uint2(position.xy)] += i;
}
