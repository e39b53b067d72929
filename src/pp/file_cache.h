/* Files as read and decoded, kept across compilations. Any number of threads may use one cache at
 * once, without locks: entries are only ever added, and never change. */
#ifndef HLSLC_PP_FILE_CACHE_H
#define HLSLC_PP_FILE_CACHE_H

#include "pp/file.h"

typedef struct FileCache FileCache;

/* Returns null if memory runs out. */
FileCache *file_cache_create(Allocator allocator);
/* These two need the cache to be idle. */
void file_cache_clear(FileCache *cache);
void file_cache_destroy(FileCache *cache);

/* What was learnt about `path`, also that it is absent, or null. */
const FileText *file_cache_find(FileCache *cache, const char *path);
/* Copies `file`. If memory runs out, the cache stays as it was. */
void file_cache_add(FileCache *cache, const char *path, const FileText *file);

#endif
