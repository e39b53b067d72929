/* Insertion and growth of hash tables. */
#include "base/map.h"

#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *next++;
    return hash_mix(hash, word);
}

void *map_get(const Map *map, uint64_t key)
{
    MapProbe probe = map_probe(map, key);
    return map_next(&probe);
}

static void place_entry(Map *map, MapEntry entry)
{
    uint32_t position = map_probe(map, entry.key).position;
    while (map->entries[position & (map->capacity - 1)].value)
        position++;
    map->entries[position & (map->capacity - 1)] = entry;
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    /* Middling tables are mostly on their way to being large. */
    bool is_middling = old.capacity >= 64 && old.capacity <= 1024;
    map->capacity = old.capacity ? old.capacity * (is_middling ? 4 : 2) : 8;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            place_entry(map, old.entries[i]);
}

static bool is_full(const Map *map)
{
    return map->count >= map->capacity - map->capacity / 4;
}

void map_add(Arena *arena, Map *map, uint64_t key, void *value)
{
    if (is_full(map))
        grow(arena, map);
    place_entry(map, (MapEntry){key, value});
    map->count++;
}

void **map_place(Arena *arena, Map *map, uint64_t key)
{
    if (is_full(map))
        grow(arena, map);
    MapProbe probe = map_probe(map, key);
    map->count += !map_next(&probe);
    MapEntry *entry = &map->entries[(probe.position - 1) & (map->capacity - 1)];
    entry->key = key;
    return &entry->value;
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value)
{
    *map_place(arena, map, key) = value;
}

bool map_mark(Arena *arena, Map *map, const void *pointer)
{
    void **value = map_place(arena, map, pointer_key(pointer));
    bool is_new = !*value;
    *value = (void *)pointer;
    return is_new;
}
