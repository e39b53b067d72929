/* The expression checker's state, its rules for each dialect, and its errors. */
#include "sema/typing.h"

static const TypingRules typing_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.follows_version = true, .rounds_relaxed_constants = true},
    [DIALECT_GLSLANG] = {.wraps_integer_literals = true,
                         .loose_initializers = true,
                         .compares_aggregates = true,
                         .ranks_by_distance = true},
};

void sema_init(Sema *sema, Tree *tree)
{
    *sema = (Sema){.compilation = tree->compilation,
                   .arena = tree->compilation->arena,
                   .types = tree->types,
                   .tree = tree,
                   .rules = &typing_rules[tree->compilation->dialect]};
}

Expr *sema_poison(Sema *sema, SourceLoc loc)
{
    return expr_new(sema->arena, EXPR_ERROR, loc, sema->types->error);
}

Expr *sema_error(Sema *sema, SourceLoc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(sema->arena, format, arguments);
    va_end(arguments);
    report_error(sema->compilation, loc, "%s", message);
    return sema_poison(sema, loc);
}

const char *sema_type_name(Sema *sema, const Type *type)
{
    return type_name(sema->arena, type);
}
