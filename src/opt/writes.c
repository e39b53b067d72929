/* Finds what each loop and function may write. Specialising needs that before it enters a loop, to
 * know which values start each trip as phis.
 *
 * A function has one list of the roots that it writes, in order, and each loop is a run of it. To
 * keep repeats out, a root's `copy` is the marker of the loop that listed it last. */
#include "opt/optimizer.h"

typedef struct {
    Arena *arena;
    Insts *roots;
    Insts loops; /* The markers of those that are open, after one that stands for the function. */
} Finder;

static void add_root(Finder *finder, const Inst *pointer)
{
    Inst *root = inst_root(pointer);
    if (root->op != IR_VARIABLE && root->op != IR_PARAMETER && !inst_is_static(root))
        return;
    if (root->copy != VEC_LAST(finder->loops))
        VEC_PUSH(finder->arena, *finder->roots, root);
    root->copy = VEC_LAST(finder->loops);
}

static void add_call(Finder *finder, const Inst *call)
{
    const FunctionFacts *callee = call->callee->facts;
    for (uint32_t i = 0; i < call->count; i++)
        if (callee->writes_parameter[i])
            add_root(finder, call->operands[i]);
    VEC_EACH (i, callee->written_statics)
        add_root(finder, callee->written_statics.items[i]);
}

static void add_pointer_operands(Finder *finder, const Inst *inst)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        if (!inst_is_pointer(inst->operands[i]))
            continue;
        add_root(finder, inst->operands[i]);
        /* Inline SPIR-V may keep the address, so the variable must really have one. */
        Inst *root = inst_root(inst->operands[i]);
        if (inst->flags & INST_FOREIGN && root->op == IR_VARIABLE)
            root->flags |= INST_FOREIGN;
    }
}

void find_loop_writes(Arena *arena, const Insts *body, Insts *roots)
{
    Finder finder = {.arena = arena, .roots = roots};
    VEC_PUSH(arena, finder.loops, VEC_LAST(*body));
    VEC_EACH (i, *body) {
        Inst *inst = body->items[i];
        inst->mark = i + 1;
        if (inst->op == IR_LOOP) {
            Writes *writes = ARENA_NEW(arena, Writes);
            *writes = (Writes){.roots = roots, .first = roots->count};
            inst->label->region->writes = writes;
            VEC_PUSH(arena, finder.loops, inst);
        } else if (inst->op == IR_END && inst->label->region->kind == IR_LOOP) {
            inst->label->region->writes->end = roots->count;
            finder.loops.count--;
        } else if (inst->op == IR_CALL) {
            add_call(&finder, inst);
        } else if (!value_is_op(inst, SpvOpLoad) && !value_is_op(inst, SpvOpAccessChain)) {
            add_pointer_operands(&finder, inst);
        }
    }
    VEC_EACH (i, *roots)
        roots->items[i]->copy = NULL;
}

void find_writes(Arena *arena, IrFunction *function)
{
    FunctionFacts *facts = function->facts;
    Insts *roots = ARENA_NEW(arena, Insts);
    find_loop_writes(arena, &function->body, roots);

    VEC_EACH (i, *roots) {
        Inst *root = roots->items[i];
        if (inst_is_static(root) && !root->copy)
            VEC_PUSH(arena, facts->written_statics, root);
        root->copy = root;
    }
    facts->writes_parameter = ARENA_ARRAY(arena, bool, function->parameters.count);
    VEC_EACH (i, function->parameters)
        facts->writes_parameter[i] = function->parameters.items[i]->copy;
    VEC_EACH (i, *roots)
        roots->items[i]->copy = NULL;
}
