/* Calls of the user's functions: choosing among overloads, and passing the arguments. */
#include "base/text.h"
#include "sema/typing.h"

enum { MAX_CANDIDATE_NOTES = 12 };

/* Here and in `parameter_at`, `this` is left out: no argument stands for it. */
static uint32_t parameter_count(const Function *function)
{
    return function->parameters.count - function_has_this(function);
}

static Variable *parameter_at(const Function *function, uint32_t index)
{
    return function->parameters.items[function_has_this(function) + index];
}

static uint32_t required_count(const Function *function)
{
    uint32_t count = parameter_count(function);
    while (count && parameter_at(function, count - 1)->initializer)
        count--;
    return count;
}

static bool takes_count(const Function *function, uint32_t count)
{
    return count == parameter_count(function) ||
           (count < parameter_count(function) && count >= required_count(function));
}

static ConversionCost add_costs(ConversionCost a, ConversionCost b)
{
    if (a == CONVERSION_IMPOSSIBLE || b == CONVERSION_IMPOSSIBLE)
        return CONVERSION_IMPOSSIBLE;
    return b < CONVERSION_IMPOSSIBLE - a ? a + b : CONVERSION_IMPOSSIBLE - 1;
}

static ConversionCost argument_cost(Sema *sema, const Expr *argument, const Variable *parameter)
{
    const Type *given = argument->type, *wanted = parameter->type;
    if (given == wanted || argument->kind == EXPR_INITIALIZER_LIST || wanted->kind == TYPE_ERROR)
        return 0;
    if (!(parameter->qualifiers & QUALIFIER_OUT))
        return sema_conversion_cost(sema, given, wanted);
    /* A base class is a place within the argument, so nothing converts back. */
    if (sema_route(sema, given, wanted, false) == ROUTE_BASE)
        return sema_conversion_cost(sema, given, wanted);
    ConversionCost inward =
        parameter->qualifiers & QUALIFIER_IN ? sema_conversion_cost(sema, given, wanted) : 0;
    return add_costs(inward, sema_conversion_cost(sema, wanted, given));
}

ConversionCost sema_call_cost(Sema *sema, const Call *call, const Function *function)
{
    if (!takes_count(function, call->arguments.count))
        return CONVERSION_IMPOSSIBLE;
    ConversionCost cost = 0;
    for (uint32_t i = 0; i < call->arguments.count && cost != CONVERSION_IMPOSSIBLE; i++)
        cost = add_costs(cost,
                         argument_cost(sema, call->arguments.items[i], parameter_at(function, i)));
    return cost;
}

/* Errors. */

static const char *direction_prefix(const Variable *parameter)
{
    if (!(parameter->qualifiers & QUALIFIER_OUT))
        return "";
    return parameter->qualifiers & QUALIFIER_IN ? "inout " : "out ";
}

static const char *signature_text(Sema *sema, const Function *function)
{
    Text text = {.arena = sema->arena};
    text_format(&text, "%s(", function->name);
    for (uint32_t i = 0; i < parameter_count(function); i++) {
        const Variable *parameter = parameter_at(function, i);
        text_format(&text, "%s%s%s", i ? ", " : "", direction_prefix(parameter),
                    sema_type_name(sema, parameter->type));
    }
    text_add_char(&text, ')');
    return text_string(&text);
}

static const char *call_text(Sema *sema, const Call *call, const char *name)
{
    Text text = {.arena = sema->arena};
    text_format(&text, "%s(", name);
    for (uint32_t i = 0; i < call->arguments.count; i++)
        text_format(&text, "%s%s", i ? ", " : "",
                    sema_type_name(sema, call->arguments.items[i]->type));
    text_add_char(&text, ')');
    return text_string(&text);
}

static const char *count_mismatch(Sema *sema, const Function *function, uint32_t given)
{
    uint32_t least = required_count(function), most = parameter_count(function);
    if (least == most)
        return arena_format(sema->arena, "it takes %u argument%s, not %u", most,
                            most == 1 ? "" : "s", given);
    return arena_format(sema->arena, "it takes %u to %u arguments, not %u", least, most, given);
}

/* `function` does not fit the call. */
static const char *mismatch(Sema *sema, const Call *call, const Function *function)
{
    if (!takes_count(function, call->arguments.count))
        return count_mismatch(sema, function, call->arguments.count);
    uint32_t i = 0;
    while (argument_cost(sema, call->arguments.items[i], parameter_at(function, i)) !=
           CONVERSION_IMPOSSIBLE)
        i++;
    const Variable *parameter = parameter_at(function, i);
    const Type *given = call->arguments.items[i]->type, *wanted = parameter->type;
    bool fails_inward =
        parameter->qualifiers & QUALIFIER_IN && !sema_route(sema, given, wanted, false);
    return arena_format(sema->arena, "argument %u cannot convert %s '%s' to '%s'", i + 1,
                        fails_inward ? "from" : "back from",
                        sema_type_name(sema, fails_inward ? given : wanted),
                        sema_type_name(sema, fails_inward ? wanted : given));
}

/* Lists the candidates that cost `cost`: those that tie, or those that do not fit. */
static void report_candidates(Sema *sema, const Call *call, const Functions *candidates,
                              ConversionCost cost)
{
    Compilation *compilation = sema->compilation;
    const char *name = call->name ? call->name->text : candidates->items[0]->name;
    if (cost == CONVERSION_IMPOSSIBLE)
        report_error(compilation, call->loc, "no matching function for call to '%s'",
                     call_text(sema, call, name));
    else
        report_error(compilation, call->loc, "call to '%s' is ambiguous",
                     call_text(sema, call, name));

    uint32_t noted = 0;
    VEC_EACH (i, *candidates) {
        const Function *function = candidates->items[i];
        if (sema_call_cost(sema, call, function) != cost || ++noted > MAX_CANDIDATE_NOTES)
            continue;
        report_note(compilation, function->loc, "candidate '%s': %s",
                    signature_text(sema, function),
                    cost == CONVERSION_IMPOSSIBLE ? mismatch(sema, call, function)
                                                  : "it fits as well as another");
    }
    if (noted > MAX_CANDIDATE_NOTES)
        report_note(compilation, call->loc, "and %u more candidates", noted - MAX_CANDIDATE_NOTES);
}

/* Choosing. */

Function *sema_choose_overload(Sema *sema, const Call *call, const Functions *candidates,
                               bool report)
{
    if (call_has_error(call))
        return NULL;
    Function *best = NULL;
    ConversionCost least = CONVERSION_IMPOSSIBLE;
    bool is_tied = false;
    VEC_EACH (i, *candidates) {
        Function *function = candidates->items[i];
        ConversionCost cost = sema_call_cost(sema, call, function);
        bool ties = best && cost == least && function != best && !function->origin;
        if (cost < least || (ties && best->origin)) {
            best = function;
            least = cost;
            is_tied = false;
        } else if (ties) {
            is_tied = true;
        }
    }
    if (best && !is_tied)
        return best;
    if (report)
        report_candidates(sema, call, candidates, least);
    return NULL;
}

/* Passing. */

static Expr *pass_output(Sema *sema, Expr *argument, const Variable *parameter)
{
    argument = sema_cast_as_place(argument);
    if (sema_route(sema, argument->type, parameter->type, false) == ROUTE_BASE)
        argument = sema_convert(sema, argument, parameter->type);
    /* The function may only write a resource's contents, or only take the address. */
    bool is_lent = argument->flags & EXPR_IS_LVALUE &&
                   (!(parameter->type->flags & TYPE_HOLDS_DATA) ||
                    attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE));
    return is_lent || sema_require_writable(sema, argument) ? argument
                                                            : sema_poison(sema, argument->loc);
}

static Expr *pass_argument(Sema *sema, const Call *call, const Function *function, uint32_t index)
{
    const Variable *parameter = parameter_at(function, index);
    if (index >= call->arguments.count)
        return parameter->initializer;
    Expr *argument = call->arguments.items[index];
    /* These are passed by address even without `out`, and a later definition may add either. */
    if ((!function->body && !function->origin) || parameter->qualifiers & QUALIFIER_GROUPSHARED ||
        attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE))
        sema_note_address_taken(argument);
    return parameter->qualifiers & QUALIFIER_OUT ? pass_output(sema, argument, parameter)
                                                 : sema_convert(sema, argument, parameter->type);
}

Expr *sema_call(Sema *sema, const Call *call, Function *function)
{
    if (call_has_error(call))
        return sema_poison(sema, call->loc);
    uint32_t this_count = function_has_this(function);
    if (this_count && !call->object)
        return sema_error(sema, call->loc, "the method '%s' needs an object", function->name);
    if (!takes_count(function, call->arguments.count))
        return sema_error(sema, call->loc, "cannot call '%s': %s", function->name,
                          count_mismatch(sema, function, call->arguments.count));

    ExprList arguments = {ARENA_ARRAY(sema->arena, Expr *, function->parameters.count),
                          function->parameters.count};
    bool failed = false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        arguments.items[i] = i < this_count ? sema_convert(sema, call->object, function->owner)
                                            : pass_argument(sema, call, function, i - this_count);
        failed |= expr_is_error(arguments.items[i]);
    }
    if (failed)
        return sema_poison(sema, call->loc);
    Expr *expr = expr_new(sema->arena, EXPR_CALL, call->loc, function->result.type);
    expr->call.arguments = arguments;
    expr->call.function = function;
    return expr;
}
