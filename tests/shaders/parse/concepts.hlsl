// The idioms with which template libraries ask what a type can do.
// BUFFER 0: int 0*7
// EXPECT 0: int 1 0 1 0 1 7 21
RWStructuredBuffer<int> data : register(u0);

namespace lib {
template <typename T> struct make_void { using type = void; };
template <typename T> using void_t = typename make_void<T>::type;
template <bool B> struct truth { static const bool value = B; };
template <typename T> T declval();
template <typename T> static const bool is_int = std::is_same<T, int>::value;

template <typename T, typename = void> struct can_get : truth<false> {};
template <typename T> struct can_get<T, void_t<__decltype(declval<T>().get(declval<int>()))> > : truth<true> {};

template <bool B, typename T> struct Tagged {};
template <typename T> struct is_tagged_well : truth<false> {};
template <typename T> struct is_tagged_well<Tagged<is_int<T>, T> > : truth<true> {};
}

struct Source { void get(inout int x) { x = 1; } };
struct Special {};
template <> struct ::lib::can_get<Special> : truth<true> {};

template <uint Class, typename T>
using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, Class> >, T>;
template <typename T> struct class_of;
template <uint Class, typename T> struct class_of<Pointer<Class, T> > { static const uint value = Class; };

template <template <int> class Step, int N> struct Sum { static const int value = Step<N>::value + Sum<Step, N - 1>::value; };
template <template <int> class Step> struct Sum<Step, 0> { static const int value = 0; };
template <int N> struct Same { static const int value = N; };

[numthreads(1, 1, 1)] void main()
{
    data[0] = lib::can_get<Source>::value;
    data[1] = lib::can_get<float>::value;
    data[2] = lib::is_tagged_well<lib::Tagged<true, int> >::value;
    data[3] = lib::is_tagged_well<lib::Tagged<true, uint> >::value;
    data[4] = lib::can_get<Special>::value;
    data[5] = class_of<Pointer<7, float> >::value;
    data[6] = Sum<Same, 6>::value;
}
