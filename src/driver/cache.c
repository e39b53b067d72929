/* The public cache: the preprocessor's files, and the headers that were precompiled from them. */
#include "driver/precompiled.h"
#include "driver/request.h"

hlslc_cache *hlslc_cache_create(const hlslc_allocator *public_allocator)
{
    Allocator allocator = allocator_from_public(public_allocator);
    hlslc_cache *cache = allocator_allocate(&allocator, sizeof *cache);
    if (!cache)
        return NULL;
    *cache = (hlslc_cache){.allocator = allocator, .files = file_cache_create(allocator)};
    if (cache->files)
        return cache;
    allocator_release(&allocator, cache);
    return NULL;
}

void hlslc_cache_clear(hlslc_cache *cache)
{
    if (!cache)
        return;
    precompiled_free_all(cache);
    file_cache_clear(cache->files);
}

void hlslc_cache_destroy(hlslc_cache *cache)
{
    if (!cache)
        return;
    precompiled_free_all(cache);
    file_cache_destroy(cache->files);
    Allocator allocator = cache->allocator;
    allocator_release(&allocator, cache);
}
