// The end of the input inside open brackets is one error.
namespace outer {
struct Open {
    void method() { // error: this '{' is never closed
