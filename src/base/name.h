/* Interned identifiers. Two are equal if their pointers are, and what an identifier currently
 * means hangs on its Name, so no later stage hashes text. */
#ifndef HLSLC_BASE_NAME_H
#define HLSLC_BASE_NAME_H

#include "base/map.h"

#include <string.h>

typedef struct Name {
    struct Macro *macro;   /* The preprocessor's. */
    struct Symbol *symbol; /* The checker's: the innermost declaration. */
    struct Name *next_in_bucket, *older;
    uint32_t length;
    uint16_t word;      /* The parser's: which keyword or built-in type it is, if any. */
    uint16_t intrinsic; /* The checker's: 0 until it has looked it up among the intrinsics. */
    char text[];        /* Zero-terminated. */
} Name;

typedef void NameWatcher(void *user, Name *name);

typedef struct {
    Arena *arena;
    Name **buckets;
    Name *newest;
    uint32_t count, bucket_count;
    NameWatcher *watcher;
    void *watcher_user;
} Names;

/* From now on `watcher`, unless it is null, sees each new name. */
void names_watch(Names *names, NameWatcher *watcher, void *user);
Name *names_intern(Names *names, const char *text, size_t length);
Name *names_intern_string(Names *names, const char *text);
/* The name that is spelt like one of another table, or null. `names` must not be empty. */
Name *names_find(const Names *names, const Name *other);

/* The rest is the lexer's way in. Most names fit their head, which is hashed and compared as two
 * words with no branch on the length. */
enum { NAME_HEAD_SIZE = 16 };

typedef struct {
    uint64_t words[2]; /* The first bytes, padded with zeros. */
} NameHead;

Name *names_add(Names *names, const char *text, size_t length, uint32_t hash);

static inline uint64_t word_at(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* There must be NAME_HEAD_SIZE bytes at `text`. */
static inline NameHead name_head(const char *text, size_t length)
{
    static const int8_t ones_then_zeros[2 * NAME_HEAD_SIZE] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                               -1, -1, -1, -1, -1, -1, -1, -1};
    const int8_t *mask = &ones_then_zeros[length < NAME_HEAD_SIZE ? NAME_HEAD_SIZE - length : 0];
    return (NameHead){{word_at(text) & word_at(mask), word_at(text + 8) & word_at(mask + 8)}};
}

static inline uint32_t name_hash(NameHead head, const char *text, size_t length)
{
    uint64_t hash = head.words[0] * 0x9E3779B97F4A7C15U + head.words[1] * 0xC2B2AE3D27D4EB4FU;
    for (size_t end = length; end > NAME_HEAD_SIZE; end -= sizeof head) {
        hash = hash_mix(hash_mix(hash, word_at(text + end - 16)), word_at(text + end - 8));
    }
    return (uint32_t)(hash >> 32);
}

static inline bool name_has_tail(const Name *name, const char *text, size_t length)
{
    for (size_t end = length; end > NAME_HEAD_SIZE; end -= NAME_HEAD_SIZE)
        if (memcmp(name->text + end - NAME_HEAD_SIZE, text + end - NAME_HEAD_SIZE,
                   NAME_HEAD_SIZE) != 0)
            return false;
    return true;
}

static inline Name **names_bucket(const Names *names, uint32_t hash)
{
    return &names->buckets[(uint64_t)hash * names->bucket_count >> 32];
}

static inline Name *names_find_with_head(const Names *names, NameHead head, const char *text,
                                         size_t length)
{
    uint32_t hash = name_hash(head, text, length);
    for (Name *name = *names_bucket(names, hash); name; name = name->next_in_bucket) {
        if ((head.words[0] ^ word_at(name->text)) | (head.words[1] ^ word_at(name->text + 8)) |
            (length ^ name->length))
            continue;
        if (name_has_tail(name, text, length))
            return name;
    }
    return NULL;
}

/* `names` must be watched, or not empty. */
static inline Name *names_intern_with_head(Names *names, NameHead head, const char *text,
                                           size_t length)
{
    Name *name = names_find_with_head(names, head, text, length);
    return name ? name : names_add(names, text, length, name_hash(head, text, length));
}

#endif
