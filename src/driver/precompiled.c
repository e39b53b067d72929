/* Most of an engine's shader is the header that all its shaders begin with. The cache keeps that
 * header's names, macros, symbols and tree in a snapshot. A compilation borrows it, goes on in it
 * as if it had made it, and restores it afterwards. So a header has a version for each thread that
 * needs it at once, and for each set of values of the macros that it uses. */
#include "driver/precompiled.h"

#include "base/snapshot.h"
#include "pp/header.h"

enum {
    MIN_TOKEN_COUNT = 1000, /* A smaller header is read about as fast as it is adopted. */
    /* A header that differs in every compilation is soon given up. */
    FREE_BUILD_COUNT = 8,
    BUILDS_PER_REUSE = 4,
    /* Fresh memory costs about as much as compiling the header, so the number of idle versions
     * grows only as they keep being replaced. */
    FIRST_IDLE_COUNT = 8,
    BUILDS_PER_IDLE_VERSION = 8,
    MAX_HEADER_BYTES = 128 << 20
};

struct Precompiled {
    Precompiled *next;
    _Atomic(const HeaderRecord *) record; /* Null while it is empty. */
    atomic_size_t last_use;
    atomic_bool is_borrowed;
    /* Only the borrower looks at the rest. */
    Snapshot snapshot;
    Text context;
    const Header *header;
    const Parser *parser;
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
    header->is_borrowed = false;
}

void precompiled_free_all(hlslc_cache *cache)
{
    for (Precompiled *version = cache->headers, *next; version; version = next) {
        next = version->next;
        arena_release(&version->snapshot.home);
        allocator_release(&cache->allocator, version);
    }
    *cache = (hlslc_cache){.allocator = cache->allocator, .files = cache->files};
}

static bool try_to_borrow(Precompiled *version)
{
    return !atomic_exchange(&version->is_borrowed, true);
}

static bool texts_are_equal(const Text *text, const Text *other)
{
    return text->bytes.count == other->bytes.count &&
           !memcmp(text->bytes.items, other->bytes.items, text->bytes.count);
}

/* The header that a compilation has just entered. */
typedef struct {
    hlslc_cache *cache;
    Preprocessor *includer;
    const Options *options;
    HeaderRecord *record;
    Text context;
    uint32_t token_count;
} Wanted;

static Precompiled *borrow_fitting(const Wanted *wanted)
{
    for (Precompiled *version = wanted->cache->headers; version; version = version->next) {
        if (version->record != wanted->record || !try_to_borrow(version))
            continue;
        /* It may have been replaced just before it was borrowed. */
        if (version->record == wanted->record &&
            texts_are_equal(&version->context, &wanted->context) &&
            header_fits(version->header, wanted->includer)) {
            wanted->record->reuse_count++;
            return version;
        }
        version->is_borrowed = false;
    }
    return NULL;
}

/* Building. */

static Precompiled *borrow_new(hlslc_cache *cache)
{
    Precompiled *version = allocator_allocate(&cache->allocator, sizeof *version);
    if (!version)
        return NULL;
    *version = (Precompiled){
        .next = cache->headers, .is_borrowed = true, .snapshot.home.allocator = cache->allocator};
    while (!atomic_compare_exchange_weak(&cache->headers, &version->next, version))
        continue;
    return version;
}

/* A new version, or else the one that has been idle for longest. */
static Precompiled *borrow_room(hlslc_cache *cache)
{
    Precompiled *oldest = NULL;
    size_t idle_count = 0;
    for (Precompiled *version = cache->headers; version; version = version->next) {
        if (version->is_borrowed)
            continue;
        idle_count++;
        if (!oldest || version->last_use < oldest->last_use)
            oldest = version;
    }
    size_t idle_limit = FIRST_IDLE_COUNT + cache->build_count++ / BUILDS_PER_IDLE_VERSION;
    if (idle_count < idle_limit)
        return borrow_new(cache);
    return oldest && try_to_borrow(oldest) ? oldest : NULL;
}

static bool compile_header(Precompiled *version, const Wanted *wanted)
{
    Arena *arena = &version->snapshot.arena;
    Compilation *compilation = ARENA_NEW(arena, Compilation);
    compilation_init(compilation, arena, wanted->options);
    version->context = (Text){.arena = arena};
    text_add_bytes(&version->context, wanted->context.bytes.items, wanted->context.bytes.count);
    version->header = header_preprocess(wanted->includer, compilation, &version->snapshot.constants,
                                        wanted->token_count);
    version->parser =
        version->header ? parse_header(compilation, header_tokens(version->header)) : NULL;
    return version->parser;
}

/* Whatever goes wrong here, the includer then reads the header itself, and reports it. */
static bool try_to_compile_header(Precompiled *version, const Wanted *wanted)
{
    jmp_buf escape;
    snapshot_start(&version->snapshot, &escape);
    if (setjmp(escape))
        return false;
    return compile_header(version, wanted);
}

static Precompiled *build(const Wanted *wanted)
{
    wanted->record->build_count++;
    Precompiled *version = borrow_room(wanted->cache);
    if (!version)
        return NULL;
    size_t old_size = version->snapshot.home.reserved;
    bool is_built = try_to_compile_header(version, wanted);
    wanted->cache->header_bytes += version->snapshot.home.reserved - old_size;
    version->record = is_built ? wanted->record : NULL;
    if (!is_built) {
        version->last_use = 0;
        version->is_borrowed = false;
        return NULL;
    }
    snapshot_save(&version->snapshot);
    return version;
}

/* Choosing. */

static bool has_credit(const HeaderRecord *record)
{
    return record->build_count <
           FREE_BUILD_COUNT + (uint64_t)BUILDS_PER_REUSE * record->reuse_count;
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
        if (token_count >= MIN_TOKEN_COUNT && saving > best_saving &&
            has_credit(sighting->record)) {
            best = sighting;
            best_saving = saving;
        }
    }
    VEC_EACH (i, sightings) {
        const Sighting *sighting = &sightings.items[i];
        sighting->record->token_count = sighting == best ? best->header->token_count : 0;
    }
}

static Precompiled *obtain(Wanted wanted)
{
    HeaderRecord *record = wanted.record;
    wanted.token_count = record->token_count;
    if ((!wanted.token_count && !record->build_count) ||
        !header_describe_context(wanted.includer, &wanted.context))
        return NULL;
    Precompiled *version = borrow_fitting(&wanted);
    bool may_build =
        wanted.token_count && has_credit(record) && wanted.cache->header_bytes < MAX_HEADER_BYTES;
    return !version && may_build ? build(&wanted) : version;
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
        *borrowed = obtain(
            (Wanted){cache, pp, compilation->options, record, .context.arena = compilation->arena});
    }
    if (*borrowed) {
        (*borrowed)->last_use = ++cache->use_count;
        header_adopt((*borrowed)->header, pp);
    }
    Tokens tokens = preprocessor_finish(pp);
    choose_header(sightings);
    return tokens;
}
