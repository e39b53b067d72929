/* Which blocks dominate the one being written. Pointers, resources and conversions are written
 * where they are first used, and serve again wherever that place dominates. */
#ifndef HLSLC_SPIRV_BLOCKS_H
#define HLSLC_SPIRV_BLOCKS_H

#include "spirv/emitter.h"

struct Block {
    Block *dominator; /* Not always the nearest one. */
    bool is_reached;  /* By a branch, or as the target of a merge instruction. */
    bool is_begun;
    bool dominates_current;
};

/* An id, and the block that computed it. */
typedef struct {
    Id id;
    const Block *block;
} LocalId;

static inline bool local_id_is_usable(LocalId local)
{
    return local.block && local.block->dominates_current;
}

/* The id of a label that the current block names as a target. */
Id spirv_target(Emitter *emitter, Inst *label);
Id spirv_write_label(Emitter *emitter, Inst *label);

#endif
