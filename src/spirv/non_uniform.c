/* Finds the values that come from NonUniformResourceIndex, through arithmetic, variables and calls.
 *
 * Vulkan wants the mark on the operand that an access consumes, not on the index, so a mark that
 * is lost is a wrong result. One too many only costs speed. */
#include "spirv/emitter.h"

/* Each round follows one more flow against the order of the code. Real shaders need two or three.
 */
enum { MAX_ROUNDS = 16 };

static bool is_marked(const Emitter *emitter, const void *item)
{
    return map_get(&emitter->non_uniform, pointer_key(item)) != NULL;
}

static void mark(Emitter *emitter, const void *item)
{
    map_put(emitter->arena, &emitter->non_uniform, pointer_key(item), emitter);
}

static const Inst *root_of(const Inst *pointer)
{
    while (pointer->op == SpvOpAccessChain)
        pointer = pointer->operands[0];
    return pointer;
}

static void follow_call(Emitter *emitter, const Inst *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Inst *argument = call->operands[i];
        const Inst *parameter = call->callee->parameters.items[i];
        if (is_marked(emitter, argument))
            mark(emitter, parameter);
        else if (argument->type->kind == TYPE_POINTER && is_marked(emitter, parameter))
            mark(emitter, root_of(argument));
    }
    if (is_marked(emitter, call->callee))
        mark(emitter, call);
}

static void follow(Emitter *emitter, const IrFunction *function, const Inst *inst)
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
            mark(emitter, root_of(inst->operands[0]));
        break;
    case SpvOpReturnValue:
        if (is_marked(emitter, inst->operands[0]))
            mark(emitter, function);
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
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        uint32_t known = emitter->non_uniform.count;
        VEC_EACH (i, module->functions) {
            const IrFunction *function = module->functions.items[i];
            VEC_EACH (j, function->body)
                if (emitter->non_uniform.count || function->body.items[j]->op == IR_NON_UNIFORM)
                    follow(emitter, function, function->body.items[j]);
        }
        if (emitter->non_uniform.count == known)
            return;
    }
    emitter->all_non_uniform = true;
}

bool spirv_is_non_uniform(const Emitter *emitter, const Inst *inst)
{
    return emitter->all_non_uniform || is_marked(emitter, inst);
}
