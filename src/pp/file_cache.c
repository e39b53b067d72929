/* A fixed table of chains, each extended at its head by compare-and-swap. Two threads that read
 * one file at the same moment both add it, which costs only memory. */
#include "pp/file_cache.h"

#include "base/map.h"

#include <string.h>

enum { BUCKET_COUNT = 2048 };

typedef struct Entry {
    struct Entry *next;
    FileText file;
    HeaderRecord header;
    char path[]; /* The file's text follows it. */
} Entry;

struct FileCache {
    Allocator allocator;
    _Atomic(Entry *) buckets[BUCKET_COUNT];
};

FileCache *file_cache_create(Allocator allocator)
{
    FileCache *cache = allocator_allocate(&allocator, sizeof *cache);
    if (!cache)
        return NULL;
    cache->allocator = allocator;
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        atomic_init(&cache->buckets[i], NULL);
    return cache;
}

void file_cache_clear(FileCache *cache)
{
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        for (Entry *entry = atomic_exchange(&cache->buckets[i], NULL), *next; entry; entry = next) {
            next = entry->next;
            allocator_release(&cache->allocator, entry);
        }
    }
}

void file_cache_destroy(FileCache *cache)
{
    file_cache_clear(cache);
    Allocator allocator = cache->allocator;
    allocator_release(&allocator, cache);
}

static _Atomic(Entry *) *bucket_of(FileCache *cache, const char *path)
{
    return &cache->buckets[hash_bytes(path, strlen(path)) % BUCKET_COUNT];
}

static Entry *find_entry(FileCache *cache, const char *path)
{
    Entry *entry = atomic_load(bucket_of(cache, path));
    while (entry && strcmp(entry->path, path) != 0)
        entry = entry->next;
    return entry;
}

const FileText *file_cache_find(FileCache *cache, const char *path)
{
    Entry *entry = find_entry(cache, path);
    return entry ? &entry->file : NULL;
}

HeaderRecord *file_cache_header_record(FileCache *cache, const char *path)
{
    Entry *entry = find_entry(cache, path);
    return entry ? &entry->header : NULL;
}

void file_cache_add(FileCache *cache, const char *path, const FileText *file)
{
    size_t path_size = strlen(path) + 1;
    size_t text_size = file->text ? (size_t)file->size + FILE_PADDING : 0;
    Entry *entry = allocator_allocate(&cache->allocator, sizeof *entry + path_size + text_size);
    if (!entry)
        return;
    memset(entry, 0, sizeof *entry);
    entry->file = *file;
    memcpy(entry->path, path, path_size);
    if (file->text)
        entry->file.text = memcpy(entry->path + path_size, file->text, text_size);

    _Atomic(Entry *) *bucket = bucket_of(cache, path);
    entry->next = atomic_load(bucket);
    while (!atomic_compare_exchange_weak(bucket, &entry->next, entry))
        continue;
}
