/* What a caller asks for: the stages' options, and what concerns the driver alone. */
#ifndef HLSLC_DRIVER_REQUEST_H
#define HLSLC_DRIVER_REQUEST_H

#include "base/options.h"
#include "hlslc/hlslc.h"
#include "pp/preprocess.h"

typedef struct {
    Options options;
    hlslc_phase last_phase;
    uint32_t texts; /* A bit for each hlslc_text. */
    uint32_t query; /* hlslc_query flags */
    bool color, reflects;
    const char *problem; /* What is wrong with the options, or null. */
    FileReader reader;
    hlslc_cache *cache;
    hlslc_include_callback *include_callback;
    hlslc_binding_callback *binding_callback;
    void *include_user, *binding_user;
} Request;

Allocator allocator_from_public(const hlslc_allocator *allocator);

/* False if a setter ran out of memory. */
bool options_are_whole(const hlslc_options *options);
Allocator options_allocator(const hlslc_options *options);

/* Fills `request`, which must then stay where it is, with copies in `arena`. */
void options_resolve(const hlslc_options *options, Arena *arena, Request *request);

static inline bool request_wants(const Request *request, hlslc_text text)
{
    return request->texts >> text & 1;
}

#endif
