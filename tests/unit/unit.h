/* What the unit tests share: cmocka, and a few checks and fixtures. */
#ifndef HLSLC_TESTS_UNIT_H
#define HLSLC_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

/* Defines a test that needs no state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

void assert_contains(const char *text, const char *part);

/* A fixture whose state is a fresh `Arena *`. Escaping from the arena fails the test. */
int arena_setup(void **state);
int arena_teardown(void **state);
#define ARENA_TEST(name) cmocka_unit_test_setup_teardown(name, arena_setup, arena_teardown)

/* A fixture that works in a new, empty folder. */
int folder_setup(void **state);
int folder_teardown(void **state);
#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, folder_setup, folder_teardown)

/* Creates the folders on the way. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

#endif
