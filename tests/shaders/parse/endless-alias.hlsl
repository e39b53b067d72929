// error*: nesting is deeper than the limit of 256
template <typename T> using Self = Self<T>;

[numthreads(1, 1, 1)] void main() { Self<int> x; }
