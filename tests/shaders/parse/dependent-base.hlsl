// A name in a template does not look into a base that a parameter decides, if it has another meaning.
// BUFFER 0: int 0*3
// EXPECT 0: int 1 2 7
RWStructuredBuffer<int> data : register(u0);

int which() { return 1; }
template <typename T> struct Base { int which() { return 2; } };
template <typename T> struct Derived : Base<T> {
    int outside() { return which(); }
    int inside() { return this.which(); }
};
static const int fixed = 1;
_Static_assert(std::is_same<__decltype(fixed), const int>::value, "");

[numthreads(1, 1, 1)] void main()
{
    Derived<int> derived;
    data[0] = derived.outside();
    data[1] = derived.inside();
    int (seven) = 7;
    data[2] = seven;
}
