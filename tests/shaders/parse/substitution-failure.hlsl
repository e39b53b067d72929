// A template whose signature or specialisation cannot be formed is left out without an error.
// BUFFER 0: int 0*8
// EXPECT 0: int 1 2 1 0 10 20 4 8
RWStructuredBuffer<int> data : register(u0);

template <bool B, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { using type = T; };
template <bool B, typename T = void> using enable_if_t = typename enable_if<B, T>::type;
template <typename A, typename B> struct is_same { static const bool value = false; };
template <typename A> struct is_same<A, A> { static const bool value = true; };

template <typename T> typename enable_if<is_same<T, int>::value, int>::type pick(T x) { return 1; }
template <typename T> enable_if_t<!is_same<T, int>::value, int> pick(T x) { return 2; }

template <typename T> struct make_void { typedef void type; };
template <typename T, typename = void> struct has_unit { static const bool value = false; };
template <typename T> struct has_unit<T, typename make_void<typename T::Unit>::type> { static const bool value = true; };
struct Length { typedef float Unit; };

template <int N, enable_if_t<N < 4, int> = 0> int size() { return 10; }
template <int N, enable_if_t<(N >= 4), int> = 0> int size() { return 20; }

template <typename T, typename = void> struct Width { static const int value = 4; };
template <typename T> struct Width<T, enable_if_t<(sizeof(T) > 4)> > { static const int value = sizeof(T); };

_Static_assert(std::is_same<__decltype(1u + 1), uint>::value && !std::is_same<int, uint>::value, "");

[numthreads(1, 1, 1)] void main()
{
    data[0] = pick(1);
    data[1] = pick(1.5);
    data[2] = has_unit<Length>::value;
    data[3] = has_unit<int>::value;
    data[4] = size<3>();
    data[5] = size<4>();
    data[6] = Width<float>::value;
    data[7] = Width<float2>::value;
}
