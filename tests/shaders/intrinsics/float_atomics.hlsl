// RUN[dxc]: hlslc -T cs_6_6
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// CHECK[glslang]: OpAtomicFAddEXT
RWStructuredBuffer<float> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    InterlockedAdd(data[0], 1.5); // error[dxc]: must be a 32-bit or 64-bit integer
}
