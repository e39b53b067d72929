// RUN: hlslc -T cs_6_0 --strip-names
// RUN: hlslc-glslang -D -V -S comp -e main -g0
// BUFFER 0: 1
// EXPECT 0: 2
// CHECK-NOT: OpName
// CHECK-NOT: OpMemberName
// CHECK-NOT: OpSource
struct Item { float value; };
RWStructuredBuffer<Item> items : register(u0);

[numthreads(1, 1, 1)] void main()
{
    items[0].value *= 2;
}
