/* The snapshot is its arenas' allocator, and so knows every block. */
#include "base/snapshot.h"

#include "base/sanitizer.h"

#include <string.h>

enum { BLOCK_GRANULE = 16 << 10 }; /* So that a block also serves a slightly larger request. */

typedef struct SnapshotBlock {
    struct SnapshotBlock *previous;
    size_t capacity, size; /* Its size is 0 while it is free. */
    bool has_copy;         /* Which follows the `capacity` bytes. */
    uint64_t bytes[];
} SnapshotBlock;

static SnapshotBlock *smallest_free_block(const Snapshot *snapshot, size_t size, bool has_copy)
{
    SnapshotBlock *best = NULL;
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous)
        if (!block->size && block->has_copy == has_copy && block->capacity >= size &&
            (!best || block->capacity < best->capacity))
            best = block;
    return best;
}

static void *take_block(Snapshot *snapshot, size_t size, bool has_copy)
{
    SnapshotBlock *block = smallest_free_block(snapshot, size, has_copy);
    if (!block) {
        size_t capacity = (size / BLOCK_GRANULE + 1) * BLOCK_GRANULE;
        block = arena_reserve(&snapshot->home, sizeof *block + (capacity << has_copy));
        *block = (SnapshotBlock){snapshot->blocks, capacity, .has_copy = has_copy};
        snapshot->blocks = block;
    }
    block->size = size;
    ASAN_UNPOISON_MEMORY_REGION(block->bytes, size);
    return block->bytes;
}

static void *allocate_saved(void *snapshot, size_t size)
{
    return take_block(snapshot, size, true);
}

static void *allocate_constant(void *snapshot, size_t size)
{
    return take_block(snapshot, size, false);
}

void snapshot_start(Snapshot *snapshot, jmp_buf *escape)
{
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous)
        block->size = 0;
    snapshot->arena = (Arena){.allocator = {allocate_saved, NULL, snapshot}, .escape = escape};
    snapshot->constants =
        (Arena){.allocator = {allocate_constant, NULL, snapshot}, .escape = escape};
    snapshot->home.escape = escape;
}

static char *copy_of(SnapshotBlock *block)
{
    return (char *)block->bytes + block->capacity;
}

void snapshot_save(Snapshot *snapshot)
{
    const Arena *arena = &snapshot->arena;
    size_t free_size = arena->available + arena->uncleared;
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous) {
        if (!block->has_copy)
            continue;
        if (arena->next + free_size == (char *)block->bytes + block->size)
            block->size -= free_size;
        ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
        memcpy(copy_of(block), block->bytes, block->size);
    }
}

void snapshot_restore(const Snapshot *snapshot)
{
    for (SnapshotBlock *block = snapshot->blocks; block; block = block->previous)
        if (block->has_copy)
            memcpy(block->bytes, copy_of(block), block->size);
}
