/* Hash tables in an arena, with linear probing. A zeroed one is empty. */
#ifndef HLSLC_BASE_MAP_H
#define HLSLC_BASE_MAP_H

#include "base/arena.h"

typedef struct {
    uint64_t key;
    void *value; /* Null in a free entry. */
} MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t pointer_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

uint64_t hash_bytes(const void *bytes, size_t size);

/* As a map from exact keys to non-null values. */
void *map_get(const Map *map, uint64_t key);
/* Where the key's value is, or belongs. If that is null, it must be set before the next call. */
void **map_place(Arena *arena, Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, void *value);
/* As a set of pointers: adds one, and returns whether it is new. */
bool map_mark(Arena *arena, Map *map, const void *pointer);

/* As an interning set: the key is a hash, and the caller tells the candidates apart.
 *
 *     for (MapProbe probe = map_probe(map, hash); (item = map_next(&probe));)
 *         if (same(item)) return item;
 *     map_add(arena, map, hash, new_item);
 */
typedef struct {
    const Map *map;
    uint64_t key;
    uint32_t position;
} MapProbe;

static inline MapProbe map_probe(const Map *map, uint64_t key)
{
    return (MapProbe){map, key, (uint32_t)(key * 0x9E3779B97F4A7C15U >> 32)};
}

static inline void *map_next(MapProbe *probe)
{
    const Map *map = probe->map;
    if (!map->capacity)
        return NULL;
    for (;;) {
        const MapEntry *entry = &map->entries[probe->position++ & (map->capacity - 1)];
        if (!entry->value || entry->key == probe->key)
            return entry->value;
    }
}

void map_add(Arena *arena, Map *map, uint64_t key, void *value);

#endif
