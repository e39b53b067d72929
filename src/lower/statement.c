/* Statements, as the IR's regions. */
#include "ast/walk.h"
#include "lower/core.h"

/* A longer `else if` chain is not nested: SPIR-V limits the depth of control flow. */
enum { MAX_NESTED_CHAIN = 24 };

static void lower_statement(Lowering *lowering, const Stmt *stmt);

void lower_statements(Lowering *lowering, const Stmt *list)
{
    for (; list; list = list->next)
        lower_statement(lowering, list);
}

const IrScope *enter_scope(Lowering *lowering, SourceLoc loc)
{
    const IrScope *outer = lowering->builder.scope;
    if (lowering->compilation->options->debug & DEBUG_SCOPES) {
        IrScope *scope = ARENA_NEW(lowering->arena, IrScope);
        *scope = (IrScope){.function = lowering->function, .parent = outer, .loc = loc};
        lowering->builder.scope = scope;
    }
    return outer;
}

static SpvSelectionControlMask selection_control(const Stmt *stmt)
{
    if (attribute_find(stmt->attributes, ATTRIBUTE_FLATTEN))
        return SpvSelectionControlFlattenMask;
    if (attribute_find(stmt->attributes, ATTRIBUTE_BRANCH))
        return SpvSelectionControlDontFlattenMask;
    return SpvSelectionControlNoneMask;
}

static bool is_lone_if(const Stmt *stmt)
{
    return stmt && stmt->kind == STMT_IF && !stmt->next;
}

/* Opens the `if` and lowers its first branch. */
static Region *lower_then(Lowering *lowering, const Stmt *stmt)
{
    lowering->builder.loc = stmt->loc;
    Region *region =
        ir_if(&lowering->builder, lower_expr(lowering, stmt->expr), selection_control(stmt));
    lower_statements(lowering, stmt->body);
    return region;
}

/* Each link leaves one block, so the links stand side by side. */
static void lower_long_chain(Lowering *lowering, const Stmt *stmt)
{
    Builder *builder = &lowering->builder;
    Region *chain = ir_block(builder);
    for (; is_lone_if(stmt); stmt = stmt->otherwise) {
        Region *region = lower_then(lowering, stmt);
        ir_break(builder, chain);
        ir_end(builder, region);
    }
    lower_statements(lowering, stmt);
    ir_end(builder, chain);
}

static void lower_if(Lowering *lowering, const Stmt *stmt)
{
    uint32_t links = 0;
    for (const Stmt *link = stmt->otherwise; is_lone_if(link) && links <= MAX_NESTED_CHAIN; links++)
        link = link->otherwise;

    Region *region = lower_then(lowering, stmt);
    if (stmt->otherwise)
        ir_else(&lowering->builder, region);
    if (links > MAX_NESTED_CHAIN) {
        lower_long_chain(lowering, stmt->otherwise);
    } else if (links) {
        /* The chain's length is bounded here, so it takes none of the user's nesting. */
        lower_if(lowering, stmt->otherwise);
    } else {
        lower_statements(lowering, stmt->otherwise);
    }
    ir_end(&lowering->builder, region);
}

/* A loop is unrolled whole or not at all, so the argument of [unroll] does not matter. */
static SpvLoopControlMask loop_control(const Stmt *stmt)
{
    if (attribute_find(stmt->attributes, ATTRIBUTE_UNROLL))
        return SpvLoopControlUnrollMask;
    bool stays_rolled = attribute_find(stmt->attributes, ATTRIBUTE_LOOP) ||
                        attribute_find(stmt->attributes, ATTRIBUTE_FASTOPT);
    return stays_rolled ? SpvLoopControlDontUnrollMask : SpvLoopControlNoneMask;
}

static void leave_unless(Lowering *lowering, const Expr *condition, Region *loop)
{
    Builder *builder = &lowering->builder;
    if (!condition)
        return;
    builder->loc = condition->loc;
    Region *test = ir_if(builder, lower_expr(lowering, condition), SpvSelectionControlNoneMask);
    ir_else(builder, test);
    ir_break(builder, loop);
    ir_end(builder, test);
}

static void lower_loop(Lowering *lowering, const Stmt *stmt)
{
    Builder *builder = &lowering->builder;
    const IrScope *outer_scope = builder->scope;
    if (stmt->kind == STMT_FOR && stmt->start) {
        enter_scope(lowering, stmt->loc);
        lower_statements(lowering, stmt->start);
        builder->loc = stmt->loc;
    }
    Region *loop = ir_loop(builder, loop_control(stmt));
    if (stmt->kind != STMT_DO)
        leave_unless(lowering, stmt->expr, loop);

    JumpTargets outer = lowering->targets;
    lowering->targets = (JumpTargets){loop, loop};
    lower_statements(lowering, stmt->body);
    lowering->targets = outer;

    builder->loc = stmt->loc;
    ir_continuing(builder, loop);
    if (stmt->kind == STMT_DO)
        leave_unless(lowering, stmt->expr, loop);
    else if (stmt->step)
        lower_expr(lowering, stmt->step);
    ir_end(builder, loop);
    builder->scope = outer_scope;
}

/* Returns the statement after the labels. */
static const Stmt *lower_labels(Lowering *lowering, Region *region, const Stmt *label)
{
    uint32_t first = lowering->operands.count;
    bool is_default = false;
    lowering->builder.loc = label->loc;
    for (; stmt_is_label(label); label = label->next) {
        if (label->kind == STMT_CASE)
            push_operand(lowering, lower_expr(lowering, label->expr));
        else
            is_default = true;
    }
    uint32_t count = lowering->operands.count - first;
    ir_case(&lowering->builder, region, count ? lowering->operands.items + first : NULL, count,
            is_default);
    lowering->operands.count = first;
    return label;
}

/* A variable that is declared under one label is in scope under the next. Before HLSL 2021, so is
 * that of a `for`. */
static void declare_ahead(Lowering *lowering, const Stmt *list)
{
    for (; list; list = list->next) {
        if (list->kind == STMT_DECLARATION)
            declare_local(lowering, list->variable);
        else if (list->kind == STMT_FOR)
            declare_ahead(lowering, list->start);
    }
}

static void lower_switch(Lowering *lowering, const Stmt *stmt)
{
    Builder *builder = &lowering->builder;
    Inst *selector = lower_expr(lowering, stmt->expr);
    const IrScope *outer_scope = enter_scope(lowering, stmt->loc);
    declare_ahead(lowering, stmt->body);
    const Stmt *next = stmt->body;
    while (next && !stmt_is_label(next))
        next = next->next;
    if (next) {
        Region *outer = lowering->targets.breakable;
        Region *region = ir_switch(builder, selector, selection_control(stmt));
        lowering->targets.breakable = region;
        while (next) {
            for (next = lower_labels(lowering, region, next); next && !stmt_is_label(next);
                 next = next->next)
                lower_statement(lowering, next);
        }
        lowering->targets.breakable = outer;
        ir_end(builder, region);
    }
    builder->scope = outer_scope;
}

static bool demotes(const Options *options)
{
    return options_list_extension(options, "SPV_EXT_demote_to_helper_invocation") ||
           options->spirv_version >= SPIRV_VERSION(1, 6);
}

void lower_discard(Lowering *lowering)
{
    if (lowering->stage != STAGE_PIXEL && lowering->stage != STAGE_LIBRARY)
        lower_error(lowering, NULL, "only a pixel shader can discard");
    else if (demotes(lowering->compilation->options))
        ir_add(&lowering->builder, SpvOpDemoteToHelperInvocation, NULL, NO_OPERANDS);
    else
        ir_add(&lowering->builder, SpvOpKill, NULL, NO_OPERANDS);
}

static void lower_return(Lowering *lowering, const Stmt *stmt)
{
    const Variable *result = &lowering->function->result;
    Inst *value = stmt->expr ? lower_expr(lowering, stmt->expr) : NULL;
    if (result->type->kind == TYPE_VOID) {
        ir_add(&lowering->builder, SpvOpReturn, NULL, NO_OPERANDS);
        return;
    }
    if (!value)
        value = ir_undefined(lowering->module, result->type);
    else if (result->qualifiers & QUALIFIER_PRECISE)
        value = make_precise(lowering, value, result);
    ir_add(&lowering->builder, SpvOpReturnValue, NULL, OPERANDS(value));
}

static void lower_compound(Lowering *lowering, const Stmt *stmt)
{
    nesting_enter(lowering->compilation, stmt->loc);
    if (stmt->kind == STMT_BLOCK) {
        const IrScope *outer = enter_scope(lowering, stmt->loc);
        lower_statements(lowering, stmt->body);
        lowering->builder.scope = outer;
    } else if (stmt->kind == STMT_IF) {
        lower_if(lowering, stmt);
    } else if (stmt->kind == STMT_SWITCH) {
        lower_switch(lowering, stmt);
    } else {
        lower_loop(lowering, stmt);
    }
    nesting_leave(lowering->compilation);
}

static void lower_statement(Lowering *lowering, const Stmt *stmt)
{
    lowering->builder.loc = stmt->loc;
    switch (stmt->kind) {
    case STMT_EXPRESSION:
        if (stmt->expr)
            lower_expr(lowering, stmt->expr);
        break;
    case STMT_DECLARATION:
        define_local(lowering, stmt->variable);
        break;
    case STMT_CASE:
    case STMT_DEFAULT:
        lower_error(lowering, NULL, "a case label must stand directly in its switch");
        break;
    case STMT_BREAK:
        ir_break(&lowering->builder, lowering->targets.breakable);
        break;
    case STMT_CONTINUE:
        ir_continue(&lowering->builder, lowering->targets.loop);
        break;
    case STMT_DISCARD:
        lower_discard(lowering);
        break;
    case STMT_RETURN:
        lower_return(lowering, stmt);
        break;
    default:
        lower_compound(lowering, stmt);
        break;
    }
}
