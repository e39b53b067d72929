/* Expressions, for their values. */
#include "lower/core.h"

/* The most nodes that are evaluated needlessly to save a branch. */
enum { MAX_SPECULATED_NODES = 12 };

Inst *lower_error(Lowering *lowering, const Type *type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(lowering->arena, format, arguments);
    va_end(arguments);
    report_error(lowering->compilation, lowering->builder.loc, "%s", message);
    return type && type->kind != TYPE_VOID ? ir_undefined(lowering->module, type) : NULL;
}

static bool is_harmless(const Expr *expr)
{
    if (expr->type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY))
        return false;
    switch (expr->kind) {
    case EXPR_CONSTANT:
    case EXPR_VARIABLE:
    case EXPR_MEMBER:
    case EXPR_SWIZZLE:
    case EXPR_CONVERT:
    case EXPR_CONSTRUCT:
        return true;
    case EXPR_UNARY:
        return !expr_is_update(expr);
    case EXPR_BINARY:
        return expr->op != OPERATOR_DIVIDE && expr->op != OPERATOR_REMAINDER;
    default:
        return false;
    }
}

static bool is_cheap(const Expr *expr, uint32_t *nodes)
{
    if (++*nodes > MAX_SPECULATED_NODES || !is_harmless(expr))
        return false;
    for (uint32_t i = 0, count = expr_child_count(expr); i < count; i++) {
        if (!is_cheap(expr_child(expr, i), nodes))
            return false;
    }
    return true;
}

/* Whether evaluating `expr` can neither be noticed nor cost more than a branch around it. */
static bool may_speculate(const Lowering *lowering, const Expr *expr)
{
    uint32_t nodes = 0;
    return lowering->compilation->options->optimize && type_has_scalars(expr->type) &&
           !type_has_rows(expr->type) && is_cheap(expr, &nodes);
}

static Inst *lower_short_circuit(Lowering *lowering, const Expr *expr, Inst *left)
{
    Builder *builder = &lowering->builder;
    Inst *result = ir_variable(builder, expr->type, NULL);
    bool is_or = expr->op == OPERATOR_LOGICAL_OR;
    ir_store(builder, result, ir_bool(lowering->module, is_or));
    Region *region = ir_if(builder, left, SpvSelectionControlNoneMask);
    if (is_or)
        ir_else(builder, region);
    ir_store(builder, result, lower_expr(lowering, expr->right));
    ir_end(builder, region);
    return ir_load(builder, result);
}

static Inst *lower_binary(Lowering *lowering, const Expr *expr, Inst *left)
{
    if (expr->flags & EXPR_SHORT_CIRCUITS && !may_speculate(lowering, expr->right))
        return lower_short_circuit(lowering, expr, left);
    Inst *right = lower_expr(lowering, expr->right);
    return lower_operator(lowering, expr->op, expr->left->type, left, right);
}

static Inst *convert_buffer_pointer(Lowering *lowering, Inst *value, const Type *from,
                                    const Type *to)
{
    Builder *builder = &lowering->builder;
    const Type *address = type_scalar(lowering->types, SCALAR_UINT64);
    if (from->kind != TYPE_OBJECT)
        return ir_add(builder, SpvOpConvertUToPtr, to,
                      OPERANDS(lower_convert(lowering, value, from, address)));
    if (to->kind == TYPE_OBJECT)
        return ir_add(builder, SpvOpBitcast, to, OPERANDS(value));
    return lower_convert(lowering, ir_add(builder, SpvOpConvertPtrToU, address, OPERANDS(value)),
                         address, to);
}

static Inst *lower_conversion(Lowering *lowering, const Expr *expr, Inst *value)
{
    const Type *from = expr->operand->type, *to = expr->type;
    if (expr->conversion == CONVERT_DISCARD)
        return NULL;
    if (expr->conversion != CONVERT_OBJECT || from->value == to->value)
        return lower_convert(lowering, value, from, to);
    if (type_is_object_of(from, CLASS_BLOCK))
        return ir_load(&lowering->builder, lower_buffer_data(lowering, from, value));
    if (!type_is_object_of(from, CLASS_HEAP))
        return convert_buffer_pointer(lowering, value, from, to);
    Inst *heap =
        ir_global(lowering->module,
                  link_heap(lowering->interface, expr->operand->type->object == OBJECT_HEAP_SAMPLER,
                            to, expr->loc));
    return ir_add(&lowering->builder, IR_INDEX, to, OPERANDS(heap, value));
}

/* The operand that a link of a chain evaluates first, or null if `expr` is no such link. */
static const Expr *chain_operand(const Expr *expr)
{
    if (expr->kind == EXPR_BINARY || expr->kind == EXPR_COMMA)
        return expr->left;
    if (expr->kind == EXPR_CONVERT && !type_is_object_of(expr->operand->type, CLASS_BLOCK))
        return expr->operand;
    return NULL;
}

/* `a + b + c ...` nests as deep as it is long, so it is walked without recursion. */
static Inst *lower_chain(Lowering *lowering, const Expr *expr)
{
    uint32_t first = lowering->chain.count;
    for (const Expr *operand; (operand = chain_operand(expr)); expr = operand)
        VEC_PUSH(lowering->arena, lowering->chain, expr);
    Inst *value = lower_expr(lowering, expr);
    while (lowering->chain.count > first) {
        const Expr *link = VEC_POP(lowering->chain);
        lowering->builder.loc = link->loc;
        if (link->kind == EXPR_BINARY)
            value = lower_binary(lowering, link, value);
        else if (link->kind == EXPR_CONVERT)
            value = lower_conversion(lowering, link, value);
        else
            value = lower_expr(lowering, link->right);
    }
    return value;
}

/* `result` is null if the choice is void. */
static void lower_arm(Lowering *lowering, const Expr *arm, Inst *result)
{
    Inst *value = lower_expr(lowering, arm);
    if (result)
        ir_store(&lowering->builder, result, value);
}

static Inst *lower_conditional(Lowering *lowering, const Expr *expr)
{
    Builder *builder = &lowering->builder;
    const Expr *if_true = expr->choice.if_true, *if_false = expr->choice.if_false;
    const Type *type = expr->type;
    Inst *condition = lower_expr(lowering, expr->choice.condition);
    bool is_void = type->kind == TYPE_VOID;
    if (!(expr->flags & EXPR_SHORT_CIRCUITS) ||
        (may_speculate(lowering, if_true) && may_speculate(lowering, if_false))) {
        Inst *true_value = lower_expr(lowering, if_true);
        Inst *false_value = lower_expr(lowering, if_false);
        return is_void ? NULL : lower_select(lowering, type, condition, true_value, false_value);
    }

    if (type_is_object_of(type, CLASS_HEAP))
        type = type_scalar(lowering->types, SCALAR_UINT);
    Inst *result = is_void ? NULL : ir_variable(builder, type, NULL);
    Region *region = ir_if(builder, condition, SpvSelectionControlNoneMask);
    lower_arm(lowering, if_true, result);
    ir_else(builder, region);
    lower_arm(lowering, if_false, result);
    ir_end(builder, region);
    return result ? ir_load(builder, result) : NULL;
}

static Inst *lower_constructor(Lowering *lowering, const Expr *expr)
{
    const Type *element = type_without_arrays(expr->type);
    uint32_t first = lowering->pieces.count;
    for (uint32_t i = 0; i < expr->call.arguments.count; i++) {
        const Expr *argument = expr->call.arguments.items[i];
        Inst *value = lower_expr(lowering, argument);
        const Type *type = argument->type;
        if (type_is_numeric(type) && type_is_numeric(element) && type->scalar != element->scalar) {
            /* One conversion of a vector, rather than one for each of its components. */
            type = type_with_scalar(lowering->types, type, element->scalar);
            value = lower_convert(lowering, value, argument->type, type);
        }
        push_piece(lowering, value, type);
    }
    return aggregate_from_pieces(lowering, expr->type, first);
}

static Inst *lower_through_place(Lowering *lowering, const Expr *expr)
{
    Place place;
    if (expr_is_update(expr))
        return lower_update(lowering, expr, &place);
    evaluate_place(lowering, expr, &place);
    lowering->builder.loc = expr->loc;
    note_read(lowering, &place);
    return place_load(lowering, &place);
}

static Inst *lower_operation(Lowering *lowering, const Expr *expr)
{
    if (chain_operand(expr))
        return lower_chain(lowering, expr);
    switch (expr->kind) {
    case EXPR_UNARY:
        if (expr_is_update(expr))
            break;
        return lower_operator(lowering, expr->op, expr->type, lower_expr(lowering, expr->operand),
                              NULL);
    case EXPR_CONDITIONAL:
        return lower_conditional(lowering, expr);
    case EXPR_CONSTRUCT:
        return lower_constructor(lowering, expr);
    case EXPR_CALL:
        return lower_call(lowering, expr);
    case EXPR_INTRINSIC:
        if (expr->flags & EXPR_IS_LVALUE)
            break;
        return lower_intrinsic(lowering, expr);
    case EXPR_CONVERT:
        if (expr->conversion != CONVERT_DISCARD)
            break;
        lower_expr(lowering, expr->operand);
        return NULL;
    case EXPR_ERROR:
    case EXPR_INITIALIZER_LIST:
        return lower_error(lowering, expr->type, "internal error: an unchecked expression");
    default:
        break;
    }
    return lower_through_place(lowering, expr);
}

Inst *lower_expr(Lowering *lowering, const Expr *expr)
{
    require_fixed_size(lowering, expr->type, expr->loc);
    if (expr->kind == EXPR_CONSTANT)
        return ir_constant_from(lowering->module, expr->type, expr->scalars);
    if (expr->kind == EXPR_STRING)
        return ir_text(lowering->module, IR_STRING, expr->string);

    SourceLoc outer = lowering->builder.loc;
    lowering->builder.loc = expr->loc;
    nesting_enter(lowering->compilation, expr->loc);
    Inst *value = lower_operation(lowering, expr);
    nesting_leave(lowering->compilation);
    lowering->builder.loc = outer;
    return value;
}
