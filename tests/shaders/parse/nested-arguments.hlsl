// Forty levels of `Same<...>::type` take no more than their share of the work.
// BUFFER 0: int 0
// EXPECT 0: int 8
RWStructuredBuffer<int> data : register(u0);

template <typename T> struct Same { using type = T; };
#define TWO(T) Same<Same<T>::type>::type
#define TEN(T) TWO(TWO(TWO(TWO(TWO(T)))))

[numthreads(1, 1, 1)] void main() { data[0] = sizeof(TEN(TEN(TEN(TEN(float2))))); }
