/* An arena whose contents can be saved, changed and put back. They never move, so the pointers in
 * them stay right, and nothing needs to know what they are. */
#ifndef HLSLC_BASE_SNAPSHOT_H
#define HLSLC_BASE_SNAPSHOT_H

#include "base/arena.h"

/* It must stay where it is. To make one, zero it and set `home.allocator`. */
typedef struct {
    Arena arena;     /* What is saved. */
    Arena constants; /* What never changes once it is made. */
    Arena home;      /* Has the memory of both: releasing it ends the snapshot. */
    struct SnapshotBlock *blocks;
} Snapshot;

/* Empties both arenas, which then use the same memory again. */
void snapshot_start(Snapshot *snapshot, jmp_buf *escape);
/* Nothing more may be allocated afterwards. */
void snapshot_save(Snapshot *snapshot);
void snapshot_restore(const Snapshot *snapshot);

#endif
