/* Memory that is handed out in order, for blocks that are all released at about the same time. */
#ifndef HLSLC_CLI_REGION_H
#define HLSLC_CLI_REGION_H

#include "hlslc/hlslc.h"

#include <stdatomic.h>

/* A zeroed one is empty. Threads may share it. */
typedef struct {
    atomic_size_t used, small_part_used;
    _Atomic(char *) mapping;
} Region;

/* Where the platform gains nothing by a region, this is the heap's. */
hlslc_allocator region_allocator(Region *region);
/* Makes the results of `options` use the region. A null region undoes it. */
void region_serve(Region *region, hlslc_options *options);
/* These two need every block to be released. After the first, the same pages serve again. */
void region_rewind(Region *region);
void region_free(Region *region);

#endif
