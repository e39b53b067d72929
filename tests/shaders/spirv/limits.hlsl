// What passes one of SPIR-V's universal limits is refused by name.
// RUN[members]: hlslc -T cs_6_0 -DMEMBERS
// RUN[cases]: hlslc -T cs_6_0
// error[members]*: SPIR-V has a limit of 16383 members in a struct
// error[cases]*: SPIR-V has a limit of 16383 cases in a switch
#define X4(f, n) f(n##0) f(n##1) f(n##2) f(n##3)
#define X16(f, n) X4(f, n##0) X4(f, n##1) X4(f, n##2) X4(f, n##3)
#define X64(f, n) X16(f, n##0) X16(f, n##1) X16(f, n##2) X16(f, n##3)
#define X256(f, n) X64(f, n##0) X64(f, n##1) X64(f, n##2) X64(f, n##3)
#define X1024(f, n) X256(f, n##0) X256(f, n##1) X256(f, n##2) X256(f, n##3)
#define X4096(f, n) X1024(f, n##0) X1024(f, n##1) X1024(f, n##2) X1024(f, n##3)
#define X16384(f) X4096(f, 1) X4096(f, 2) X4096(f, 3) X4096(f, 4)
#define MEMBER(n) uint m##n;
#define CASE(n) case n:

#ifdef MEMBERS
struct Item { uint value; X16384(MEMBER) };
#else
struct Item { uint value; };
#endif
RWStructuredBuffer<Item> items;

[numthreads(1, 1, 1)] void main()
{
    switch (items[0].value) {
    X16384(CASE)
        items[0].value = 1;
    }
}
