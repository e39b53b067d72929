/* Tokens, macros and conditions: sources beside the text or the error that they give. */
#include "base/text.h"
#include "unit/compile.h"

#include <string.h>

typedef struct {
    const char *source, *expected;
} Case;

static void check_texts(hlslc_dialect dialect, const Case *cases, size_t count)
{
    hlslc_options *options = preprocess_options(dialect);
    for (size_t i = 0; i < count; i++) {
        hlslc_result *result = compile_text(options, cases[i].source);
        assert_preprocessed(result, cases[i].expected);
        assert_string_equal(messages_of(result), "");
        hlslc_result_destroy(result);
    }
    hlslc_options_destroy(options);
}

static void check_error(const char *source, const char *expected)
{
    hlslc_options *options = preprocess_options(HLSLC_DIALECT_DXC);
    hlslc_result *result = compile_text(options, source);
    assert_failed_with(result, expected);
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
}

TEST(comments_and_splices)
{
    static const Case cases[] = {
        {"", ""},
        {"a/**/b /*/ c */ d // e", "a b d"},
        {"a // b \\\n c \\ \r\n d\ne", "a e"},
        {"\"// a\" '\"' \"\\\"/*\" b", "\"// a\" '\"' \"\\\"/*\" b"},
        {"na\\\nm\\\r\n\\\ne +\\\n= 1\\\n.5 __LINE__", "name += 1.5 6"},
        {"/\\\n* a *\\\n/ b /\\\n/ c", "b"},
        {"\"a \\\n b\\\nc\"", "\"a bc\""},
        {"#def\\\nine F\\\n(x) [x]\nF(1)", "[1]"},
        {"#define A 1 /* a\n b */ 2\nA", "1 2"},
        {"#define A 1 // #\n#define B \"/*\"\nA B", "1 \"/*\""},
        {"/* a */ # /* b */ define A 1\nA # define", "1 # define"},
        {"#define A 1\rA\r__LINE__", "1 3"},
        {"a // b\rc\r\r__LINE__\n", "a c 4"},
        {"#define A \\\r\r\n1\r\r\nA __LINE__", "1 3"},
        {"a\f\v\xC2\xA0z\x1A", "a z"},
        {"#define gr\xC3\xB6n 1\ngr\xC3\xB6n gr", "1 gr"},
        {"#define a_name_of_16_bytes_or_more 1\na_name_of_16_bytes_or_more "
         "a_name_of_16_bytes_or_morf",
         "1 a_name_of_16_bytes_or_morf"},
    };
    check_texts(HLSLC_DIALECT_DXC, cases, COUNT_OF(cases));
}

TEST(where_numbers_end)
{
    static const Case cases[] = {
        {"#define xx A\n1.xx 1.0.xx 1..xx 1.f.xx", "1.A 1.0.A 1..A 1.f.A"},
        {"#define x A\n1e+x 0x1e+x 0x1p+x", "1e+x 0x1e +A 0x1p+x"},
        {"#define INF A\n1.#INF", "1.#INF"},
        {"#define F(a) 1##a\nF(u)", "1u"},
    };
    check_texts(HLSLC_DIALECT_DXC, cases, COUNT_OF(cases));
}

TEST(rescanning)
{
    static const Case cases[] = {
        {"#define A A B\n#define B A\nA B", "A A A B"},
        {"#define F(x) x F\nF(1)(2)", "1 F(2)"},
        {"#define F(x) [x]\n#define G F\nG (1) G; F\n\n(2) F", "[1] F; [2] F"},
        {"#define F(x) x\nF(F)(1) F(F(F(2)))", "F(1) 2"},
        {"#define F(x) x\n#define A F(A\nA)", "A"},
        {"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2*9*G"},
        {"#define E\n#define D(m) m E\n#define X(a) a\n#define F() 1\nD(F)() X(D(F)())", "F () 1"},
        {"#define C ,\n#define G(a, b) b a\n#define F(x) G(x)\nF(1 C 2)", "2 1"},
        {"#define F(a, b) b\nF((1, 2), (3, 4)) F(,)", "(3, 4)"},
        {"#define F(a) a\nF(1\n#if 0\n2\n#else\n3\n#endif\n)", "1 3"},
        {"#define F(a) a\nF(1\n#undef F\n) F(2)", "1 F(2)"},
        {"#define __spirv__ 1\n#undef __llvm__\n#define P(a) __##a\n__spirv__ __llvm__ P(hlslc__)",
         "1 __llvm__ 1"},
        {"#define A (x) x\nA", "(x) x"},
        {"#define E\n#define P +\n+P P= -E- x/E/y", "+ + + = - - x/ /y"},
    };
    check_texts(HLSLC_DIALECT_DXC, cases, COUNT_OF(cases));
}

TEST(operators_and_variable_arguments)
{
    static const Case cases[] = {
        {"#define S(x) #x\nS() S( a  +\nb ) S(\"\\n\" '\"')",
         "\"\" \"a + b\" \"\\\"\\\\n\\\" '\\\"'\""},
        {"#define S(x) #x\n#define T(x) S(x)\n#define A 1\nS(A) T(A)", "\"A\" \"1\""},
        {"#define P(a, b, c) a##b##c\nP(1,2,3) P(,2,3) P(1,,3) P(1,2,) P(,,3) [P(,,)]",
         "123 23 13 12 3 []"},
        {"#define P(a, b) x a##b\nP(,y) P(1 2, 3 4) P(<<, =)", "x y x 1 23 4 x <<="},
        {"#define P(a, b) a##b\n#define A 1\n#define AB 2\nP(A, B) P(A,)", "2 1"},
        {"#define J a##b # c\nJ", "ab # c"},
        {"#define F(a, ...) a:__VA_ARGS__:#__VA_ARGS__\nF(1) F(1, 2, 3)",
         "1: :\"\" 1:2, 3:\"2, 3\""},
        {"#define F(a, rest...) g(a, ##rest)\nF(1) F(1,2)", "g(1) g(1,2)"},
        {"#define E\n#define F(a, ...) f(a __VA_OPT__(, (x)) __VA_ARGS__)\nF(1) F(1, E) F(1, 2)",
         "f(1) f(1) f(1, (x) 2)"},
        {"#define F(...) [a ## __VA_OPT__(b c) ## d __VA_OPT__( e) ## f]\nF() F(1)",
         "[ad f] [ab cd ef]"},
        {"#define F(x) x x\nF(__COUNTER__) __COUNTER__", "0 0 1"},
        {"#define L __LINE__\n\nL __FILE__\n#line 40 \"a\\\\b\"\nL __FILE__\n# 7\nL",
         "3 \"main.hlsl\" 40 \"a\\\\b\" 7"},
        {"#define P(x) _Pragma(#x)\na P(one \"two\") b\n#pragma  three(4)",
         "a #pragma one \"two\" b #pragma three(4)"},
    };
    check_texts(HLSLC_DIALECT_DXC, cases, COUNT_OF(cases));
}

TEST(inactive_text)
{
    static const Case cases[] = {
        {"#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 0\nc\n#elif 1\nd\n#elif 1/0\n#else\ne\n#endif",
         "d"},
        {"#if 0\n/*\n#endif\n*/ don't \"\n#bad\n#error\n#else\na\n#endif", "a"},
        {"#if 0\nx #endif\ny \\\n#endif\n// \\\n#endif\n\"/*\"\n /**/ # endif\na", "a"},
        {"#if 0\nx /*\n*/ #endif\n#endif\na", "a"},
        {"#define A\n#ifdef A\na\n#endif\n#undef A\n#ifndef A\nb\n#endif\n#", "a b"},
    };
    check_texts(HLSLC_DIALECT_DXC, cases, COUNT_OF(cases));
}

static void conditions_follow_c(void **state)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && 7 - 2 - 1 == 4 && -7 / 2 == -3 && -7 % 2 == -1",
        "(1 | 2 ^ 3 & 5) == 3 && 1 << 2 + 1 == 8 && ~0 == -1 && !0 == +1",
        "-1 < 0 && -1 > 0u && -8 >> 1 == -4 && -8u >> 63 == 1 && 2 <= 2 && !(2 >= 3)",
        "0x10 == 16 && 010 == 8 && 0b11 == 3 && 1ull << 40 > 1L && 18446744073709551615 > 0",
        "'a' == 97 && '\\n' == 10 && '\\x41' == 65 && '\\0' == 0 && '\\'' == 39",
        "(1 || 1 / 0) && !(0 && 1 % 0) && (1 ? 2 : 1 / 0) == 2 && (0 ? 1 : 0 ? 2 : 3) == 3",
        "(1 ? -1 : 0u) > 0 && (-9223372036854775807 - 1) / -1 < 0 && 1 << 64 == 0",
        "defined A && defined(A) && !defined B && B == 0 && A == 2 && F(A) == 3 && HAS_A",
        "__has_feature(hlsl_vk_buffer_pointer) && !__has_extension(A) && !__has_builtin(A)",
        "true && !false && !__has_include(\"none.hlsli\") && defined(__has_include)",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        const char *source = arena_format(*state,
                                          "#define A 2\n#define F(x) x + 1\n"
                                          "#define HAS_A defined(A)\n"
                                          "#if %s\nyes\n#endif\n#if !(%s)\nno\n#endif",
                                          truths[i], truths[i]);
        check_texts(HLSLC_DIALECT_DXC, &(Case){source, "yes"}, 1);
    }
}

TEST(dialects)
{
    static const char source[] = "#define P(a, b) a##b\n#define A x\n#define V(a, ...) a\n"
                                 "P(A, 1) V({1, 2}) __spirv__ VULKAN GL_COMPUTE_SHADER\n"
                                 "__HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_TARGET_MAJOR";
    check_texts(HLSLC_DIALECT_DXC, &(Case){source, "A1 {1 1 VULKAN GL_COMPUTE_SHADER 2021 5 6"}, 1);
    check_texts(HLSLC_DIALECT_GLSLANG,
                &(Case){source, "x1 {1, 2} __spirv__ 100 1 __HLSL_VERSION __SHADER_TARGET_STAGE "
                                "__SHADER_TARGET_MAJOR"},
                1);
}

TEST(an_option_defines_one_macro)
{
    hlslc_options *options = preprocess_options(HLSLC_DIALECT_DXC);
    hlslc_options_define(options, "F(x)", "[x]");
    hlslc_options_define(options, "A", "1\n#define B 2");
    hlslc_options_define(options, "C", "3\\");
    hlslc_options_define(options, "D", "4");
    hlslc_options_define(options, "__spirv__", NULL);
    hlslc_result *result = compile_text(options, "F(A) B C D __spirv__");
    assert_preprocessed(result, "[1] B 3 4 __spirv__");
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
}

TEST(printed_text_keeps_lines)
{
    hlslc_options *options = preprocess_options(HLSLC_DIALECT_DXC);
    hlslc_result *result = compile_text(options, "#define E\na\n\n  E b\n#line 50\nc");
    assert_string_equal(hlslc_result_text(result, HLSLC_TEXT_PREPROCESSED),
                        "#line 2 \"main.hlsl\"\na\n\n    b\n#line 50 \"main.hlsl\"\nc\n");
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
}

TEST(errors)
{
    static const Case cases[] = {
        {"a /* b", "1:3: error: unterminated comment"},
        {"#if 1\n", "1:2: error: #if without #endif"},
        {"#if 0\n", "1:2: error: #if without #endif"},
        {"#endif", "#endif without #if"},
        {"#if 1\n#else\n#elif 1\n#endif", "3:2: error: #elif after #else"},
        {"#if\n#endif", "expected a value"},
        {"#if 1 2\n#endif", "1:7: error: expected an operator"},
        {"#if (1\n#endif", "expected ')'"},
        {"#if 1 / 0\n#endif", "1:7: error: division by zero"},
        {"#if 1.5\n#endif", "not an integer"},
        {"#if 99999999999999999999\n#endif", "too large"},
        {"#if 'ab'\n#endif", "not one character"},
        {"#if defined(1)\n#endif", "expected a macro's name"},
        {"#ifdef\n#endif", "expected a macro's name"},
        {"#define defined", "cannot be a macro's name"},
        {"#define F(a, a)", "1:14: error: the macro already has"},
        {"#define F(a,)", "expected the name"},
        {"#define F(..., a)", "expected ')'"},
        {"#define F(a) #b", "'#' is not followed"},
        {"#define A a ##", "either end"},
        {"#define F(a) a\nF(1, 2)", "2:1: error: macro 'F' takes 1 argument, not 2"},
        {"#define F(a, b, ...) a\nF(1)", "takes at least 2 arguments, not 1"},
        {"#define F(a) a\nF(1", "have no ')'"},
        {"#define F(a) a\nF(\n#include \"a\"\n)", "among a macro's arguments"},
        {"#define P(a, b) a##b\nP(/, /)", "makes '//', which is not one token"},
        {"#include a", "expected \"FILE\" or <FILE>"},
        {"#line x", "#line needs a decimal number"},
        {"#line 9 \"b\"\n#error it's  \"over\"", "b:9:2: error: it's  \"over\""},
        {"#defin A", "unknown directive '#defin'"},
        {"_Pragma(1)", "takes one string"},
        {"#pragma pack_matrix(diagonal)", "takes (row_major) or (column_major)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_error(cases[i].source, cases[i].expected);
}

static const char *repeated(Arena *arena, const char *start, const char *part, unsigned count,
                            const char *end)
{
    Text text = {.arena = arena};
    text_add(&text, start);
    while (count--)
        text_add(&text, part);
    text_add(&text, end);
    return text_string(&text);
}

static void limits_are_named(void **state)
{
    Arena *arena = *state;
    check_error(repeated(arena, "#if ", "(", 100000, ""), "nesting is deeper than the limit");
    check_error(repeated(arena, "#if ", "!", 100000, ""), "nesting is deeper than the limit");
    check_error(repeated(arena, "#define F(x) x\n", "F(", 300, repeated(arena, "", ")", 300, "")),
                "nesting is deeper than the limit");
    check_error(repeated(arena, "", "a", 70000, ""), "limit of 65535 bytes");
    check_error(repeated(arena, "\"", "a", 70000, "\""), "limit of 65535 bytes");
    check_error(repeated(arena, "#define P(x) x##x\n#define D(x) P(x)\n", "D(", 20,
                         repeated(arena, "a", ")", 20, "")),
                "limit of 65535 bytes");
    check_error(repeated(arena, "#define D(x) x x x x x x x x\n", "D(", 20,
                         repeated(arena, "a", ")", 20, "")),
                "macros expand to more than the limit");
    check_error("#include \"main.hlsl\"", "includes nest deeper than the limit of 200");

    Text parameters = {.arena = arena};
    text_add(&parameters, "#define F(");
    for (unsigned i = 0; i < 300; i++)
        text_format(&parameters, "p%u,", i);
    check_error(text_string(&parameters), "limit of 256 parameters");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_splices),
        cmocka_unit_test(where_numbers_end),
        cmocka_unit_test(rescanning),
        cmocka_unit_test(operators_and_variable_arguments),
        cmocka_unit_test(inactive_text),
        ARENA_TEST(conditions_follow_c),
        cmocka_unit_test(dialects),
        cmocka_unit_test(an_option_defines_one_macro),
        cmocka_unit_test(printed_text_keeps_lines),
        cmocka_unit_test(errors),
        ARENA_TEST(limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
