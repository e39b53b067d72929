/* Most of an engine's shader is the header that all its shaders begin with. The cache keeps that
 * header's names, macros, symbols and tree in a snapshot. A compilation borrows it, goes on in it as
 * if it had made it, and restores it afterwards. So one serves one thread at a time, and a header
 * has a version for each thread that needs one, and for each set of the macros that it tests. */
#include "driver/precompiled.h"

#include "base/snapshot.h"
#include "pp/header.h"

enum {
    MIN_TOKEN_COUNT = 1000, /* A smaller header is read about as fast as it is adopted. */
    FREE_BUILD_COUNT = 4,   /* Each further version must be earned by a reuse. */
    MAX_HEADER_BYTES = 128 << 20
};

struct Precompiled {
    Precompiled *next_version, *next_in_cache;
    Arena home; /* Has all its memory, but for this struct. */
    Snapshot snapshot;
    Text context;
    const Header *header;
    const Parser *parser;
    atomic_bool is_borrowed;
};

/* A leading header that this compilation has met. */
typedef struct {
    const LeadingHeader *header;
    HeaderRecord *record;
} Sighting;

typedef VEC(Sighting) Sightings;

const Parser *precompiled_parser(const Precompiled *header)
{
    return header ? header->parser : NULL;
}

void precompiled_give_back(Precompiled *header)
{
    if (!header)
        return;
    snapshot_restore(&header->snapshot);
    atomic_store(&header->is_borrowed, false);
}

static void free_version(Precompiled *version)
{
    Allocator allocator = version->home.allocator;
    arena_release(&version->home);
    allocator_release(&allocator, version);
}

void precompiled_free_all(hlslc_cache *cache)
{
    for (Precompiled *version = atomic_exchange(&cache->headers, NULL), *next; version;
         version = next) {
        next = version->next_in_cache;
        free_version(version);
    }
    cache->header_bytes = 0;
}

static Precompiled *borrow(HeaderRecord *record, Preprocessor *pp, const Text *context)
{
    for (Precompiled *version = record->versions; version; version = version->next_version) {
        if (version->context.bytes.count != context->bytes.count ||
            memcmp(version->context.bytes.items, context->bytes.items, context->bytes.count) != 0 ||
            atomic_exchange(&version->is_borrowed, true))
            continue;
        if (header_fits(version->header, pp)) {
            record->reuse_count++;
            return version;
        }
        atomic_store(&version->is_borrowed, false);
    }
    return NULL;
}

/* Building. */

typedef struct {
    Preprocessor *includer;
    const Options *options;
    const Text *context;
    uint32_t token_count;
} Order;

static bool compile_header(Precompiled *version, const Order *order)
{
    snapshot_init(&version->snapshot, &version->home);
    Arena *arena = &version->snapshot.arena;
    Compilation *compilation = ARENA_NEW(arena, Compilation);
    compilation_init(compilation, arena, order->options);
    version->context.arena = arena;
    text_add_bytes(&version->context, order->context->bytes.items, order->context->bytes.count);
    version->header =
        header_preprocess(order->includer, compilation, &version->home, order->token_count);
    version->parser =
        version->header ? parse_header(compilation, header_tokens(version->header)) : NULL;
    if (version->parser)
        snapshot_save(&version->snapshot);
    return version->parser;
}

/* Whatever goes wrong here, the includer then reads the header itself, and reports it. */
static bool try_to_compile_header(Precompiled *version, const Order *order)
{
    jmp_buf escape;
    version->home.escape = &escape;
    if (setjmp(escape))
        return false;
    return compile_header(version, order);
}

static void push_version(_Atomic(Precompiled *) *list, Precompiled *version, Precompiled **link)
{
    *link = atomic_load(list);
    while (!atomic_compare_exchange_weak(list, link, version))
        continue;
}

static Precompiled *build(hlslc_cache *cache, HeaderRecord *record, const Order *order)
{
    record->build_count++;
    Precompiled *version = allocator_allocate(&cache->allocator, sizeof *version);
    if (!version)
        return NULL;
    *version = (Precompiled){.home = {.allocator = cache->allocator}, .is_borrowed = true};
    if (!try_to_compile_header(version, order)) {
        free_version(version);
        return NULL;
    }
    cache->header_bytes += version->home.reserved;
    push_version(&cache->headers, version, &version->next_in_cache);
    push_version(&record->versions, version, &version->next_version);
    return version;
}

/* Choosing. */

static bool has_credit(const HeaderRecord *record)
{
    return record->build_count < FREE_BUILD_COUNT + record->reuse_count;
}

/* Leading headers are nested: an outer one saves more, and an inner one is shared more widely. */
static void choose_header(Sightings sightings)
{
    const Sighting *best = NULL;
    uint64_t best_saving = 0;
    VEC_EACH (i, sightings) {
        const Sighting *sighting = &sightings.items[i];
        uint32_t token_count = sighting->header->token_count;
        uint64_t saving = (uint64_t)token_count * ++sighting->record->sighting_count;
        if (token_count >= MIN_TOKEN_COUNT && saving > best_saving && has_credit(sighting->record)) {
            best = sighting;
            best_saving = saving;
        }
    }
    VEC_EACH (i, sightings) {
        const Sighting *sighting = &sightings.items[i];
        sighting->record->token_count = sighting == best ? best->header->token_count : 0;
    }
}

static Precompiled *obtain(hlslc_cache *cache, HeaderRecord *record, Preprocessor *pp,
                           Compilation *compilation)
{
    Text context = {.arena = compilation->arena};
    uint32_t token_count = record->token_count;
    if ((!token_count && !record->versions) || !header_describe_context(pp, &context))
        return NULL;
    Precompiled *version = borrow(record, pp, &context);
    if (version || !token_count || !has_credit(record) || cache->header_bytes >= MAX_HEADER_BYTES)
        return version;
    return build(cache, record, &(Order){pp, compilation->options, &context, token_count});
}

Tokens preprocess_with_cache(Preprocessor *pp, Compilation *compilation, hlslc_cache *cache,
                             Precompiled **borrowed)
{
    Sightings sightings = {0};
    for (const LeadingHeader *header; !*borrowed && (header = preprocessor_next_header(pp));) {
        HeaderRecord *record = file_cache_header_record(cache->files, header->path);
        if (!record)
            continue;
        VEC_PUSH(compilation->arena, sightings, (Sighting){header, record});
        *borrowed = obtain(cache, record, pp, compilation);
    }
    if (*borrowed)
        header_adopt((*borrowed)->header, pp);
    Tokens tokens = preprocessor_finish(pp);
    choose_header(sightings);
    return tokens;
}
