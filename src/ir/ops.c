/* Looks operations up in ops.def. */
#include "ir/ops.h"

#define CODE_Spv(name) SpvOp##name
#define CODE_Glsl(name) IR_GLSL(name)
#define CODE_Own(name) IR_##name

const OpInfo op_rows[OP_ROW_COUNT] = {
#define OP(prefix, name, effect, flags, folds_as)                                                  \
    [OP_ROW(CODE_##prefix(name))] = {EFFECT_##effect, flags, OPERATOR_##folds_as},
#include "ir/ops.def"
#undef OP
};

Inst *inst_root(const Inst *inst)
{
    while (inst->op == SpvOpAccessChain || inst->op == IR_INDEX || inst->op == IR_BUFFER_DATA ||
           inst->op == IR_ALIAS)
        inst = inst->operands[0];
    return (Inst *)inst;
}

bool pointer_is_read_only(const Inst *pointer)
{
    const Inst *root = inst_root(pointer);
    if (root->op == IR_GLOBAL || root->op == IR_RESOURCE)
        return root->global->is_read_only;
    return root->op == IR_SPILL;
}

Effect inst_effect(const Inst *inst)
{
    Effect effect = op_info(inst->op).effect;
    if (inst->flags & INST_FOREIGN)
        return effect == EFFECT_EXIT ? EFFECT_EXIT : EFFECT_WRITE;
    if (inst->op == SpvOpLoad && pointer_is_read_only(inst->operands[0]))
        return EFFECT_GUARDED;
    return effect;
}
