/* Finds the values that come from NonUniformResourceIndex, through arithmetic, variables and calls.
 *
 * Vulkan wants the mark on the operand that an access consumes, not on the index, so a mark that
 * is lost is a wrong result. One too many only costs speed. */
#include "spirv/emitter.h"

/* Each round follows one more flow against the order of the code. Two or three are usual. */
enum { MAX_ROUNDS = 16 };

/* A marked instruction's `copy` is the emitter's tag, which no earlier pass can have left there. */
static bool is_marked(const Emitter *emitter, const Inst *inst)
{
    return inst->copy == emitter->non_uniform_tag;
}

static void mark(Emitter *emitter, Inst *inst)
{
    emitter->non_uniform_count += !is_marked(emitter, inst);
    inst->copy = emitter->non_uniform_tag;
}

static void follow_call(Emitter *emitter, Inst *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        Inst *argument = call->operands[i];
        Inst *parameter = call->callee->parameters.items[i];
        if (is_marked(emitter, argument))
            mark(emitter, parameter);
        else if (argument->type->kind == TYPE_POINTER && is_marked(emitter, parameter))
            mark(emitter, pointer_root(argument));
    }
    if (emitter->usages.items[call->callee->mark].returns_non_uniform)
        mark(emitter, call);
}

static void follow(Emitter *emitter, Usage *usage, Inst *inst)
{
    switch (inst->op) {
    case IR_NON_UNIFORM:
        mark(emitter, inst);
        break;
    case IR_CALL:
        follow_call(emitter, inst);
        break;
    case SpvOpStore:
        if (is_marked(emitter, inst->operands[1]) && inst->operands[0]->type->layout == LAYOUT_NONE)
            mark(emitter, pointer_root(inst->operands[0]));
        break;
    case SpvOpReturnValue:
        if (is_marked(emitter, inst->operands[0]) && !usage->returns_non_uniform) {
            usage->returns_non_uniform = true;
            emitter->non_uniform_count++;
        }
        break;
    case SpvOpGroupNonUniformBroadcastFirst:
        break;
    default:
        for (uint32_t i = 0; i < inst->count && inst->type; i++)
            if (is_marked(emitter, inst->operands[i]))
                mark(emitter, inst);
        break;
    }
}

void spirv_find_non_uniform(Emitter *emitter)
{
    const IrModule *module = emitter->module;
    emitter->non_uniform_tag = ARENA_NEW(emitter->arena, Inst);
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        uint32_t known = emitter->non_uniform_count;
        VEC_EACH (i, module->functions) {
            const IrFunction *function = module->functions.items[i];
            VEC_EACH (j, function->body)
                if (emitter->non_uniform_count || function->body.items[j]->op == IR_NON_UNIFORM)
                    follow(emitter, &emitter->usages.items[i], function->body.items[j]);
        }
        if (emitter->non_uniform_count == known)
            return;
    }
    emitter->all_non_uniform = true;
}

bool spirv_is_non_uniform(const Emitter *emitter, const Inst *inst)
{
    return emitter->all_non_uniform || is_marked(emitter, inst);
}
