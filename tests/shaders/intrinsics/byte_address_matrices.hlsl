// RUN[columns]: hlslc -T cs_6_0
// RUN[columns]: hlslc -T cs_6_0 -Zpr
// RUN[rows]: hlslc -T cs_6_0 -fspv-use-legacy-buffer-matrix-order
// BUFFER 0: 1 2 3 4 5 6 0*6
// EXPECT[columns] 0: 1 2 3 4 5 6   1 3 5   1 3 5
// EXPECT[rows] 0: 1 2 3 4 5 6   1 2 3   1 2 3
RWByteAddressBuffer data : register(u0);

struct Holder { row_major float2x3 transform; };

[numthreads(1, 1, 1)] void main()
{
    data.Store(24, data.Load<float2x3>(0)[0]);
    data.Store(36, data.Load<Holder>(0).transform[0]);
}
