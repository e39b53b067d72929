/* Page faults are a large part of a compilation's time. One huge page costs about as much as 50
 * small ones and replaces 512. So a region starts with enough of the ordinary heap for a small
 * shader, and continues in huge pages. A batch keeps its pages from one job to the next. */
#include "region.h"

#ifdef __linux__
#include "memory.h"

#include <sys/mman.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    SMALL_PART_SIZE = 400 << 10,
    MAPPING_SIZE = 64 << 20, /* What does not fit comes from the heap. */
    ALIGNMENT = 64
};

static void region_map(Region *region)
{
    char *mapping = mmap(NULL, MAPPING_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return;
    (void)madvise(mapping, MAPPING_SIZE, MADV_HUGEPAGE);
    region->mapping = mapping;
    region->first = region->next = (0 - (uintptr_t)mapping) % HUGE_PAGE_SIZE;
}

static void *allocate(void *user, size_t size)
{
    Region *region = user;
    if (size <= SMALL_PART_SIZE - region->small_part_used) {
        region->small_part_used += size;
        return memory_allocate(size);
    }
    if (!region->mapping)
        region_map(region);
    if (!region->mapping || size > MAPPING_SIZE - region->next)
        return memory_allocate(size);
    char *block = region->mapping + region->next;
    region->next += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    region->block_count++;
    return block;
}

static void release(void *user, void *block)
{
    Region *region = user;
    if (!region->mapping || (uintptr_t)block - (uintptr_t)region->mapping >= MAPPING_SIZE)
        memory_free(block);
    else if (!--region->block_count)
        region->next = region->first;
}

void region_serve(Region *region, hlslc_options *options)
{
    hlslc_allocator allocator = {allocate, release, region};
    hlslc_options_set_result_allocator(options, region ? &allocator : NULL);
}

void region_free(Region *region)
{
    if (region->mapping)
        (void)munmap(region->mapping, MAPPING_SIZE);
    *region = (Region){0};
}
#else
void region_serve(Region *region, hlslc_options *options)
{
    (void)region;
    (void)options;
}

void region_free(Region *region)
{
    (void)region;
}
#endif
