/* Page faults are a large part of a compilation's time. One huge page costs about as much as 50
 * small ones and replaces 512. So a region starts with enough small pages for a small shader, and
 * continues with huge ones. A batch keeps its pages from one job to the next. */
#include "region.h"

#ifdef __linux__
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    SMALL_PART_SIZE = 400 << 10,
    MAPPING_SIZE = 64 << 20, /* What does not fit comes from malloc. */
    ALIGNMENT = 64
};

static void region_map(Region *region)
{
    char *mapping = mmap(NULL, MAPPING_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return;
    size_t first = (0 - ((uintptr_t)mapping + SMALL_PART_SIZE)) % HUGE_PAGE_SIZE;
    *region = (Region){.mapping = mapping, .first = first, .next = first};
}

static void *allocate(void *user, size_t size)
{
    Region *region = user;
    if (!region->mapping)
        region_map(region);
    if (!region->mapping || size > MAPPING_SIZE - region->next)
        return malloc(size);
    char *block = region->mapping + region->next;
    region->next += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    region->block_count++;

    size_t huge_part = region->first + SMALL_PART_SIZE;
    if (region->next > huge_part && !region->has_huge_pages) {
        (void)madvise(region->mapping + huge_part, MAPPING_SIZE - huge_part, MADV_HUGEPAGE);
        region->has_huge_pages = true;
    }
    return block;
}

static void release(void *user, void *block)
{
    Region *region = user;
    if (!region->mapping || (uintptr_t)block - (uintptr_t)region->mapping >= MAPPING_SIZE)
        free(block);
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
