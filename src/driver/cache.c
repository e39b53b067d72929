/* The public cache, which is the preprocessor's under another name. */
#include "driver/request.h"
#include "pp/file_cache.h"

hlslc_cache *hlslc_cache_create(const hlslc_allocator *allocator)
{
    return (hlslc_cache *)file_cache_create(allocator_from_public(allocator));
}

void hlslc_cache_clear(hlslc_cache *cache)
{
    if (cache)
        file_cache_clear((FileCache *)cache);
}

void hlslc_cache_destroy(hlslc_cache *cache)
{
    if (cache)
        file_cache_destroy((FileCache *)cache);
}
