/* Page faults are a large part of a compilation's time. One huge page costs about as much as 50
 * small ones and replaces 512. So a region starts with enough of the ordinary heap for a small
 * shader, and continues in huge pages. A batch keeps its pages from one job to the next. */
#include "region.h"

#include "memory.h"

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    SMALL_PART_SIZE = 400 << 10,
    MAPPING_SIZE = 64 << 20, /* What does not fit comes from the heap. */
    ALIGNMENT = 64
};

#ifdef __linux__
#include <sys/mman.h>

static char *map_huge_pages(void)
{
    char *mapping = mmap(NULL, MAPPING_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    (void)madvise(mapping, MAPPING_SIZE, MADV_HUGEPAGE);
    return mapping;
}

static void unmap(char *mapping)
{
    if (mapping)
        (void)munmap(mapping, MAPPING_SIZE);
}
#else
static char *map_huge_pages(void)
{
    return NULL;
}

static void unmap(const char *mapping)
{
    (void)mapping;
}
#endif

static char *mapping_of(Region *region)
{
    char *mapping = region->mapping;
    if (!mapping) {
        char *own = map_huge_pages();
        if (atomic_compare_exchange_strong(&region->mapping, &mapping, own))
            return own;
        unmap(own);
    }
    return mapping;
}

/* Takes `size` bytes from a count, if that stays within the limit, and gives the count before. */
static bool take(atomic_size_t *used, size_t size, size_t limit, size_t *offset)
{
    *offset = *used;
    while (size <= limit - *offset)
        if (atomic_compare_exchange_weak(used, offset, *offset + size))
            return true;
    return false;
}

static void *allocate(void *user, size_t size)
{
    Region *region = user;
    size_t offset = 0;
    if (take(&region->small_part_used, size, SMALL_PART_SIZE, &offset))
        return memory_allocate(size);
    char *mapping = mapping_of(region);
    size_t aligned_size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!mapping || !take(&region->used, aligned_size, MAPPING_SIZE - HUGE_PAGE_SIZE, &offset))
        return memory_allocate(size);
    return mapping + (0 - (uintptr_t)mapping) % HUGE_PAGE_SIZE + offset;
}

static void release(void *user, void *block)
{
    Region *region = user;
    const char *mapping = region->mapping;
    if (!mapping || (uintptr_t)block - (uintptr_t)mapping >= MAPPING_SIZE)
        memory_free(block);
}

hlslc_allocator region_allocator(Region *region)
{
    return (hlslc_allocator){allocate, release, region};
}

void region_serve(Region *region, hlslc_options *options)
{
    hlslc_allocator allocator = region_allocator(region);
    hlslc_options_set_result_allocator(options, region ? &allocator : NULL);
}

void region_rewind(Region *region)
{
    region->used = 0;
}

void region_free(Region *region)
{
    unmap(region->mapping);
    *region = (Region){0};
}
