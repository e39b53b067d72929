/* Expressions that name places, and those that change them. */
#include "link/layout.h"
#include "lower/core.h"

Inst *lower_buffer_data(Lowering *lowering, const Type *type, Inst *buffer)
{
    Types *types = lowering->types;
    const Type *contents =
        type_is_object_of(type, CLASS_BLOCK) ? type->element : buffer_data_type(types, type);

    /* Provisional: the buffer's Global decides, once the optimiser knows which it is. */
    bool is_constant = type->object == OBJECT_CONSTANT_BUFFER;
    const Type *pointer = type_pointer(
        types, contents, is_constant ? SpvStorageClassUniform : SpvStorageClassStorageBuffer,
        is_constant ? layout_for_constants(lowering->compilation)
                    : layout_for_storage(lowering->compilation),
        type->majorness);
    return ir_add(&lowering->builder, IR_BUFFER_DATA, pointer, OPERANDS(buffer));
}

static void evaluate_member(Lowering *lowering, const Expr *expr, Place *place)
{
    evaluate_place(lowering, expr->member.base, place);
    lowering->builder.loc = expr->loc;
    if (place->type->kind == TYPE_OBJECT)
        place_narrow_to_contents(lowering, place);
    place_narrow_to_field(lowering, place, expr->member.field);
    if (expr->member.bit_width) {
        place_derive(lowering, place, PLACE_BITS, expr->type);
        place->bits.offset = expr->member.bit_offset;
        place->bits.width = expr->member.bit_width;
    }
}

static void evaluate_index(Lowering *lowering, const Expr *expr, Place *place)
{
    const Type *type = expr->left->type;
    if (type_is_object_of(type, CLASS_HEAP)) {
        /* An element of a heap is only its index, until it is converted to a resource. */
        *place = place_of_value(lower_expr(lowering, expr->right), expr->type);
        return;
    }
    if (type_is_object_of(type, CLASS_IMAGE)) {
        *place = (Place){.kind = PLACE_TEXEL, .type = expr->type, .image_type = type};
        place->inst = lower_expr(lowering, expr->left);
        place->index = lower_expr(lowering, expr->right);
        return;
    }
    evaluate_place(lowering, expr->left, place);
    if (type_is_object_of(type, CLASS_STRUCTURED) || type_is_object_of(type, CLASS_NODE_RECORDS))
        place_narrow_to_contents(lowering, place);
    Inst *index = lower_expr(lowering, expr->right);
    lowering->builder.loc = expr->loc;
    place_narrow_to_part(lowering, place, index);
}

static void evaluate_conversion(Lowering *lowering, const Expr *expr, Place *place)
{
    static const uint8_t leading[] = {0, 1, 2, 3};
    evaluate_place(lowering, expr->operand, place);
    if (type_is_object_of(place->type, CLASS_BLOCK))
        place_narrow_to_contents(lowering, place);
    else if (expr->conversion == CONVERT_TRUNCATE && expr->type->kind != TYPE_MATRIX)
        place_narrow_to_swizzle(lowering, place, expr->type, leading);
    else if (place->type->value == expr->type->value && place->kind <= PLACE_SPLIT)
        place->type = expr->type;
    else
        place_derive(lowering, place, PLACE_CONVERTED, expr->type);
}

/* Returns false if `expr` is of a kind that only has a value. */
static bool evaluate_lvalue(Lowering *lowering, const Expr *expr, Place *place)
{
    bool is_lvalue = expr->flags & EXPR_IS_LVALUE;
    if (expr->kind == EXPR_MEMBER) {
        evaluate_member(lowering, expr, place);
    } else if (expr->kind == EXPR_INDEX) {
        evaluate_index(lowering, expr, place);
    } else if (expr->kind == EXPR_SWIZZLE) {
        evaluate_place(lowering, expr->swizzle.base, place);
        place_narrow_to_swizzle(lowering, place, expr->type, expr->swizzle.components);
    } else if (expr->kind == EXPR_CONVERT && expr->conversion != CONVERT_DISCARD &&
               (is_lvalue || type_is_object_of(expr->operand->type, CLASS_BLOCK))) {
        evaluate_conversion(lowering, expr, place);
    } else if (is_lvalue && expr->kind == EXPR_COMMA) {
        lower_expr(lowering, expr->left);
        evaluate_place(lowering, expr->right, place);
    } else if (is_lvalue && expr->kind == EXPR_INTRINSIC) {
        *place = place_of_pointer(lower_intrinsic(lowering, expr), expr->type);
    } else if (is_lvalue && expr_is_update(expr)) {
        lower_update(lowering, expr, place);
    } else {
        return false;
    }
    return true;
}

void evaluate_place(Lowering *lowering, const Expr *expr, Place *place)
{
    if (expr->kind == EXPR_VARIABLE) {
        place_of_variable(lowering, expr->variable, place);
        return;
    }
    nesting_enter(lowering->compilation, expr->loc);
    bool is_evaluated = evaluate_lvalue(lowering, expr, place);
    nesting_leave(lowering->compilation);
    if (!is_evaluated)
        *place = place_of_value(lower_expr(lowering, expr), expr->type);
}

Place *lower_place(Lowering *lowering, const Expr *expr)
{
    SourceLoc outer = lowering->builder.loc;
    Place *place = ARENA_NEW(lowering->arena, Place);
    evaluate_place(lowering, expr, place);
    lowering->builder.loc = outer;
    return place;
}

void lower_store_argument(Lowering *lowering, const Expr *argument, Inst *value, const Type *type)
{
    place_store_converted(lowering, lower_place(lowering, argument), value, type);
}

/* A bit-field holds less than it is given. */
static Inst *store_and_get(Lowering *lowering, const Place *place, Inst *value)
{
    place_store(lowering, place, value);
    return place->kind == PLACE_BITS ? place_load(lowering, place) : value;
}

static Inst *lower_step(Lowering *lowering, const Expr *expr, Place *place)
{
    evaluate_place(lowering, expr->operand, place);
    lowering->builder.loc = expr->loc;
    const Type *type = expr->type;
    bool adds = expr->op == OPERATOR_PRE_INCREMENT || expr->op == OPERATOR_POST_INCREMENT;
    note_read(lowering, place);
    Inst *before = place_load(lowering, place);
    Inst *after = lower_operator(lowering, adds ? OPERATOR_ADD : OPERATOR_SUBTRACT, type, before,
                                 ir_number(lowering->module, type, 1));
    after = store_and_get(lowering, place, after);
    return expr->op >= OPERATOR_POST_INCREMENT ? before : after;
}

Inst *lower_update(Lowering *lowering, const Expr *expr, Place *place)
{
    if (expr->kind == EXPR_UNARY)
        return lower_step(lowering, expr, place);

    Inst *value = lowering->rules->assigns_right_to_left ? lower_expr(lowering, expr->right) : NULL;
    evaluate_place(lowering, expr->left, place);
    if (!value)
        value = lower_expr(lowering, expr->right);
    lowering->builder.loc = expr->loc;
    if (expr->op == OPERATOR_NONE)
        return store_and_get(lowering, place, value);

    const Type *target = expr->left->type, *common = expr->right->type;
    note_read(lowering, place);
    Inst *before = lower_convert(lowering, place_load(lowering, place), target, common);
    value = lower_operator(lowering, expr->op, common, before, value);
    if (common->components > 1 && common->components < target->components) {
        place_store_converted(lowering, place, value, common);
        return place_load(lowering, place);
    }
    return store_and_get(lowering, place, lower_convert(lowering, value, common, target));
}
