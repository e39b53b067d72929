/* The checker of expressions. The parser calls it with typed operands and gets typed nodes.
 * Nothing here returns null: an error is reported once, and yields an EXPR_ERROR that silences
 * whatever it takes part in. */
#ifndef HLSLC_SEMA_SEMA_H
#define HLSLC_SEMA_SEMA_H

#include "ast/tree.h"
#include "base/text.h"

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Types *types;
    Tree *tree;
    const struct TypingRules *rules;
    const Type *predefined_structs[2]; /* RayDesc and the like, once named. */
    Map leaves;                        /* By a struct or array type: see `sema_leaves`. */
} Sema;

void sema_init(Sema *sema, Tree *tree);
RARELY_CALLED Expr *sema_error(Sema *sema, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3);
Expr *sema_poison(Sema *sema, SourceLoc loc); /* An EXPR_ERROR with no message. */

static inline bool expr_is_error(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

static inline bool any_is_error(ExprList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (expr_is_error(list.items[i]))
            return true;
    }
    return false;
}

/* Leaves. `text` is the token as written. */
Expr *sema_number(Sema *sema, SourceLoc loc, const char *text, uint32_t length);
Expr *sema_character(Sema *sema, SourceLoc loc, const char *text, uint32_t length);
/* Adds what is between the token's quotes, with its escapes resolved. */
void sema_string_text(Text *text, const char *token, uint32_t length);
/* An integer or bool constant that the source does not spell. */
Expr *sema_integer(Sema *sema, SourceLoc loc, ScalarKind scalar, uint64_t value);
Expr *sema_variable(Sema *sema, SourceLoc loc, Variable *variable);

/* Built-in operators. The parser has already looked for a struct's own. */
Expr *sema_unary(Sema *sema, SourceLoc loc, Operator op, Expr *operand);
Expr *sema_binary(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right);
Expr *sema_assign(Sema *sema, SourceLoc loc, Operator op, Expr *left, Expr *right);
Expr *sema_conditional(Sema *sema, SourceLoc loc, Expr *condition, Expr *if_true, Expr *if_false);
Expr *sema_comma(Sema *sema, SourceLoc loc, Expr *left, Expr *right);
Expr *sema_index(Sema *sema, SourceLoc loc, Expr *base, Expr *index);
/* A field of a struct, or of the struct in a ConstantBuffer or TextureBuffer. */
Expr *sema_member(Sema *sema, SourceLoc loc, Expr *base, uint32_t field);
Expr *sema_bit_field(Sema *sema, SourceLoc loc, Expr *base, const BitField *bit_field);
/* `base.name` on anything but a struct: swizzles, and an array's or patch's `Length`. */
Expr *sema_swizzle(Sema *sema, SourceLoc loc, Expr *base, const Name *name);

/* Conversions. Each also settles literal types. */
Expr *sema_convert(Sema *sema, Expr *expr, const Type *type); /* Implicitly. */
Expr *sema_cast(Sema *sema, SourceLoc loc, const Type *type, Expr *operand);
Expr *sema_construct(Sema *sema, SourceLoc loc, const Type *type, ExprList arguments);
/* `value` may be an EXPR_INITIALIZER_LIST. The result's type gives an unsized array its length. */
Expr *sema_initialize(Sema *sema, const Type *type, Expr *value);
Expr *sema_condition(Sema *sema, Expr *expr); /* To a bool scalar. */
Expr *sema_settle(Sema *sema, Expr *expr);    /* Where no context gives literals a type. */
/* Both clear `is_only_read` in the variable that holds the place. */
void sema_note_address_taken(const Expr *expr);
bool sema_require_writable(Sema *sema, const Expr *expr);

/* Lower is better. Costs of several arguments may be added. */
typedef uint64_t ConversionCost;
#define CONVERSION_IMPOSSIBLE UINT64_MAX
ConversionCost sema_conversion_cost(Sema *sema, const Type *from, const Type *to);
/* What the usual arithmetic conversions make of two scalar types; literal if both are. */
ScalarKind sema_common_scalar(ScalarKind left, ScalarKind right);
/* The numeric type in which two meet, by splatting and truncating; null if there is none. */
const Type *sema_common_type(Sema *sema, const Type *left, const Type *right);

/* An EXPR_CONSTANT with the expression's value, or null, silently, if it is not constant. */
Expr *sema_evaluate(Sema *sema, Expr *expr);
/* Reports that `what` must be a constant integer unless `expr` is one. */
bool sema_require_integer(Sema *sema, Expr *expr, const char *what, int64_t *value);

/* What follows a template's name: a type, or else a constant. */
typedef struct {
    const Type *type;
    uint32_t qualifiers; /* Majorness and normalisation written with the type. */
    Expr *constant;
} TemplateArgument;

typedef struct {
    SourceLoc loc;
    Name *name;
    Expr *object; /* Of a method call; else null. */
    ExprList arguments;
    const TemplateArgument *template_arguments;
    uint32_t template_argument_count;
} Call;

static inline bool call_has_error(const Call *call)
{
    return (call->object && expr_is_error(call->object)) || any_is_error(call->arguments);
}

typedef VEC(Function *) Functions;

/* The best of `candidates`, which include any instances that the parser has deduced from
 * templates; those lose ties, and among them the earlier wins.
 * Null if none fits or several do: then, if `report`, with an error. */
Function *sema_choose_overload(Sema *sema, const Call *call, const Functions *candidates,
                               bool report);
/* Of all the arguments, or CONVERSION_IMPOSSIBLE. */
ConversionCost sema_call_cost(Sema *sema, const Call *call, const Function *function);
/* Converts the arguments, and adds the default ones. */
Expr *sema_call(Sema *sema, const Call *call, Function *function);

#endif
