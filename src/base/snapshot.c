/* The snapshot is its arena's allocator, and so knows every block. */
#include "base/snapshot.h"

#include "base/sanitizer.h"

#include <string.h>

typedef struct SnapshotBlock {
    struct SnapshotBlock *previous;
    const void *saved;
    size_t size;
    uint64_t bytes[];
} SnapshotBlock;

static void *add_block(void *user, size_t size)
{
    Snapshot *snapshot = user;
    SnapshotBlock *block = arena_reserve(snapshot->home, sizeof *block + size);
    *block = (SnapshotBlock){.previous = snapshot->blocks, .size = size};
    snapshot->blocks = block;
    return block->bytes;
}

void snapshot_init(Snapshot *snapshot, Arena *home)
{
    Allocator allocator = {.allocate = add_block, .user = snapshot};
    *snapshot = (Snapshot){.arena = {.allocator = allocator, .escape = home->escape}, .home = home};
}

void snapshot_save(Snapshot *snapshot)
{
    const Arena *arena = &snapshot->arena;
    size_t free_size = arena->available + arena->uncleared;
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous) {
        if (arena->next + free_size == (char *)block->bytes + block->size)
            block->size -= free_size;
        ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
        block->saved = memcpy(arena_reserve(snapshot->home, block->size), block->bytes, block->size);
    }
}

void snapshot_restore(const Snapshot *snapshot)
{
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous)
        memcpy(block->bytes, block->saved, block->size);
}
