int falls(int x)
{
    if (x > 0)
        return 1;
} // warning: 'falls' can reach its end without returning a value

int breaks(int x)
{
    while (true) { if (x++ > 3) break; }
} // warning: 'breaks' can reach its end

int lacks_default(int x)
{
    switch (x) { case 0: return 1; }
} // warning: 'lacks_default' can reach its end

int branches(int x) { if (x > 1) return 1; else if (x > 0) return 2; else return 3; }
int endless(int x) { for (;;) { if (x++ > 3) return x; } }
int cases(int x) { switch (x) { case 0: default: return 1; } }
int once(int x) { do { return x; } while (x > 0); }

[numthreads(1, 1, 1)] void main() {}
