/* The snapshot is its arena's allocator, and so knows every block. */
#include "base/snapshot.h"

#include "base/sanitizer.h"

#include <string.h>

/* Few lines change, so whole ones are compared first. */
typedef struct {
    uint64_t words[16];
} Line;

typedef struct SnapshotBlock {
    struct SnapshotBlock *previous;
    Line *lines, *saved;
    size_t count;
} SnapshotBlock;

static size_t lines_for(size_t size)
{
    return (size + sizeof(Line) - 1) / sizeof(Line);
}

static void *add_block(void *user, size_t size)
{
    Snapshot *snapshot = user;
    size_t count = lines_for(size);
    Line *lines = arena_reserve(snapshot->home, sizeof(SnapshotBlock) + count * sizeof(Line));
    SnapshotBlock *block = (SnapshotBlock *)(lines + count);
    *block = (SnapshotBlock){.previous = snapshot->blocks, .lines = lines, .count = count};
    snapshot->blocks = block;
    return memset(lines, 0, count * sizeof(Line));
}

void snapshot_init(Snapshot *snapshot, Arena *home)
{
    Allocator allocator = {.allocate = add_block, .user = snapshot};
    *snapshot = (Snapshot){.arena = {.allocator = allocator, .escape = home->escape}, .home = home};
}

void snapshot_save(Snapshot *snapshot)
{
    const Arena *arena = &snapshot->arena;
    uintptr_t free_end = (uintptr_t)arena->next + arena->available + arena->uncleared;
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous) {
        /* The free space at a block's end needs no saving. */
        if (free_end - (uintptr_t)&block->lines[block->count - 1] <= sizeof(Line))
            block->count = lines_for((size_t)(arena->next - (const char *)block->lines));
        size_t size = block->count * sizeof(Line);
        ASAN_UNPOISON_MEMORY_REGION(block->lines, size);
        block->saved = memcpy(arena_reserve(snapshot->home, size), block->lines, size);
    }
}

static void restore_line(Line *line, const Line *saved)
{
    uint64_t changes = 0;
    for (size_t i = 0; i < COUNT_OF(line->words); i++)
        changes |= line->words[i] ^ saved->words[i];
    for (size_t i = 0; changes && i < COUNT_OF(line->words); i++)
        if (line->words[i] != saved->words[i])
            line->words[i] = saved->words[i];
}

void snapshot_restore(const Snapshot *snapshot)
{
    for (const SnapshotBlock *block = snapshot->blocks; block; block = block->previous)
        for (size_t i = 0; i < block->count; i++)
            restore_line(&block->lines[i], &block->saved[i]);
}
