/* An arena whose contents can be saved, changed and put back. They never move, so the pointers in
 * them stay right, and nothing needs to know what they are. */
#ifndef HLSLC_BASE_SNAPSHOT_H
#define HLSLC_BASE_SNAPSHOT_H

#include "base/arena.h"

typedef struct {
    Arena arena; /* What is saved. */
    Arena *home; /* Holds the memory, and frees it. */
    struct SnapshotBlock *blocks;
} Snapshot;

/* The snapshot must then stay where it is. */
void snapshot_init(Snapshot *snapshot, Arena *home);
/* Nothing more may be allocated afterwards. */
void snapshot_save(Snapshot *snapshot);
void snapshot_restore(const Snapshot *snapshot);

#endif
