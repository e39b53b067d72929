// Each error is reported once, and the parser carries on after it.
struct Pair {
    float a b; // error: expected ';' before 'b'
    float c;
};

float missing_semicolon()
{
    float x = 1 // error: expected ';' after '1'
    return x;
}

float broken(float x, ) { return x; } // error: expected a type before ')'
void reference(float &x) {} // error: HLSL has no references or pointers

[numthreads(1, 1, 1)] void main()
{
    float a = (1 + ; // error: expected an expression before ';'
    for (int i = 0; i < ; i++) { a++; } // error: expected an expression
    if (a > 1 { a = 2; } else { a = 3; } // error: expected ')' before '{'
    a = float; // error: expected a value, not the type 'float'
    float b(1); // error: initialize a variable with '='
    void inner() {} // error: a function cannot be defined inside another
    a = static_cast<float>(1); // error: HLSL has no 'static_cast'
    break; // error: 'break' is not in a loop or a switch
    continue; // error: 'continue' is not in a loop
    case 1:; // error: this label is not in a switch
    switch (1) { case 1: case 1: break; } // error: already has a case for 1
    switch (1) { default: default: break; } // error: already has a default
    return 1; // error: cannot return a value
}
} // error: this '}' closes nothing
