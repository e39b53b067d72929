// error*: than the limit of 1000000
template <int N> struct Tree { Tree<N - 1> left, right; };
template <> struct Tree<0> { float leaf; };

[numthreads(1, 1, 1)] void main() { Tree<24> tree; }
