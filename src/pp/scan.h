/* Searching source text 16 bytes at a time, with SSE2 or NEON, or else byte by byte. Every search
 * stops at a zero byte, and may read as far past it as a file's padding allows. */
#ifndef HLSLC_PP_SCAN_H
#define HLSLC_PP_SCAN_H

#include "base/character.h"

#include <string.h>

static inline bool is_name_start(char byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_' || byte == '$';
}

static inline bool is_name_part(char byte)
{
    return is_name_start(byte) || is_digit(byte);
}

/* White space within a line. */
static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\f' || byte == '\v';
}

/* The size of the backslash, blanks and line end at `text`, or 0 if it is no splice. */
static inline size_t splice_size(const char *text)
{
    if (*text != '\\')
        return 0;
    size_t size = 1;
    while (is_blank(text[size]))
        size++;
    return text[size] == '\n' ? size + 1 : 0;
}

/* The bytes to search for. Fewer than five leave zeros, which the compiler folds away. */
typedef struct {
    char bytes[5];
} ByteSet;

#define ANY_OF(...) ((ByteSet){{__VA_ARGS__}})

#if defined(__GNUC__) && !defined(HLSLC_NO_SIMD) &&                                                \
    (defined(__SSE2__) || (defined(__ARM_NEON) && defined(__AARCH64EL__)))

#define SCAN_INLINE static inline __attribute__((always_inline))

enum { BLOCK_SIZE = 16 };
typedef uint8_t Block __attribute__((vector_size(BLOCK_SIZE)));
typedef int8_t Matches __attribute__((vector_size(BLOCK_SIZE))); /* Each all ones or zero. */

/* `first_match` gives BLOCK_SIZE if there is none. */
#ifdef __SSE2__
#include <emmintrin.h>

SCAN_INLINE unsigned first_match(Matches matches)
{
    unsigned bits = (unsigned)_mm_movemask_epi8((__m128i)matches);
    return bits ? (unsigned)__builtin_ctz(bits) : BLOCK_SIZE;
}
#else
#include <arm_neon.h>

SCAN_INLINE unsigned first_match(Matches matches)
{
    uint64_t nibbles = vget_lane_u64((uint64x1_t)vshrn_n_u16((uint16x8_t)matches, 4), 0);
    return nibbles ? (unsigned)__builtin_ctzll(nibbles) / 4 : BLOCK_SIZE;
}
#endif

SCAN_INLINE Block block_at(const char *text)
{
    Block block;
    memcpy(&block, text, sizeof block);
    return block;
}

SCAN_INLINE const char *scan_to(const char *text, ByteSet set)
{
    const uint8_t *bytes = (const uint8_t *)set.bytes;
    for (;; text += BLOCK_SIZE) {
        Block block = block_at(text);
        unsigned index =
            first_match((Matches)((block == 0) | (block == bytes[0]) | (block == bytes[1]) |
                                  (block == bytes[2]) | (block == bytes[3]) | (block == bytes[4])));
        if (index < BLOCK_SIZE)
            return text + index;
    }
}

/* To a carriage return that no line feed follows. */
SCAN_INLINE const char *scan_to_lone_return(const char *text)
{
    for (;; text += BLOCK_SIZE) {
        Block block = block_at(text);
        unsigned index =
            first_match((Matches)((block == 0) | ((block == '\r') & (block_at(text + 1) != '\n'))));
        if (index < BLOCK_SIZE)
            return text + index;
    }
}

SCAN_INLINE const char *scan_past_indent(const char *text)
{
    for (;; text += BLOCK_SIZE) {
        Block block = block_at(text);
        unsigned index = first_match((Matches)((block != ' ') & (block != '\t')));
        if (index < BLOCK_SIZE)
            return text + index;
    }
}

/* Passes letters, digits and underscores. */
SCAN_INLINE const char *scan_past_word(const char *text)
{
    for (;; text += BLOCK_SIZE) {
        Block block = block_at(text);
        /* Each range is moved to the bottom of the signed bytes, where one comparison finds it. */
        Matches letters = (Matches)((block | 0x20) + (0x80 - 'a')) < INT8_MIN + 26;
        Matches digits = (Matches)(block + (0x80 - '0')) < INT8_MIN + 10;
        unsigned index = first_match(~(letters | digits | (Matches)(block == '_')));
        if (index < BLOCK_SIZE)
            return text + index;
    }
}

#else

static inline const char *scan_to(const char *text, ByteSet set)
{
    while (*text && *text != set.bytes[0] && *text != set.bytes[1] && *text != set.bytes[2] &&
           *text != set.bytes[3] && *text != set.bytes[4])
        text++;
    return text;
}

static inline const char *scan_to_lone_return(const char *text)
{
    while (*text && (*text != '\r' || text[1] == '\n'))
        text++;
    return text;
}

static inline const char *scan_past_indent(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static inline const char *scan_past_word(const char *text)
{
    while (is_name_part(*text) && *text != '$')
        text++;
    return text;
}

#endif
#endif
