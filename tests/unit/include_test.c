/* Finding and decoding files, on the disk and through a callback. */
#include "base/compilation.h"
#include "pp/preprocess.h"
#include "unit/compile.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static hlslc_result *preprocess_file(const char *path)
{
    hlslc_options *options = preprocess_options(HLSLC_DIALECT_DXC);
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, "first");
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, "./second/");
    hlslc_result *result = hlslc_compile(options, path, NULL, 0);
    hlslc_options_destroy(options);
    return result;
}

static void check_file(const char *path, const char *expected)
{
    hlslc_result *result = preprocess_file(path);
    assert_preprocessed(result, expected);
    hlslc_result_destroy(result);
}

static void check_failure(const char *source, const char *message)
{
    write_text("main.hlsl", source);
    hlslc_result *result = preprocess_file("main.hlsl");
    assert_failed_with(result, message);
    hlslc_result_destroy(result);
}

TEST(search_order)
{
    write_text("src/main.hlsl", "#include \"lib\\inner.h\"\n#include <a.h>\n"
                                "#define NAME(x) <x.h>\n#include NAME(c)\n"
                                "#define QUOTED \"a.h\"\n#include QUOTED\n"
                                "#if __has_include(<c.h>)\nhas\n#endif");
    write_text("src/lib/inner.h", "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"");
    write_text("src/lib/a.h", "beside");
    write_text("src/a.h", "a_outer");
    write_text("src/b.h", "outer");
    write_text("first/a.h", "first");
    write_text("first/b.h", "b_first");
    write_text("second/a.h", "a_second");
    write_text("second/c.h", "__FILE__");
    check_file("src/main.hlsl", "beside outer \"second/c.h\" first \"second/c.h\" a_outer has");
}

TEST(once_means_one_file_by_any_path)
{
    write_text("lib/once.h", "#pragma once\nonce");
    assert_int_equal(symlink("lib", "link"), 0);
    write_text("main.hlsl", "#include \"lib/once.h\"\n#include \"lib/../lib/once.h\"\n"
                            "#include \"link/once.h\"");
    hlslc_result *result = preprocess_file("main.hlsl");
    assert_preprocessed(result, "once");
    assert_string_equal(hlslc_result_dependency(result, 0), "main.hlsl");
    assert_string_equal(hlslc_result_dependency(result, 1), "lib/once.h");
    assert_null(hlslc_result_dependency(result, 2));
    hlslc_result_destroy(result);
}

TEST(only_a_true_guard_hides_a_file)
{
    static const char *const cases[][2] = {
        {"#ifndef G\n#define G\na\n#endif", "a a"},
        {"#if !defined(G)\n#define G\na\n#endif", "a a"},
        {"b\n#ifndef G\n#define G\na\n#endif", "b a b b a"},
        {"#ifndef G\n#define G\na\n#endif\nb", "a b b a b"},
        {"#ifndef G\n#define G\na\n#else\nb\n#endif", "a b a"},
        {"#ifndef G\n#define G\na\n#endif\n#if 1\nb\n#endif", "a b b a b"},
        {"#if !defined(G) || 1\n#define G\na\n#endif", "a a a"},
        {"#ifndef G\n#define G\na\n#endif\n#undef G", "a a a"},
    };
    write_text("main.hlsl", "#include \"a.h\"\n#include \"a.h\"\n#undef G\n#include \"a.h\"");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.h", cases[i][0]);
        check_file("main.hlsl", cases[i][1]);
    }
}

TEST(a_guarded_file_is_entered_once)
{
    write_text("a.h", "// About.\n#ifndef G\n#define G\n#if 1\na\n#endif\n#endif // G\n");
    write_text("main.hlsl", "#include \"a.h\"\n#include \"a.h\"\n#include \"a.h\"");
    Arena arena = {0};
    Compilation compilation;
    compilation_init(&compilation, &arena, &(Options){0});
    preprocessor_finish(
        preprocessor_start(&compilation, &(MainFile){.path = "main.hlsl"}, PURPOSE_COMPILE));
    unsigned entries = 0;
    VEC_EACH (i, compilation.sources.spans)
        entries += !strcmp(compilation.sources.spans.items[i].path, "a.h");
    assert_int_equal(entries, 1);
    arena_release(&arena);
}

TEST(encodings)
{
    static const char little[] = "\xFF\xFE\"\0\xE9\0\x3D\xD8\x00\xDE\x00\xD8\"\0\r\0\n\0b\0";
    static const char big[] = "\xFE\xFF\0a\0 \x51\x49";
    static const char raw[] = "\xEF\xBB\xBF// \xA9\0\xFF\r\na /* \0 */\0b";
    write_bytes("main.hlsl", little, sizeof little - 1);
    check_file("main.hlsl", "\"\xC3\xA9\xF0\x9F\x98\x80\xEF\xBF\xBD\" b");
    write_bytes("main.hlsl", big, sizeof big - 1);
    check_file("main.hlsl", "a \xE5\x85\x89");
    write_bytes("main.hlsl", raw, sizeof raw - 1);
    check_file("main.hlsl", "a b");
}

TEST(wrong_case_resolves_if_one_file_matches)
{
    write_text("first/Lib/Common.h", "found");
    write_text("main.hlsl", "#include \"lib/COMMON.h\"");
    hlslc_result *result = preprocess_file("main.hlsl");
    assert_preprocessed(result, "found");
    assert_contains(messages_of(result), "letter case from the file 'first/Lib/Common.h'");
    hlslc_result_destroy(result);

    write_text("first/Lib/common.h", "other");
    check_failure("#include \"lib/COMMON.h\"", "cannot find the included file 'lib/COMMON.h'");
}

TEST(errors_show_the_include_chain)
{
    write_text("a.h", "\n#include \"b.h\"");
    write_text("b.h", "#if 1");
    check_failure("#include \"a.h\"\n#endif", "In file included from main.hlsl:1:\n"
                                              "In file included from a.h:2:\n"
                                              "b.h:1:2: error: #if without #endif");
    write_text("folder/file", "");
    check_failure("#include \"folder\"", "cannot find the included file 'folder'");
    write_text("huge.h", "");
    assert_int_equal(truncate("huge.h", 1L << 30), 0);
    check_failure("#include \"huge.h\"", "larger than the limit of 256 MiB");
}

enum { LOG_SIZE = 256 };

static hlslc_file_status serve(void *log, const char *path, const char **bytes, size_t *size)
{
    size_t used = strlen(log);
    (void)snprintf((char *)log + used, LOG_SIZE - used, "%s;", path);
    if (!strcmp(path, "locked.h"))
        return HLSLC_FILE_UNREADABLE;
    if (strcmp(path, "inc/a.h") != 0)
        return HLSLC_FILE_ABSENT;
    *bytes = "a past the end";
    *size = 1;
    return HLSLC_FILE_FOUND;
}

TEST(a_callback_is_asked_once_for_each_tidy_path)
{
    char log[LOG_SIZE] = "";
    hlslc_options *options = compute_options(HLSLC_DIALECT_DXC, NULL);
    hlslc_options_set_text(options, HLSLC_OPTION_INCLUDE_FOLDER, "inc");
    hlslc_options_set_include_callback(options, serve, log);
    hlslc_result *result = compile_text(options, "#include \"a.h\"\n#include \"x/.././/a.h\"\n"
                                                 "#include \"locked.h\"");
    assert_failed_with(result, "3:10: error: cannot read 'locked.h'");
    assert_string_equal(log, "a.h;inc/a.h;locked.h;");
    hlslc_result_destroy(result);
    hlslc_options_destroy(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(search_order),
        FOLDER_TEST(once_means_one_file_by_any_path),
        FOLDER_TEST(only_a_true_guard_hides_a_file),
        FOLDER_TEST(a_guarded_file_is_entered_once),
        FOLDER_TEST(encodings),
        FOLDER_TEST(wrong_case_resolves_if_one_file_matches),
        FOLDER_TEST(errors_show_the_include_chain),
        cmocka_unit_test(a_callback_is_asked_once_for_each_tidy_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
