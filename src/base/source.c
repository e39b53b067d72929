/* From locations to lines and columns. Nothing is counted until someone asks. */
#include "base/source.h"

#include <string.h>

/* The index of the last item whose leading `uint32_t` is at most `key`. */
static uint32_t find_last_at_most(const void *items, uint32_t count, size_t item_size, uint32_t key)
{
    uint32_t low = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        uint32_t middle;
        memcpy(&middle, (const char *)items + (low + half) * item_size, sizeof middle);
        low += middle <= key ? half : 0;
        count -= half;
    }
    return low;
}

#define FIND_LAST_AT_MOST(vec, key)                                                                \
    find_last_at_most((vec).items, (vec).count, sizeof *(vec).items, key)

const MacroUse *sources_macro_use(const Sources *sources, SourceLoc loc)
{
    if (loc < FIRST_MACRO_LOC)
        return NULL;
    return &sources->macro_uses.items[FIND_LAST_AT_MOST(sources->macro_uses, loc)];
}

SourceLoc sources_outermost(const Sources *sources, SourceLoc loc)
{
    for (const MacroUse *use; (use = sources_macro_use(sources, loc));)
        loc = use->use;
    return loc;
}

static void find_line_starts(Arena *arena, SourceFile *file)
{
    const char *end = file->text + file->size;
    VEC_PUSH(arena, file->line_starts, 0);
    for (const char *next = file->text; (next = memchr(next, '\n', (size_t)(end - next)));)
        VEC_PUSH(arena, file->line_starts, (uint32_t)(++next - file->text));
}

SourcePosition sources_resolve(Sources *sources, SourceLoc loc)
{
    loc = sources_outermost(sources, loc);
    if (!loc || !sources->spans.count)
        return (SourcePosition){0};
    const SourceSpan *span = &sources->spans.items[FIND_LAST_AT_MOST(sources->spans, loc)];
    SourceFile *file = span->file;
    if (!file->line_starts.count)
        find_line_starts(sources->arena, file);
    uint32_t offset = span->offset + (loc - span->first);
    if (offset > file->size)
        offset = file->size;
    uint32_t line = FIND_LAST_AT_MOST(file->line_starts, offset);
    return (SourcePosition){.file = file,
                            .path = span->path,
                            .line = line + 1 + span->line_shift,
                            .column = offset - file->line_starts.items[line] + 1,
                            .file_line = line + 1,
                            .offset = offset,
                            .included_at = span->included_at};
}
