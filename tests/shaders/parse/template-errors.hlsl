template <typename T> T inner(T x)
{
    return x.missing; // error: has no member named 'missing'
}
template <typename T> T outer(T x)
{
    return inner(x); // note: in 'inner<Empty>', instantiated here
}
template <typename T> T same(T a, T b) { return a; } // note: do not fit its parameters, or disagree
template <typename T> T make() { return 0; } // note: 'T' cannot be deduced
template <typename T, int N> struct Array {
    _Static_assert(N < 9, "too long"); // error: too long
};
template <typename T> struct Declared;
template <typename T> void suit(T x = float2(1, 2)) {}
template <typename... T> struct Many; // error: HLSL has no variadic templates
template <typename T> typename T::Unit unit(T x); // note: has no type named 'Unit'
struct Empty {};

[numthreads(1, 1, 1)] void main()
{
    Empty empty;
    outer(empty); // note: in 'outer<Empty>', instantiated here
    same(1u, 1.0f); // error: no matching function for call to 'same'
    make(); // error: no matching function for call to 'make'
    unit(empty); // error: no matching function for call to 'unit'
    suit<Empty>(); // error: does not suit this instance
    Array<int, 9> a; // note: in 'Array<int, 9>', instantiated here
    Array<int> b; // error: template argument 2 is missing
    Array<1, 1> c; // error: template argument 1 must be a type
    Array<int, 1, 2> d; // error: too many template arguments
    Declared<int> e; // error: incomplete type 'Declared<int>'
}
