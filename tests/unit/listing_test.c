/* The grammar's tables, and the listings on words that the compiler would not write. */
#include "spirv/grammar.h"
#include "spirv/listing.h"
#include "unit/unit.h"

#include <string.h>

#define OP(op, ...) (uint32_t)(1 + COUNT_OF(((uint32_t[]){__VA_ARGS__}))) << 16 | (op), __VA_ARGS__
#define HEADER(bound) SPIRV_MAGIC, 0x10000, 0, bound, 0

static const char *list(Arena *arena, const uint32_t *words, uint32_t count)
{
    Text text = {.arena = arena};
    spirv_list_standard(&text, words, count);
    return text_string(&text);
}

TEST(every_entry_of_the_grammar_is_found_by_its_value)
{
    for (SpirvKind kind = KIND_OP; kind < KIND_COUNT; kind++) {
        const GrammarEntry *entries = &grammar_entries[grammar_kinds[kind].first];
        for (uint32_t i = 0; i < grammar_kinds[kind].count; i++)
            assert_ptr_equal(grammar_find(kind, entries[i].value), &entries[i]);
        assert_null(grammar_find(kind, UINT32_MAX));
    }
    assert_string_equal(spirv_enumerant_name(KIND_OP, SpvOpTraceRayKHR), "OpTraceRayKHR");
}

static void numbers_keep_every_bit(void **state)
{
    const uint32_t words[] = {HEADER(7),
                              OP(SpvOpTypeFloat, 1, 32),
                              OP(SpvOpConstant, 1, 2, 0x7FC00001),
                              OP(SpvOpConstant, 1, 3, 0x00000001),
                              OP(SpvOpConstant, 1, 4, 0x3DCCCCCD),
                              OP(SpvOpTypeInt, 5, 64, 1),
                              OP(SpvOpConstant, 5, 6, 0, 0x80000000)};
    const char *text = list(*state, words, COUNT_OF(words));
    assert_contains(text, "OpConstant %float 0x1.800002p+128\n");
    assert_contains(text, "OpConstant %float 0x1.000000p-149\n");
    assert_contains(text, "OpConstant %float 0.100000001\n");
    assert_contains(text, "OpConstant %long -9223372036854775808\n");
}

static void unknown_instructions_are_shown_as_words(void **state)
{
    const uint32_t words[] = {HEADER(2), OP(0xFFF0, 1, 99), OP(SpvOpCapability, 0xFFF1)};
    const char *text = list(*state, words, COUNT_OF(words));
    assert_contains(text, "OpUnknown(65520, 3) 1 99\n");
    assert_contains(text, "OpUnknown(17, 2) 65521\n");
}

static void a_damaged_module_is_shown_as_far_as_it_decodes(void **state)
{
    const uint32_t whole[] = {HEADER(4),
                              OP(SpvOpCapability, SpvCapabilityShader),
                              OP(SpvOpName, 1, 'a'),
                              OP(SpvOpTypeInt, 1, 32, 0),
                              OP(SpvOpTypeVector, 2, 1, 3),
                              OP(SpvOpConstant, 1, 3, 7)};
    static const uint32_t damages[] = {0, 4, UINT32_MAX, 2 << 16 | SpvOpSwitch,
                                       4 << 16 | SpvOpExtInst};
    for (uint32_t i = SPIRV_HEADER_WORDS + 2; i < COUNT_OF(whole); i++) {
        assert_contains(list(*state, whole, i), "OpCapability Shader\n");
        for (size_t j = 0; j < COUNT_OF(damages); j++) {
            uint32_t words[COUNT_OF(whole)];
            memcpy(words, whole, sizeof whole);
            words[i] = damages[j];
            assert_contains(list(*state, words, COUNT_OF(words)), "OpCapability Shader\n");
            Text text = {.arena = *state};
            spirv_list_glslang(&text, words, COUNT_OF(words));
            assert_contains(text_string(&text), " Capability Shader\n");
        }
    }
    assert_string_equal(list(*state, whole + 1, COUNT_OF(whole) - 1), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_entry_of_the_grammar_is_found_by_its_value),
        ARENA_TEST(numbers_keep_every_bit),
        ARENA_TEST(unknown_instructions_are_shown_as_words),
        ARENA_TEST(a_damaged_module_is_shown_as_far_as_it_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
