/* Files as read and decoded, kept across compilations. Any number of threads may use one cache at
 * once, without locks: entries are only ever added, and their texts never change. */
#ifndef HLSLC_PP_FILE_CACHE_H
#define HLSLC_PP_FILE_CACHE_H

#include "pp/file.h"

#include <stdatomic.h>

typedef struct FileCache FileCache;

/* How a file has served as a leading header. It starts zeroed, and is driver/precompiled.c's. */
typedef struct {
    _Atomic uint32_t sighting_count, build_count, reuse_count;
    _Atomic uint32_t token_count; /* 0 unless it is the one worth precompiling. */
} HeaderRecord;

/* Returns null if memory runs out. */
FileCache *file_cache_create(Allocator allocator);
/* These two need the cache to be idle. */
void file_cache_clear(FileCache *cache);
void file_cache_destroy(FileCache *cache);

/* What was learnt about `path`, also that it is absent, or null. */
const FileText *file_cache_find(FileCache *cache, const char *path);
/* Null if the cache does not have the file. */
HeaderRecord *file_cache_header_record(FileCache *cache, const char *path);
/* Copies `file`. If memory runs out, the cache stays as it was. */
void file_cache_add(FileCache *cache, const char *path, const FileText *file);

#endif
