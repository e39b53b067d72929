/* Tracks dominators while blocks are written. Every block comes after all that branch forward to
 * it, so one pass is enough. A header counts as branching to its merge and continue targets, which
 * keeps what a construct computes inside it. */
#include "spirv/blocks.h"

static Block *block_of(Emitter *emitter, Inst *label)
{
    if (label->mark)
        return map_get(&emitter->blocks, label->mark);
    label->mark = spirv_new_id(emitter);
    Block *block = ARENA_NEW(emitter->arena, Block);
    map_add(emitter->arena, &emitter->blocks, label->mark, block);
    return block;
}

static void rise_to_common_dominator(Block *block)
{
    while (block->dominator && !block->dominator->dominates_current)
        block->dominator = block->dominator->dominator;
}

Id spirv_target(Emitter *emitter, Inst *label)
{
    Block *target = block_of(emitter, label);
    if (target->is_begun)
        return label->mark;
    if (!target->is_reached)
        target->dominator = emitter->block;
    target->is_reached = true;
    rise_to_common_dominator(target);
    return label->mark;
}

Id spirv_write_label(Emitter *emitter, Inst *label)
{
    Block *block = block_of(emitter, label);
    rise_to_common_dominator(block);
    for (Block *left = emitter->block; left != block->dominator; left = left->dominator)
        left->dominates_current = false;
    block->is_begun = block->dominates_current = true;
    emitter->block = block;
    spirv_write(emitter, SECTION_CODE, SpvOpLabel, WORDS(label->mark));
    return label->mark;
}
