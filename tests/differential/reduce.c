/* Shrinks a failing program, one small change at a time, until no change keeps the failure. */
#include "program.h"

#include <string.h>

typedef struct {
    Program *program;
    bool (*still_fails)(const Program *, void *);
    void *context;
    bool has_shrunk;
} Reducer;

/* `replacement` is copied, so it may be a part of `node`. */
static bool try_replacing(Reducer *reducer, Node *node, const Node *replacement)
{
    Node original = *node;
    *node = *replacement;
    node->is_needed = original.is_needed;
    if (!program_interpret(reducer->program) &&
        reducer->still_fails(reducer->program, reducer->context))
        return reducer->has_shrunk = true;
    *node = original;
    return false;
}

static bool is_constant(const Node *node)
{
    return node->kind == NODE_CONSTANT ||
           (node->kind == NODE_CONVERT && node->children[0]->kind == NODE_CONSTANT);
}

/* Puts something of the same type from within `inner` in the place of `node`. */
static bool try_hoisting(Reducer *reducer, Node *node, const Node *inner, uint32_t depth)
{
    for (uint32_t i = 0; depth && i < inner->count; i++) {
        const Node *child = inner->children[i];
        bool fits = child->type == node->type && !child->is_place && child->kind != NODE_LIST;
        if (fits ? try_replacing(reducer, node, child)
                 : try_hoisting(reducer, node, child, depth - 1))
            return true;
    }
    return false;
}

static void reduce_expression(Reducer *reducer, Node *node)
{
    if (is_constant(node))
        return;
    if (!node->is_place && node->type->shape != VOID && !node->type->holds_handle &&
        (try_replacing(reducer, node, node_constant(reducer->program, node->type, 1)) ||
         try_replacing(reducer, node, node_constant(reducer->program, node->type, 0))))
        return;
    while (!node->is_place && node->type->shape != VOID && try_hoisting(reducer, node, node, 3))
        continue;
    /* The second operand of a step is not in the text. */
    for (uint32_t i = 0; i < (node->kind == NODE_STEP ? 1 : node->count); i++)
        reduce_expression(reducer, node->children[i]);
}

/* Whether a `break` or `continue` in it needs the statement around it. */
static bool has_jump(const Node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        if (has_jump(node->children[i]))
            return true;
    }
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
}

static bool try_unwrapping(Reducer *reducer, Node *node)
{
    if (node->kind == NODE_IF)
        return try_replacing(reducer, node, node->children[1]) ||
               try_replacing(reducer, node, node->children[2]);
    if (node->kind < NODE_FOR || node->kind > NODE_DO || has_jump(node->children[1]))
        return false;
    Node *start = node->kind == NODE_FOR ? node->children[2] : NULL;
    return try_replacing(
        reducer, node,
        node_new(reducer->program, NODE_BLOCK, node->type, start, node->children[1]));
}

static bool try_removing(Reducer *reducer, Node *block, uint32_t index)
{
    const Node *statement = block->children[index];
    program_count_uses(reducer->program);
    if (statement->is_needed || (statement->kind == NODE_DECLARE && statement->variable->uses))
        return false;
    Node shorter = *block;
    memmove((void *)&shorter.children[index], (void *)&shorter.children[index + 1],
            sizeof(Node *) * (--shorter.count - index));
    return try_replacing(reducer, block, &shorter);
}

static void reduce_statement(Reducer *reducer, Node *node)
{
    if (node->kind < NODE_BLOCK) {
        reduce_expression(reducer, node);
        return;
    }
    try_unwrapping(reducer, node);
    for (uint32_t i = node->count; i--;) {
        if (node->kind != NODE_BLOCK || !try_removing(reducer, node, i))
            reduce_statement(reducer, node->children[i]);
    }
}

void program_reduce(Program *program, bool (*still_fails)(const Program *, void *), void *context)
{
    Reducer reducer = {program, still_fails, context, true};
    while (reducer.has_shrunk) {
        reducer.has_shrunk = false;
        for (uint32_t i = program->function_count; i--;) {
            program_count_uses(program);
            if (program->functions[i]->uses)
                reduce_statement(&reducer, program->functions[i]->body);
        }
        for (uint32_t i = 0; i < program->global_count; i++) {
            program_count_uses(program);
            if (program->globals[i]->uses && program->globals[i]->initializer)
                reduce_expression(&reducer, program->globals[i]->initializer);
        }
    }
}
