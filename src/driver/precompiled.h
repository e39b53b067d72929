/* Headers that a cache keeps preprocessed and checked. Nothing asks for them, and no result shows
 * that one was used. */
#ifndef HLSLC_DRIVER_PRECOMPILED_H
#define HLSLC_DRIVER_PRECOMPILED_H

#include "driver/stages.h"
#include "hlslc/hlslc.h"
#include "pp/file_cache.h"
#include "pp/preprocess.h"

typedef struct Precompiled Precompiled;

struct hlslc_cache {
    Allocator allocator;
    FileCache *files;
    _Atomic(Precompiled *) headers;
    atomic_size_t header_bytes, build_count, use_count;
};

/* As `preprocessor_finish`, but the tokens may follow a header, which is then `borrowed`. That must
 * be given back however the compilation ends. */
Tokens preprocess_with_cache(Preprocessor *pp, Compilation *compilation, hlslc_cache *cache,
                             Precompiled **borrowed);

/* These two accept null. */
const Parser *precompiled_parser(const Precompiled *header);
void precompiled_give_back(Precompiled *header);

void precompiled_free_all(hlslc_cache *cache);

#endif
