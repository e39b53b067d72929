/* Memory for one compilation at a time, handed out in order and reused by the next. */
#ifndef HLSLC_CLI_REGION_H
#define HLSLC_CLI_REGION_H

#include "hlslc/hlslc.h"

/* A zeroed one is empty. It serves one thread. */
typedef struct {
    char *mapping;
    size_t first, next; /* Offsets in the mapping. */
    size_t block_count; /* Of those not yet released. */
    size_t small_part_used;
} Region;

/* Makes the results of `options` use the region, where the platform gains by that. A null region
 * undoes it. */
void region_serve(Region *region, hlslc_options *options);
void region_free(Region *region);

#endif
