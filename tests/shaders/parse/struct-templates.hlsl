// Struct, alias and variable templates, their specialisations, and members defined outside.
// BUFFER 0: int 3 0*17
// EXPECT 0: int 3 120 0 1 2 3 4 5 6 7 9 30 8 42 14 33 3 6
RWStructuredBuffer<int> data : register(u0);

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename A, typename B = int> struct Pick { static const int value = 0; };
template <typename A> struct Pick<A, A> { static const int value = 1; };
template <typename A, int N> struct Pick<vector<A, N>, bool> { static const int value = 2; };
template <int N> struct Pick<vector<float, N>, bool> { static const int value = 3; };
template <typename A, int N> struct Pick<A[N], int> { static const int value = N; };
template <typename A> struct Pick<const A, uint> { static const int value = 5; };

template <typename T> struct Box {
    T content;
    static const int offset;
    T twice();
    template <typename U> U plus(U other);
    template <int N> T times() { return content * N; }
    T unused() { return content.nothing; }
    struct Inner { T value; T get() { return value; } };
    Box grown() { Box result = {content + 5}; return result; }
};
template <typename T> T Box<T>::twice() { return content * 2; }
template <typename T> template <typename U> U Box<T>::plus(U other) { return content + other; }
template <typename T> const int Box<T>::offset = 9;
template <> uint Box<uint>::twice() { return 42; }

template <typename T> struct Crate : Box<T> { T all() { return this.twice() + this.template times<2>() + 2; } };
template <typename T> T open(Box<T> box) { return box.content; }

template <typename T> static const int weight = 11;
template <> const int weight<float> = 22;

template <template <typename> class Holder, typename T> Holder<T> wrap(T x) { Holder<T> h = {x}; return h; }
template <template <typename> class Holder, typename T> T unwrap(Holder<T> h) { return h.twice(); }

[numthreads(1, 1, 1)] void main()
{
    data[1] = Factorial<5>::value;
    data[2] = Pick<float>::value;
    data[3] = Pick<int>::value;
    data[4] = Pick<int2, bool>::value;
    data[5] = Pick<float2, bool>::value;
    data[6] = Pick<float[4]>::value;
    data[7] = Pick<const float, uint>::value;
    Box<int> box = {data[0]};
    data[8] = box.twice();
    data[9] = box.plus(4);
    data[10] = Box<int>::offset;
    data[11] = box.times<10>();
    Box<Box<int>>::Inner inner = {box};
    data[12] = inner.get().grown().content;
    Box<uint> special = {1};
    data[13] = special.twice();
    Crate<int> crate = {data[0]};
    data[14] = crate.all() + open(crate) - 3;
    data[15] = weight<int> + weight<float>;
    data[16] = wrap<Box>(data[0]).content;
    data[17] = unwrap(box);
}
