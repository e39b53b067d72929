// RUN: hlslc -T cs_6_0 -D GIVEN=1
#define SAME(a) a + 1
#define SAME(a)  a + /* alike */ 1
#define CHANGED 1 // note: earlier definition
#define CHANGED 2 // warning: macro 'CHANGED' is redefined
#define GIVEN 2 // warning: macro 'GIVEN' is redefined
#ifdef SAME CHANGED // warning: extra tokens at the end of #ifdef
#endif
#warning take care // warning: take care
#pragma message("a " "note") // warning: a note
#pragma warning(disable : 3206)
#pragma nobody knows 'this

[numthreads(1, 1, 1)]
void main() {}
