template <int N> void next() { next<N + 1>(); } // error: templates nest deeper than the limit of 256

[numthreads(1, 1, 1)] void main() { next<0>(); }
