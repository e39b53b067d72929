// Methods, static members, bases, operators, enums and local structs.
// BUFFER 0: int 3 0*13
// EXPECT 0: int 3 7 4 103 3 9 -3 6 30 5 11 2 8 12
RWStructuredBuffer<int> data : register(u0);

interface Shape { int area(); };
class Base : Shape {
    int value;
    int area() { return value + later(); }
    int later(int unused : UNUSED = 0) : RESULT { return 4; }
    void grow();
    static int count;
};
void Base::grow() { this.value++; }
int Base::count = 8;

struct Derived : Base {
    int value;
    int area() { return Base::area() + value; }
};

struct Number {
    int n;
    Number operator+(Number other) { Number sum = {n + other.n}; return sum; }
    Number operator-() { Number negated = {-n}; return negated; }
    int operator[](int i) { return n * i; }
    int operator()(int a, int b) { return n * a * b; }
};

enum Colour { RED, GREEN = 4, BLUE, LAST = BLUE + 6 };
enum class Mode : uint { Off, On, Both = On + 1 };

[numthreads(1, 1, 1)] void main()
{
    Base base = {data[0]};
    data[1] = base.area();
    base.grow();
    data[2] = base.value;
    Derived derived = {data[0], 96};
    data[3] = derived.area();
    data[4] = derived.Base::value;
    Number three = {data[0]};
    data[5] = (three + three + three).n;
    data[6] = (-three).n;
    data[7] = three[2];
    data[8] = three(2, 5);
    data[9] = BLUE;
    data[10] = Colour::LAST;
    data[11] = (int)Mode::Both;
    data[12] = Base::count;
    const int scale = 4;
    struct Local { int x; int scaled() { return x * scale; } } local = {data[0]};
    data[13] = local.scaled();
}
