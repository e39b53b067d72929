/* Number, character and string literals: their values and their types. */
#include "base/character.h"
#include "sema/typing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *start, *next, *end;
    SourceLoc loc;
} Spelling;

enum { NOT_A_DIGIT = 99, EXPONENT_LIMIT = 1000000 };

static char peek(const Spelling *spelling, size_t ahead)
{
    return (char)(ahead < (size_t)(spelling->end - spelling->next) ? spelling->next[ahead] : 0);
}

static bool accept(Spelling *spelling, char letter)
{
    bool matches = lower_case(peek(spelling, 0)) == letter;
    spelling->next += matches;
    return matches;
}

static bool accept_text(Spelling *spelling, const char *text)
{
    size_t length = 0;
    for (; text[length]; length++) {
        if (lower_case(peek(spelling, length)) != text[length])
            return false;
    }
    spelling->next += length;
    return true;
}

static uint32_t digit_value(char character)
{
    if (is_digit(character))
        return (uint32_t)(character - '0');
    char lower = lower_case(character);
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : NOT_A_DIGIT;
}

static size_t skip_digits(Spelling *spelling, uint32_t radix)
{
    const char *first = spelling->next, *next = first;
    while (next < spelling->end && digit_value(*next) < radix)
        next++;
    spelling->next = next;
    return (size_t)(next - first);
}

static Expr *invalid_literal(Sema *sema, const Spelling *spelling, const char *problem)
{
    return sema_error(sema, spelling->loc, "the literal '%.*s' %s",
                      (int)(spelling->end - spelling->start), spelling->start, problem);
}

static bool has_literal_types(const Sema *sema)
{
    return sema->rules->follows_version && !sema_is_at_least(sema, 2029);
}

static Expr *literal(Sema *sema, SourceLoc loc, ScalarKind scalar, Scalar value)
{
    Expr *expr = expr_scalar(sema->arena, loc, type_scalar(sema->types, scalar), value);
    expr->flags = EXPR_IS_LITERAL;
    return expr;
}

/* Integers. */

Expr *sema_integer(Sema *sema, SourceLoc loc, ScalarKind scalar, uint64_t value)
{
    return expr_scalar(sema->arena, loc, type_scalar(sema->types, scalar),
                       scalar_from_bits(value, scalar));
}

typedef struct {
    uint64_t value;
    uint32_t radix, long_count;
    bool is_unsigned;
} Integer;

static ScalarKind integer_kind(const Sema *sema, Integer integer)
{
    bool may_be_unsigned = integer.is_unsigned || integer.radix != 10;
    if (has_literal_types(sema)) {
        /* Here one `l` means 32 bits. */
        if (integer.long_count == 2)
            return integer.is_unsigned ? SCALAR_UINT64 : SCALAR_INT64;
        if (integer.long_count || integer.is_unsigned)
            return may_be_unsigned ? SCALAR_UINT : SCALAR_INT;
        return SCALAR_LITERAL_INT;
    }
    if (!integer.long_count && integer.value <= UINT32_MAX) {
        if (!integer.is_unsigned &&
            (integer.value <= INT32_MAX || sema->rules->wraps_integer_literals))
            return SCALAR_INT;
        if (may_be_unsigned)
            return SCALAR_UINT;
    }
    return integer.is_unsigned || integer.value > INT64_MAX ? SCALAR_UINT64 : SCALAR_INT64;
}

static Expr *integer_literal(Sema *sema, Spelling *spelling, const char *digits, uint32_t radix)
{
    Integer integer = {.radix = radix == 10 && digits[0] == '0' ? 8 : radix};
    if (digits == spelling->next)
        return invalid_literal(sema, spelling, "has no digits");
    for (; digits < spelling->next; digits++) {
        uint32_t digit = digit_value(*digits);
        if (digit >= integer.radix)
            return invalid_literal(sema, spelling, "has a digit that is too large for its base");
        if (integer.value > UINT32_MAX && integer.value > (UINT64_MAX - digit) / integer.radix)
            return invalid_literal(sema, spelling, "is too large for any integer type");
        integer.value = integer.value * integer.radix + digit;
    }
    integer.is_unsigned = accept(spelling, 'u');
    while (integer.long_count < 2 && accept(spelling, 'l'))
        integer.long_count++;
    integer.is_unsigned = integer.is_unsigned || accept(spelling, 'u');
    ScalarKind kind = integer_kind(sema, integer);
    return literal(sema, spelling->loc, kind, scalar_from_bits(integer.value, kind));
}

/* Floats. */

typedef struct {
    const char *digits, *digits_end; /* With any point among them. */
    uint32_t radix;
    int64_t exponent; /* Of the last digit: a power of 10, or of 2 if the radix is 16. */
} Real;

/* Those that a double holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* `digits` over a power of ten, correctly rounded, by long division. */
static double exact_quotient(uint64_t digits, uint32_t exponent, bool is_single)
{
    enum { WANTED_BITS = DBL_MANT_DIG + 2, STEP = 64 - WANTED_BITS };
    double scale = 1.0 / (double)(1U << exponent);
    uint64_t divisor = (uint64_t)(int64_t)(powers_of_ten[exponent] * scale);
    uint64_t quotient = digits / divisor, rest = digits % divisor;
    for (; rest && !(quotient >> WANTED_BITS); scale /= 1 << STEP) {
        quotient = quotient << STEP | (rest << STEP) / divisor;
        rest = (rest << STEP) % divisor;
    }
    quotient |= rest != 0; /* It breaks a tie as the digits beyond would. */
    return (is_single ? (double)(float)quotient : (double)quotient) * scale;
}

/* Tools print tables with up to 17 digits, for which the C library is slow. */
static bool real_quick_value(Real real, bool is_single, double *value)
{
    uint64_t digits = 0;
    for (const char *digit = real.digits; digit < real.digits_end; digit++) {
        if (digits >= UINT64_MAX / 10)
            return false;
        digits = *digit == '.' ? digits : digits * 10 + (uint64_t)(*digit - '0');
    }
    for (; real.exponent > 0 && digits && digits < UINT64_MAX / 10; real.exponent--)
        digits *= 10;
    if (real.exponent > 0 || real.exponent <= -(int64_t)COUNT_OF(powers_of_ten))
        return false;
    *value = exact_quotient(digits, (uint32_t)-real.exponent, is_single);
    return true;
}

/* The C library gets digits and an exponent but no point, which is what locales change. */
static double real_value(Sema *sema, Real real, bool is_single)
{
    double value;
    if (real.radix == 10 && real_quick_value(real, is_single, &value))
        return value;
    Text text = {.arena = sema->arena};
    text_add(&text, real.radix == 16 ? "0x" : "");
    for (const char *digit = real.digits; digit < real.digits_end; digit++) {
        if (*digit != '.')
            text_add_char(&text, *digit);
    }
    text_add_char(&text, real.radix == 16 ? 'p' : 'e');
    text_add_char(&text, real.exponent < 0 ? '-' : '+');
    text_add_unsigned(&text, (uint64_t)llabs(real.exponent));
    return is_single ? strtof(text_string(&text), NULL) : strtod(text_string(&text), NULL);
}

static bool scan_exponent(Spelling *spelling, int64_t *exponent)
{
    bool is_negative = !accept(spelling, '+') && accept(spelling, '-');
    const char *digit = spelling->next;
    int64_t magnitude = 0;
    if (!skip_digits(spelling, 10))
        return false;
    for (; digit < spelling->next && magnitude < EXPONENT_LIMIT; digit++)
        magnitude = magnitude * 10 + digit_value(*digit);
    *exponent += is_negative ? -magnitude : magnitude;
    return true;
}

static ScalarKind scan_float_suffix(const Sema *sema, Spelling *spelling)
{
    if (accept(spelling, 'l')) {
        accept(spelling, 'f');
        return SCALAR_DOUBLE;
    }
    if (accept_text(spelling, "f64"))
        return SCALAR_DOUBLE;
    if (accept_text(spelling, "f32"))
        return SCALAR_FLOAT;
    if (accept_text(spelling, "f16") || accept_text(spelling, "hf") || accept(spelling, 'h')) {
        if (sema->compilation->options->enable_16bit_types)
            return SCALAR_FLOAT16;
        return sema_is_at_least(sema, 2029) ? SCALAR_HALF : SCALAR_FLOAT;
    }
    return accept(spelling, 'f') || !has_literal_types(sema) ? SCALAR_FLOAT : SCALAR_LITERAL_FLOAT;
}

static Expr *float_literal(Sema *sema, Spelling *spelling, const char *digits, uint32_t radix)
{
    Real real = {.digits = digits, .radix = radix};
    if (accept(spelling, '.'))
        real.exponent = -(int64_t)skip_digits(spelling, radix) * (radix == 16 ? 4 : 1);
    real.digits_end = spelling->next;

    bool is_infinite = accept_text(spelling, "#inf");
    if (accept(spelling, radix == 16 ? 'p' : 'e') ? !scan_exponent(spelling, &real.exponent)
                                                  : radix == 16)
        return invalid_literal(sema, spelling, "has no digits in its exponent");

    ScalarKind kind = scan_float_suffix(sema, spelling);
    bool is_single = scalar_info[kind].bits == 32;
    Scalar value = {.f = is_infinite ? (double)INFINITY : real_value(sema, real, is_single)};
    return literal(sema, spelling->loc, kind, scalar_convert(value, SCALAR_DOUBLE, kind));
}

static bool continues_as_float(const Spelling *spelling, uint32_t radix)
{
    char next = lower_case(peek(spelling, 0)), after = peek(spelling, 1);
    if (next == '.') /* `1.xxx` is a swizzled integer. */
        return radix != 2 && after != 'x' && after != 'r';
    return radix != 2 && next == (radix == 16 ? 'p' : 'e');
}

static uint32_t scan_radix(Spelling *spelling)
{
    char marker = (char)(peek(spelling, 0) == '0' ? lower_case(peek(spelling, 1)) : 0);
    if (marker != 'x' && marker != 'b')
        return 10;
    spelling->next += 2;
    return marker == 'x' ? 16 : 2;
}

/* A preprocessing number takes in the swizzles after it, as in `0.5f.xxx`. */
static Expr *scan_swizzles(Sema *sema, Spelling *spelling, Expr *number)
{
    while (!expr_is_error(number) && spelling->next < spelling->end) {
        if (!accept(spelling, '.'))
            return invalid_literal(sema, spelling, "has an invalid suffix");
        const char *first = spelling->next;
        while (peek(spelling, 0) && peek(spelling, 0) != '.')
            spelling->next++;
        if (first == spelling->next)
            return invalid_literal(sema, spelling, "has too many points");
        Name *name =
            names_intern(&sema->compilation->names, first, (size_t)(spelling->next - first));
        number = sema_swizzle(sema, spelling->loc, number, name);
    }
    return number;
}

/* Most numbers are decimal digits, perhaps with a point and an `f`. Null for any other. */
static Expr *plain_number(Sema *sema, SourceLoc loc, const char *text, uint32_t length)
{
    enum { MOST_DIGITS = 19, FLOAT_DIGITS = 7 }; /* What an integer and a float hold exactly. */
    bool has_suffix = text[length - 1] == 'f';
    uint32_t end = length - has_suffix, point = end;
    uint64_t digits = 0;
    if (end > MOST_DIGITS)
        return NULL;
    for (uint32_t i = 0; i < end; i++) {
        if (is_digit(text[i]))
            digits = digits * 10 + (uint32_t)(text[i] - '0');
        else if (text[i] == '.' && point == end)
            point = i;
        else
            return NULL;
    }
    bool is_literal = has_literal_types(sema) && !has_suffix;
    if (point == end) {
        if (has_suffix || (text[0] == '0' && end > 1) || digits > INT32_MAX)
            return NULL;
        return literal(sema, loc, is_literal ? SCALAR_LITERAL_INT : SCALAR_INT, (Scalar){digits});
    }
    double value = end <= FLOAT_DIGITS ? (double)digits / powers_of_ten[end - point - 1]
                                       : exact_quotient(digits, end - point - 1, !is_literal);
    return literal(sema, loc, is_literal ? SCALAR_LITERAL_FLOAT : SCALAR_FLOAT,
                   (Scalar){.f = is_literal ? value : (float)value});
}

Expr *sema_number(Sema *sema, SourceLoc loc, const char *text, uint32_t length)
{
    Expr *number = plain_number(sema, loc, text, length);
    if (number)
        return number;
    Spelling spelling = {text, text, text + length, loc};
    uint32_t radix = scan_radix(&spelling);
    const char *digits = spelling.next;
    skip_digits(&spelling, radix == 16 ? 16 : 10);
    number = continues_as_float(&spelling, radix) ? float_literal(sema, &spelling, digits, radix)
                                                  : integer_literal(sema, &spelling, digits, radix);
    return scan_swizzles(sema, &spelling, number);
}

/* Characters and strings. */

static uint8_t scan_escape(Spelling *spelling)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    uint32_t radix = accept(spelling, 'x') ? 16 : 8, value = 0;
    const char *first = spelling->next;
    while (digit_value(peek(spelling, 0)) < radix && (radix == 16 || spelling->next - first < 3))
        value = value * radix + digit_value(*spelling->next++);
    if (spelling->next > first || spelling->next == spelling->end)
        return (uint8_t)value;
    char character = *spelling->next++;
    const char *letter = memchr(letters, character, sizeof letters - 1);
    return (uint8_t)(letter ? meanings[letter - letters] : character);
}

static uint8_t scan_character(Spelling *spelling)
{
    return accept(spelling, '\\') ? scan_escape(spelling) : (uint8_t)*spelling->next++;
}

void sema_string_text(Text *text, const char *token, uint32_t length)
{
    Spelling spelling = {token, token + 1, token + length - 1, 0};
    while (spelling.next < spelling.end)
        text_add_char(text, (char)scan_character(&spelling));
}

Expr *sema_character(Sema *sema, SourceLoc loc, const char *text, uint32_t length)
{
    if (length < 3)
        return sema_error(sema, loc, "the character literal is empty");
    Spelling spelling = {text, text + 1, text + length - 1, loc};
    uint8_t value = scan_character(&spelling);
    if (spelling.next != spelling.end)
        return sema_error(sema, loc, "a character literal must hold exactly one character");
    return literal(sema, loc, SCALAR_UINT, (Scalar){.u = value});
}
