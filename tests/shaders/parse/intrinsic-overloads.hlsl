// In DXC's dialect an intrinsic that fits a call wins it. In glslang's, the best fit does.
// RUN[dxc]: hlslc -T cs_6_0
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main -w
// BUFFER 0: int 3 0*4
// EXPECT[dxc] 0: int 3 4 4 5 77
// EXPECT[glslang] 0: int 3 77 4 5 77
RWStructuredBuffer<int> data : register(u0);

int max(int a, int b) { return 77; } // warning[dxc]: calls of 'max' go to the intrinsic
int max(int a, int b, int c) { return 5; }
namespace own { int min(int a, int b) { return 77; } }

[numthreads(1, 1, 1)] void main()
{
    data[1] = max(data[0], int(4));
    data[2] = max(uint(data[0]), 4u);
    data[3] = max(1, 2, 3);
    data[4] = own::min(1, 2);
}
