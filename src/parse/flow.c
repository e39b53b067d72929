/* Whether control can run off the end of a statement. It errs towards "no", so that a warning
 * about a missing return is not a false alarm. */
#include "parse/grammar.h"

/* The ways in which control may leave a statement, other than out of the function. */
typedef enum {
    LEAVES_AT_END = 1 << 0,
    LEAVES_BY_BREAK = 1 << 1,
    LEAVES_BY_CONTINUE = 1 << 2
} Exits;

static uint32_t list_exits(const Stmt *list);

static bool is_constant(const Expr *condition, bool value)
{
    return condition->kind == EXPR_CONSTANT && (condition->scalars[0].u != 0) == value;
}

static uint32_t if_exits(const Stmt *stmt)
{
    uint32_t exits = 0;
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        if (!is_constant(stmt->expr, false))
            exits |= list_exits(stmt->body);
        if (is_constant(stmt->expr, true))
            return exits;
    }
    return exits | list_exits(stmt);
}

static uint32_t loop_exits(const Stmt *loop)
{
    uint32_t body = list_exits(loop->body);
    bool reaches_test = loop->kind != STMT_DO || body & (LEAVES_AT_END | LEAVES_BY_CONTINUE);
    bool test_may_fail = loop->expr && !is_constant(loop->expr, true);
    return body & LEAVES_BY_BREAK || (reaches_test && test_may_fail) ? LEAVES_AT_END : 0;
}

static uint32_t switch_exits(const Stmt *stmt)
{
    /* The cases of an enum are taken to be all its values. */
    const Expr *selector = stmt->expr;
    bool has_every_case =
        selector->kind == EXPR_CONSTANT ||
        (selector->kind == EXPR_CONVERT && selector->operand->type->kind == TYPE_ENUM);
    for (const Stmt *inner = stmt->body; inner; inner = inner->next)
        has_every_case |= inner->kind == STMT_DEFAULT;
    uint32_t body = list_exits(stmt->body);
    bool ends = !has_every_case || body & (LEAVES_AT_END | LEAVES_BY_BREAK);
    return (body & LEAVES_BY_CONTINUE) | (ends ? LEAVES_AT_END : 0);
}

static uint32_t stmt_exits(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_BLOCK:
        return list_exits(stmt->body);
    case STMT_IF:
        return if_exits(stmt);
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO:
        return loop_exits(stmt);
    case STMT_SWITCH:
        return switch_exits(stmt);
    case STMT_BREAK:
        return LEAVES_BY_BREAK;
    case STMT_CONTINUE:
        return LEAVES_BY_CONTINUE;
    case STMT_RETURN:
    case STMT_DISCARD:
        return 0;
    default:
        return LEAVES_AT_END;
    }
}

static uint32_t list_exits(const Stmt *list)
{
    uint32_t exits = LEAVES_AT_END;
    for (const Stmt *stmt = list; stmt; stmt = stmt->next) {
        if (exits & LEAVES_AT_END || stmt_is_label(stmt))
            exits = (exits & ~(uint32_t)LEAVES_AT_END) | stmt_exits(stmt);
    }
    return exits;
}

bool stmt_can_complete(const Stmt *stmt)
{
    /* Most functions end with a return. */
    const Stmt *last = stmt->kind == STMT_BLOCK ? stmt->body : NULL;
    while (last && last->next)
        last = last->next;
    return !(last && last->kind == STMT_RETURN) && stmt_exits(stmt) & LEAVES_AT_END;
}
