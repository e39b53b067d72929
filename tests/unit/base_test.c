/* The containers that every stage uses. */
#include "base/name.h"
#include "base/text.h"
#include "unit/unit.h"

static void arena_memory_is_zeroed_and_aligned(void **state)
{
    for (size_t size = 1; size < 4000000; size = size * 3 + 1) {
        unsigned char *bytes = arena_alloc(*state, size);
        assert_int_equal((uintptr_t)bytes % 8, 0);
        assert_null(memchr(bytes, 0xFF, size));
        assert_int_equal(bytes[0] | bytes[size - 1], 0);
        memset(bytes, 0xFF, size);
    }
}

static void recycled_memory_comes_back_zeroed(void **state)
{
    enum { BLOCK_SIZE = 1 << 20, PIECE_SIZE = 1000 };
    arena_recycle(*state, memset(arena_reserve(*state, BLOCK_SIZE), 0xFF, BLOCK_SIZE), BLOCK_SIZE);
    for (size_t i = 0; i < 2 * BLOCK_SIZE / PIECE_SIZE; i++) {
        void *piece = arena_alloc(*state, PIECE_SIZE);
        assert_null(memchr(piece, 0xFF, PIECE_SIZE));
        memset(piece, 0xFF, PIECE_SIZE);
    }
}

static void a_vector_keeps_its_items_as_it_grows(void **state)
{
    Words words = {0};
    for (uint32_t i = 0; i < 10000; i++)
        VEC_PUSH(*state, words, i * 3);
    VEC_EACH (i, words)
        assert_int_equal(words.items[i], i * 3);
    assert_int_equal(VEC_POP(words), 29997);
    assert_int_equal(words.count, 9999);
}

static void a_map_replaces_and_a_set_accumulates(void **state)
{
    static char values[1000];
    Map map = {0};
    assert_null(map_get(&map, 0));
    for (uint64_t i = 0; i < sizeof values; i++)
        map_put(*state, &map, i % 500 << 40, &values[i]);
    assert_int_equal(map.count, 500);
    for (uint64_t i = 0; i < 500; i++)
        assert_ptr_equal(map_get(&map, i << 40), &values[i + 500]);

    map_add(*state, &map, 0, &values[1]);
    unsigned count = 0;
    for (MapProbe probe = map_probe(&map, 0); map_next(&probe);)
        count++;
    assert_int_equal(count, 2);
}

static void names_are_equal_when_their_text_is(void **state)
{
    enum { COUNT = 20000 };
    Names names = {.arena = *state};
    Name **first = ARENA_ARRAY(*state, Name *, COUNT);
    for (unsigned round = 0; round < 2; round++) {
        for (unsigned i = 0; i < COUNT; i++) {
            const char *text = arena_format(*state, "%0*u", (int)(5 + i % 30), i);
            Name *name = names_intern_string(&names, text);
            assert_string_equal(name->text, text);
            if (round)
                assert_ptr_equal(name, first[i]);
            first[i] = name;
        }
    }
    assert_int_equal(names.count, COUNT);
}

static void text_grows_to_fit(void **state)
{
    Text text = {.arena = *state};
    assert_string_equal(text_string(&text), "");
    text_add_unsigned(&text, UINT64_MAX);
    text_add_spaces(&text, 2);
    text_add_float(&text, 'f', 2, -1.5);
    assert_string_equal(text_string(&text), "18446744073709551615  -1.50");
    text_format(&text, "%500s", "end");
    assert_int_equal(text.bytes.count, 527);
    assert_string_equal(text_string(&text) + 523, " end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(arena_memory_is_zeroed_and_aligned),
        ARENA_TEST(recycled_memory_comes_back_zeroed),
        ARENA_TEST(a_vector_keeps_its_items_as_it_grows),
        ARENA_TEST(a_map_replaces_and_a_set_accumulates),
        ARENA_TEST(names_are_equal_when_their_text_is),
        ARENA_TEST(text_grows_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
