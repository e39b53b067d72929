/* Orders the functions with callees first, and refuses recursion, which SPIR-V cannot express. The
 * search keeps its own stack, since a chain of calls may be as long as the source. */
#include "lower/core.h"

typedef enum { UNVISITED, OPEN, FINISHED } Visit;

typedef struct {
    IrFunction *function;
    uint32_t next; /* In its body. */
} Frame;

typedef VEC(Frame) Frames;

enum { MAX_CYCLE_NOTES = 8 };

static void report_cycle(Compilation *compilation, const Frames *frames, const Inst *call)
{
    report_error(compilation, call->loc, "recursive call of '%s': a shader cannot recurse",
                 call->callee->source->name);
    uint32_t index = frames->count - 1;
    for (uint32_t notes = 0;
         frames->items[index].function != call->callee && notes < MAX_CYCLE_NOTES; notes++) {
        const Frame *caller = &frames->items[--index];
        const Inst *step = caller->function->body.items[caller->next - 1];
        report_note(compilation, step->loc, "'%s' is called from '%s'", step->callee->source->name,
                    caller->function->source->name);
    }
}

static void open_function(Arena *arena, Frames *frames, IrFunction *function)
{
    function->mark = OPEN;
    VEC_PUSH(arena, *frames, (Frame){function, 0});
}

static void search(IrModule *module, Frames *frames)
{
    while (frames->count) {
        Frame *top = &VEC_LAST(*frames);
        if (top->next == top->function->body.count) {
            top->function->mark = FINISHED;
            VEC_PUSH(module->arena, module->callees_first, top->function);
            frames->count--;
            continue;
        }
        const Inst *inst = top->function->body.items[top->next++];
        if (inst->op == IR_CALL && inst->callee->mark == OPEN)
            report_cycle(module->compilation, frames, inst);
        else if (inst->op == IR_CALL && inst->callee->mark == UNVISITED)
            open_function(module->arena, frames, inst->callee);
    }
}

void order_call_graph(IrModule *module)
{
    Frames frames = {0};
    VEC_EACH (i, module->functions) {
        if (module->functions.items[i]->mark != UNVISITED)
            continue;
        open_function(module->arena, &frames, module->functions.items[i]);
        search(module, &frames);
    }
    VEC_EACH (i, module->functions)
        module->functions.items[i]->mark = UNVISITED;
}
