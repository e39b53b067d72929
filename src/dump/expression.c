/* Expressions in glslang's notation. */
#include "dump/describe.h"

static const char operator_labels[OPERATOR_GREATER_EQUAL + 1][32] = {
    [OPERATOR_NEGATE] = "Negate value",
    [OPERATOR_LOGICAL_NOT] = "Negate conditional",
    [OPERATOR_BIT_NOT] = "Bitwise not",
    [OPERATOR_PRE_INCREMENT] = "Pre-Increment",
    [OPERATOR_PRE_DECREMENT] = "Pre-Decrement",
    [OPERATOR_POST_INCREMENT] = "Post-Increment",
    [OPERATOR_POST_DECREMENT] = "Post-Decrement",
    [OPERATOR_ADD] = "add",
    [OPERATOR_SUBTRACT] = "subtract",
    [OPERATOR_MULTIPLY] = "component-wise multiply",
    [OPERATOR_DIVIDE] = "divide",
    [OPERATOR_REMAINDER] = "mod",
    [OPERATOR_SHIFT_LEFT] = "left-shift",
    [OPERATOR_SHIFT_RIGHT] = "right-shift",
    [OPERATOR_BIT_AND] = "bitwise and",
    [OPERATOR_BIT_OR] = "inclusive-or",
    [OPERATOR_BIT_XOR] = "exclusive-or",
    [OPERATOR_LOGICAL_AND] = "logical-and",
    [OPERATOR_LOGICAL_OR] = "logical-or",
    [OPERATOR_EQUAL] = "Compare Equal",
    [OPERATOR_NOT_EQUAL] = "Compare Not Equal",
    [OPERATOR_LESS] = "Compare Less Than",
    [OPERATOR_GREATER] = "Compare Greater Than",
    [OPERATOR_LESS_EQUAL] = "Compare Less Than or Equal",
    [OPERATOR_GREATER_EQUAL] = "Compare Greater Than or Equal",
};

static const char update_verbs[OPERATOR_BIT_XOR + 1][16] = {
    [OPERATOR_ADD] = "add",
    [OPERATOR_SUBTRACT] = "subtract",
    [OPERATOR_MULTIPLY] = "multiply",
    [OPERATOR_DIVIDE] = "divide",
    [OPERATOR_REMAINDER] = "mod",
    [OPERATOR_SHIFT_LEFT] = "left shift",
    [OPERATOR_SHIFT_RIGHT] = "right shift",
    [OPERATOR_BIT_AND] = "and",
    [OPERATOR_BIT_OR] = "or",
    [OPERATOR_BIT_XOR] = "exclusive or",
};

void dumper_move_to(Dumper *dumper, SourceLoc loc)
{
    if (!loc)
        dumper->line = 0;
    else if (!dumper->is_generated)
        dumper->line = sources_resolve(&dumper->compilation->sources, loc).line;
}

static bool repeats_one_value(const Node *constant)
{
    for (uint32_t i = 1; i < constant->type->components; i++) {
        if (constant->scalars[i].u != constant->scalars[0].u)
            return false;
    }
    return true;
}

Node *without_splat(Dumper *dumper, Node *node)
{
    if (node->is_reshaping && node->children.items[0]->type->components == 1)
        return node->children.items[0];
    if (!node_is_constant(node) || !type_is_numeric(node->type) || !repeats_one_value(node))
        return node;
    Node *scalar =
        node_constant(dumper, type_scalar(dumper->types, node->type->scalar), node->scalars);
    scalar->line = node->line;
    return scalar;
}

/* An implicit change of shape takes the whole type of what it is fitted to. */
static void fit_to(Node *operand, const Node *other)
{
    if (operand->is_reshaping)
        operand->qualification = other->qualification;
}

void fit_to_parameter(Dumper *dumper, Node *argument)
{
    if (argument->is_reshaping)
        argument->qualification = qualification_new(dumper, (Qualification){.storage = " in"});
}

static bool takes_scalar_operand(Operator op)
{
    return (op >= OPERATOR_ADD && op <= OPERATOR_DIVIDE) || op == OPERATOR_SHIFT_LEFT ||
           op == OPERATOR_SHIFT_RIGHT;
}

static bool scales(Operator op, const Node *left, const Node *right)
{
    return op == OPERATOR_MULTIPLY &&
           (left->type->kind == TYPE_SCALAR) != (right->type->kind == TYPE_SCALAR);
}

Node *describe_operator(Dumper *dumper, Operator op, const Type *type, Node *left, Node *right)
{
    Node *whole_right = right;
    if (takes_scalar_operand(op))
        right = without_splat(dumper, right);
    if (op >= OPERATOR_ADD && op <= OPERATOR_DIVIDE && right == whole_right)
        left = without_splat(dumper, left);
    fit_to(left, right);
    fit_to(right, left);

    const char *label = operator_labels[op];
    if (scales(op, left, right))
        label = type->kind == TYPE_MATRIX ? "matrix-scale" : "vector-scale";
    else if (type->kind == TYPE_VECTOR && (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL))
        label = op == OPERATOR_EQUAL ? "Equal" : "NotEqual";
    return node_new(dumper, label, type, CHILDREN(left, right));
}

Node *describe_update(Dumper *dumper, Operator op, Node *target, Node *value)
{
    if (!value)
        return node_new(dumper, operator_labels[op], target->type, CHILDREN(target));
    if (op != OPERATOR_NONE && op != OPERATOR_REMAINDER)
        value = without_splat(dumper, value);
    fit_to(value, target);
    if (op == OPERATOR_NONE)
        return describe_copy(dumper, target, value);

    const char *verb = update_verbs[op];
    if (scales(op, target, value))
        verb = target->type->kind == TYPE_MATRIX ? "matrix scale" : "vector scale";
    return node_new(dumper, arena_format(dumper->arena, "%s second child into first child", verb),
                    target->type, CHILDREN(target, value));
}

static bool is_integer(const Type *type)
{
    return type_is_numeric(type) && scalar_info[type->scalar].is_integer;
}

Node *describe_integer(Dumper *dumper, const Expr *expr)
{
    if (expr->kind == EXPR_CONVERT && expr->conversion == CONVERT_COMPONENTS &&
        !(expr->flags & EXPR_IS_EXPLICIT) && is_integer(expr->type) &&
        is_integer(expr->operand->type))
        return describe_expr(dumper, expr->operand);
    Node *node = describe_expr(dumper, expr);
    /* The checker has given a literal its context's type, where the notation leaves it an int. */
    if (node_is_constant(node) && node->type->kind == TYPE_SCALAR && is_integer(node->type) &&
        node->scalars->u <= INT32_MAX)
        node->type = type_scalar(dumper->types, SCALAR_INT);
    return node;
}

static Node *describe_conversion(Dumper *dumper, const Expr *expr, Node *value)
{
    if (expr->conversion == CONVERT_DISCARD)
        return value;
    /* The notation converts the components before it drops some. */
    if (value->is_reshaping && expr->conversion == CONVERT_COMPONENTS)
        value = value->children.items[0];
    Node *node = node_convert(dumper, value, expr->type);
    if (expr->flags & EXPR_IS_EXPLICIT)
        node->is_reshaping = false;
    return node;
}

static Node *describe_link(Dumper *dumper, const Expr *link, Node *first)
{
    dumper_move_to(dumper, link->loc);
    if (link->kind == EXPR_CONVERT)
        return describe_conversion(dumper, link, first);
    bool is_shift = link->op == OPERATOR_SHIFT_LEFT || link->op == OPERATOR_SHIFT_RIGHT;
    Node *second = is_shift || (dumper->is_generated && link->op == OPERATOR_EQUAL)
                       ? describe_integer(dumper, link->right)
                       : describe_expr(dumper, link->right);
    if (link->kind == EXPR_COMMA)
        return node_new(dumper, "Comma", link->type, CHILDREN(first, second));
    return describe_operator(dumper, link->op, link->type, first, second);
}

static bool is_link(const Expr *expr)
{
    return expr->kind == EXPR_BINARY || expr->kind == EXPR_COMMA || expr->kind == EXPR_CONVERT;
}

/* `a + b + c ...` nests as deep as it is long, so it is walked without recursion. */
static Node *describe_chain(Dumper *dumper, const Expr *expr)
{
    uint32_t first = dumper->chain.count;
    for (; is_link(expr); expr = expr_child(expr, 0))
        VEC_PUSH(dumper->arena, dumper->chain, expr);
    Node *node = describe_expr(dumper, expr);
    while (dumper->chain.count > first)
        node = describe_link(dumper, VEC_POP(dumper->chain), node);
    return node;
}

static Node *describe_index(Dumper *dumper, const Expr *expr)
{
    if (expr_is_texel(expr))
        return describe_texel(dumper, expr);
    Node *base = describe_expr(dumper, expr->left), *index = describe_expr(dumper, expr->right);
    if (type_is_buffer(base->type))
        return describe_buffer_element(dumper, base, index);
    Node *node = describe_element(dumper, base, index);
    node->type = expr->type;
    return node;
}

static Node *describe_swizzle(Dumper *dumper, const Expr *expr)
{
    Node *base = describe_expr(dumper, expr->swizzle.base);
    const Type *type = expr->swizzle.base->type;
    const uint8_t *components = expr->swizzle.components;
    if (type->kind == TYPE_SCALAR || (type->components == 1 && expr->swizzle.count > 1)) {
        Node *scalar = node_convert(dumper, base, type_scalar(dumper->types, type->scalar));
        return expr->swizzle.count == 1 ? scalar
                                        : node_construct(dumper, expr->type, CHILDREN(scalar));
    }
    if (expr->swizzle.count > 1)
        return node_swizzle(dumper, base, components, expr->swizzle.count);
    if (type->kind == TYPE_MATRIX)
        base = describe_element(dumper, base, node_int(dumper, components[0] / type->columns));
    return node_component(dumper, base, components[0] % type->columns);
}

static Node *describe_member(Dumper *dumper, const Expr *expr)
{
    Node *word =
        describe_field(dumper, describe_expr(dumper, expr->member.base), expr->member.field);
    if (!expr->member.bit_width)
        return word;
    return node_new(dumper, "bitfieldExtract", expr->type,
                    CHILDREN(word, node_int(dumper, expr->member.bit_offset),
                             node_int(dumper, expr->member.bit_width)));
}

static Node *describe_change(Dumper *dumper, const Expr *expr)
{
    Node *node = describe_texel_update(dumper, expr);
    if (node)
        return node;
    Node *target = describe_expr(dumper, expr_child(expr, 0));
    Node *value = expr->kind == EXPR_ASSIGN ? describe_expr(dumper, expr->right) : NULL;
    return describe_update(dumper, expr->op, target, value);
}

static Node *describe_unary(Dumper *dumper, const Expr *expr)
{
    if (expr->op >= OPERATOR_PRE_INCREMENT)
        return describe_change(dumper, expr);
    Node *operand = describe_expr(dumper, expr->operand);
    if (expr->op == OPERATOR_PLUS)
        return operand;
    return node_new(dumper, operator_labels[expr->op], expr->type, CHILDREN(operand));
}

static Node *describe_choice(Dumper *dumper, const Expr *expr)
{
    Node *condition = describe_expr(dumper, expr->choice.condition);
    Node *if_true = describe_expr(dumper, expr->choice.if_true);
    Node *if_false = describe_expr(dumper, expr->choice.if_false);
    if (expr->choice.condition->type->kind != TYPE_SCALAR)
        return node_new(dumper, "mix", expr->type, CHILDREN(if_false, if_true, condition));
    Node *node = node_if(dumper, condition, if_true);
    node->type = expr->type;
    node->suffix = expr->flags & EXPR_SHORT_CIRCUITS ? NULL : ": no shortcircuit";
    node_add(dumper, node, node_label(dumper, "false case"));
    node_add(dumper, node, if_false);
    return node;
}

static Node *describe_call(Dumper *dumper, const Expr *expr)
{
    const Function *function = expr->call.function;
    const char *label =
        arena_format(dumper->arena, "Function Call: %s", notation_signature(dumper, function));
    Node *node = node_new(dumper, label, expr->type, NO_CHILDREN);
    node->qualification = result_qualification(dumper, function);
    for (uint32_t i = 0; i < expr->call.arguments.count; i++) {
        Node *argument = describe_expr(dumper, expr->call.arguments.items[i]);
        fit_to_parameter(dumper, argument);
        node_add(dumper, node, describe_whole(dumper, argument));
        node_add(dumper, node, describe_passed_counter(dumper, argument));
    }
    return node;
}

static Node *describe_constructor(Dumper *dumper, const Expr *expr)
{
    Node *node = node_construct(dumper, expr->type, NO_CHILDREN);
    for (uint32_t i = 0; i < expr->call.arguments.count; i++)
        node_add(dumper, node, describe_expr(dumper, expr->call.arguments.items[i]));
    return node;
}

/* The string stays on its line, whatever it holds. */
static Node *describe_string(Dumper *dumper, const Expr *expr)
{
    Text text = {.arena = dumper->arena};
    text_add_char(&text, '"');
    for (const char *at = expr->string; *at; at++) {
        if ((unsigned char)*at < ' ')
            text_format(&text, "\\%03o", (unsigned)*at);
        else
            text_add_char(&text, *at);
    }
    text_add_char(&text, '"');
    Node *node = node_constant(dumper, expr->type, NULL);
    node_add(dumper, node, node_label(dumper, text_string(&text)));
    return node;
}

static Node *describe_operation(Dumper *dumper, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return node_constant(dumper, expr->type, expr->scalars);
    case EXPR_STRING:
        return describe_string(dumper, expr);
    case EXPR_VARIABLE:
        return describe_variable(dumper, expr->variable);
    case EXPR_MEMBER:
        return describe_member(dumper, expr);
    case EXPR_INDEX:
        return describe_index(dumper, expr);
    case EXPR_SWIZZLE:
        return describe_swizzle(dumper, expr);
    case EXPR_UNARY:
        return describe_unary(dumper, expr);
    case EXPR_ASSIGN:
        return describe_change(dumper, expr);
    case EXPR_CONDITIONAL:
        return describe_choice(dumper, expr);
    case EXPR_CALL:
        return describe_call(dumper, expr);
    case EXPR_INTRINSIC:
        return describe_intrinsic(dumper, expr);
    default:
        return is_link(expr) ? describe_chain(dumper, expr) : describe_constructor(dumper, expr);
    }
}

Node *describe_expr(Dumper *dumper, const Expr *expr)
{
    uint32_t outer = dumper->line;
    dumper_move_to(dumper, expr->loc);
    nesting_enter(dumper->compilation, expr->loc);
    Node *node = describe_operation(dumper, expr);
    if (!node->type)
        node->type = expr->type;
    nesting_leave(dumper->compilation);
    dumper->line = outer;
    return node;
}
