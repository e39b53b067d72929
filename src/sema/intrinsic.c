/* Turns a call into an EXPR_INTRINSIC: picks the row, has the arguments matched to it, and folds
 * the result if it is constant. */
#include "base/spelling.h"
#include "sema/intrinsic_check.h"
#include "sema/typing.h"

#include <string.h>

static const IntrinsicRules intrinsic_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.strict_domains = true, .samplers_must_match = true},
    [DIALECT_GLSLANG] = {.samples_integers = true,
                         .adds_floats_atomically = true,
                         .stores_uints = true,
                         .results_follow_arguments = true,
                         .compares_whole_vectors = true},
};

bool intrinsic_exists(Name *name)
{
    const Intrinsic *intrinsic = intrinsic_first(name);
    return intrinsic && intrinsic->owner == OWNER_NONE;
}

static bool takes_count(const Intrinsic *intrinsic, const Type *object, uint32_t count)
{
    const uint16_t *parameter = intrinsic_parameter(intrinsic->signature + 1, object);
    for (; count > 0 && parameter_form(*parameter) != FORM_REST; count--) {
        if (!*parameter)
            return false;
        parameter = intrinsic_parameter(parameter + 1, object);
    }
    return !*parameter || *parameter & PARAMETER_OPTIONAL ||
           parameter_form(*parameter) == FORM_REST;
}

/* The first row from `row` on that the call could mean, whatever its arguments. */
static const Intrinsic *candidate_from(const Intrinsic *row, const Call *call)
{
    while (row && (call->object ? !intrinsic_is_method_of(row, call->object->type)
                                : row->owner != OWNER_NONE))
        row = intrinsic_next(row, call->name);
    return row;
}

static const Intrinsic *next_candidate(const Intrinsic *row, const Call *call)
{
    return candidate_from(intrinsic_next(row, call->name), call);
}

static void report_unknown_method(Sema *sema, const Call *call)
{
    Suggestion suggestion = {.written = call->name->text};
    for (const Intrinsic *row = intrinsics; row < intrinsics + INTRINSIC_COUNT; row++)
        if (row->name[0] != ':' && intrinsic_is_method_of(row, call->object->type))
            suggestion_consider(&suggestion, row->name);
    const char *hint =
        suggestion.best ? arena_format(sema->arena, "; did you mean '%s'?", suggestion.best) : "";
    sema_error(sema, call->loc, "'%s' has no method named '%s'%s",
               type_name(sema->arena, call->object->type), call->name->text, hint);
}

static const Intrinsic *choose_row(Sema *sema, const Call *call)
{
    const Type *object = call->object ? call->object->type : NULL;
    uint32_t count = call->arguments.count;
    const Intrinsic *first = candidate_from(intrinsic_first(call->name), call);
    for (const Intrinsic *row = first; row; row = next_candidate(row, call))
        if (takes_count(row, object, count))
            return row;
    if (first)
        sema_error(sema, call->loc, "no overload of '%s' takes %u argument%s", call->name->text,
                   count, count == 1 ? "" : "s");
    else if (object)
        report_unknown_method(sema, call);
    else
        sema_error(sema, call->loc, "use of undeclared identifier '%s'", call->name->text);
    for (const Intrinsic *row = first; row; row = next_candidate(row, call))
        note_signature(&(Match){.sema = sema, .call = call, .intrinsic = row, .object = object});
    return NULL;
}

/* `select` is a `?:` that evaluates both sides. */
static Expr *choose(Sema *sema, SourceLoc loc, const Type *type, Expr *const *arguments)
{
    Expr *expr = expr_new(sema->arena, EXPR_CONDITIONAL, loc, type);
    expr->choice.condition = arguments[0];
    expr->choice.if_true = arguments[1];
    expr->choice.if_false = arguments[2];
    return sema_fold(sema, expr);
}

static Expr *check_call(Sema *sema, const Call *call, const Intrinsic *intrinsic)
{
    uint32_t first = call->object != NULL;
    ExprList all = {ARENA_ARRAY(sema->arena, Expr *, first + call->arguments.count),
                    first + call->arguments.count};
    if (first)
        all.items[0] = call->object;
    for (uint32_t i = first; i < all.count; i++)
        all.items[i] = call->arguments.items[i - first];

    Match match = {.sema = sema,
                   .rules = &intrinsic_rules[sema->compilation->dialect],
                   .call = call,
                   .intrinsic = intrinsic,
                   .object = first ? call->object->type : NULL,
                   .arguments = all.items + first,
                   .count = call->arguments.count};
    const Type *type = match_intrinsic(&match);
    if (type->kind == TYPE_ERROR || any_is_error(all)) {
        note_signature(&match);
        return sema_poison(sema, call->loc);
    }
    if (intrinsic->id == INTRINSIC_RECORDS_GET)
        return sema_index(sema, call->loc, call->object,
                          match.count ? match.arguments[0]
                                      : sema_integer(sema, call->loc, SCALAR_UINT, 0));
    if (intrinsic->id == INTRINSIC_SELECT)
        return choose(sema, call->loc, type, all.items);
    Expr *expr = intrinsic_fold(&match, type);
    if (expr)
        return expr;

    expr = expr_new(sema->arena, EXPR_INTRINSIC, call->loc, type);
    expr->call.arguments = all;
    expr->call.intrinsic = intrinsic;
    if (intrinsic->id == INTRINSIC_POINTER_GET)
        expr->flags = EXPR_PLACE_FLAGS;
    return expr;
}

Expr *sema_intrinsic_call(Sema *sema, const Call *call)
{
    const Intrinsic *intrinsic = call_has_error(call) ? NULL : choose_row(sema, call);
    return intrinsic ? check_call(sema, call, intrinsic) : sema_poison(sema, call->loc);
}

/* A sample of a writable image is an element of it, whose coordinate starts with the index. */
static Expr *sample_place(Sema *sema, const Expr *texel)
{
    Expr **arguments = texel->call.arguments.items;
    const Type *type = type_vector(sema->types, SCALAR_UINT, arguments[2]->type->components + 1);
    Expr *coordinate = sema_construct(sema, texel->loc, type, (ExprList){arguments + 1, 2});
    Expr *place = expr_pair(sema->arena, EXPR_INDEX, OPERATOR_NONE, texel->loc, texel->type,
                            arguments[0], coordinate);
    place->flags = EXPR_PLACE_FLAGS;
    return place;
}

Expr *sema_image_slice(Sema *sema, SourceLoc loc, Expr *image, const Name *member, Expr *slice,
                       Expr *position)
{
    Call call = {.loc = loc, .object = image, .arguments = {(Expr *[]){slice, position}, 2}};
    if (call_has_error(&call))
        return sema_poison(sema, loc);
    bool is_mips = strcmp(member->text, "mips") == 0;
    const Intrinsic *row = &intrinsics[is_mips ? INTRINSIC_IMAGE_MIPS : INTRINSIC_IMAGE_SAMPLE_AT];
    if (!intrinsic_is_method_of(row, image->type) || (is_mips && !image_has_levels(image->type)))
        return sema_error(sema, loc, "'%s' has no member named '%s'",
                          type_name(sema->arena, image->type), member->text);
    Expr *texel = check_call(sema, &call, row);
    bool is_place = !expr_is_error(texel) && image_is(image->type, OBJECT_IS_WRITABLE);
    return is_place ? sample_place(sema, texel) : texel;
}

Expr *intrinsic_patch_barrier(Tree *tree, SourceLoc loc)
{
    Expr *expr = expr_new(tree->compilation->arena, EXPR_INTRINSIC, loc, tree->types->void_type);
    expr->call.intrinsic = &intrinsics[INTRINSIC_PATCH_BARRIER];
    return expr;
}
