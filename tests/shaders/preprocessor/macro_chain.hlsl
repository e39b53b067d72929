#define INNER(x) (x + missing)
#define OUTER(x) INNER(x) * 2

[numthreads(1, 1, 1)]
void main()
{
    int value = OUTER(1); // error: missing
}
