/* Calls: of the user's functions, methods and operators, or else of intrinsics. */
#include "parse/template.h"
#include "sema/intrinsic.h"

static bool has_failed_argument(const Call *call)
{
    for (uint32_t i = 0; i < call->template_argument_count; i++) {
        const Type *type = call->template_arguments[i].type;
        if (type && type->kind == TYPE_ERROR)
            return true;
    }
    return any_is_error(call->arguments);
}

static void check_used_defaults(Parser *parser, const Call *call, const Function *function)
{
    Variables parameters = function_parameters(function);
    for (uint32_t i = call->arguments.count; i < parameters.count; i++) {
        if (expr_is_error(parameters.items[i]->initializer))
            report_error(parser->compilation, call->loc,
                         "the default for argument %u of '%s' does not suit this instance", i + 1,
                         function->name);
    }
}

static Expr *call_function(Parser *parser, Call *call, Function *function)
{
    if (function_has_this(function)) {
        if (!call->object)
            call->object = member_this(parser, call->loc);
        if (call->object && !type_has_base(call->object->type, function->owner))
            call->object = NULL;
    }
    if (function->origin && function->origin->instance) {
        check_used_defaults(parser, call, function);
        if (!parser->is_unevaluated)
            function_use(parser, function, call->loc);
    }
    /* Templates ask whether a call is valid with results such as `declval<T>()` for its outputs. */
    for (uint32_t i = 0; parser->is_unevaluated && i < call->arguments.count; i++) {
        if (call->arguments.items[i]->kind == EXPR_CALL)
            call->arguments.items[i]->flags |= EXPR_PLACE_FLAGS;
    }
    Expr *expr = sema_call(&parser->sema, call, function);
    if (function->attributes && attribute_find(function->attributes, ATTRIBUTE_EXT_TYPE_DEF) &&
        !expr_is_error(expr))
        return spirv_type_define(parser, call, function);
    type_instantiate(parser, expr->type, call->loc);
    return expr;
}

static ConversionCost intrinsic_cost(Parser *parser, const Call *call, const Expr *checked)
{
    ConversionCost total = 0;
    if (checked->kind != EXPR_INTRINSIC || checked->call.arguments.count != call->arguments.count)
        return total;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        ConversionCost cost = sema_conversion_cost(&parser->sema, call->arguments.items[i]->type,
                                                   checked->call.arguments.items[i]->type);
        total += cost == CONVERSION_IMPOSSIBLE ? 0 : cost;
    }
    return total;
}

/* `rival` is the best of the user's functions with the intrinsic's name, or null. */
static bool prefers_intrinsic(Parser *parser, const Call *call, const Function *rival)
{
    bool competes = rival && parser->rules->overloads_intrinsics;
    ConversionCost rival_cost =
        rival ? sema_call_cost(&parser->sema, call, rival) : CONVERSION_IMPOSSIBLE;
    if (competes && !rival_cost)
        return false;
    Call copy = *call;
    copy.arguments.items = (Expr **)arena_copy(parser->arena, (const void *)call->arguments.items,
                                               call->arguments.count * sizeof(Expr *));
    Replay trial;
    replay_begin_trial(parser, &trial);
    const Expr *checked = sema_intrinsic_call(&parser->sema, &copy);
    if (!replay_end(parser, &trial) ||
        (competes && intrinsic_cost(parser, call, checked) >= rival_cost))
        return false;
    if (!rival_cost && !rival->scope_name) {
        report_warning(parser->compilation, WARNING_HIDDEN_FUNCTION, rival->loc,
                       "calls of '%s' go to the intrinsic, not to this function", rival->name);
    }
    return true;
}

static Expr *report_no_match(Parser *parser, const Call *call, const Reference *callee,
                             const Functions *candidates)
{
    if (candidates->count)
        sema_choose_overload(&parser->sema, call, candidates, true);
    else if (callee->symbol)
        report_error(parser->compilation, call->loc, "no matching function for call to '%s'",
                     call->name->text);
    else
        report_unknown_name(parser, callee, "function");
    if (callee->symbol && !parser->compilation->mute_depth)
        templates_explain(parser, &callee->symbol->overloads->templates, call);
    return sema_poison(&parser->sema, call->loc);
}

static Expr *resolve_call(Parser *parser, Call *call, const Reference *callee)
{
    Sema *sema = &parser->sema;
    const Symbol *symbol = callee->symbol;
    bool may_be_intrinsic = (!callee->qualifier || callee->qualifier == parser->file_scope) &&
                            (!symbol || symbol->scope->kind != SCOPE_RECORD) &&
                            intrinsic_exists(call->name);
    if (!symbol && (call->object || (may_be_intrinsic && !has_record_argument(call))))
        return sema_intrinsic_call(sema, call);

    Functions candidates = overloads_collect(parser, call, symbol, callee->qualifier);
    Function *function = sema_choose_overload(sema, call, &candidates, false);
    if (may_be_intrinsic && ((!symbol && !function) || prefers_intrinsic(parser, call, function)))
        return sema_intrinsic_call(sema, call);
    return function ? call_function(parser, call, function)
                    : report_no_match(parser, call, callee, &candidates);
}

Expr *parse_call(Parser *parser, const Reference *callee, Expr *object)
{
    static const TemplateArgument no_arguments;
    Call call = {.loc = callee->loc, .name = callee->name, .object = object};
    if (at(parser, TOKEN_LESS)) {
        TemplateArguments arguments = parse_template_arguments(parser);
        call.template_arguments = arguments.count ? arguments.items : &no_arguments;
        call.template_argument_count = arguments.count;
        for (uint32_t i = 0; !callee->symbol && i < arguments.count; i++) {
            if (arguments.items[i].type)
                type_instantiate(parser, arguments.items[i].type, call.loc);
        }
    }
    if (!accept(parser, TOKEN_LEFT_PAREN))
        return sema_error(&parser->sema, call.loc, "the function '%s' must be called",
                          call.name->text);
    call.arguments = parse_expression_list(parser, TOKEN_RIGHT_PAREN);
    if (parser->failed_at || has_failed_argument(&call))
        return sema_poison(&parser->sema, call.loc);
    return resolve_call(parser, &call, callee);
}

static Expr *call_free_operator(Parser *parser, const Call *member_call)
{
    Call call = {.loc = member_call->loc, .name = member_call->name};
    call.arguments.count = member_call->arguments.count + 1;
    call.arguments.items = ARENA_ARRAY(parser->arena, Expr *, call.arguments.count);
    for (uint32_t i = 0; i < call.arguments.count; i++)
        call.arguments.items[i] = i ? member_call->arguments.items[i - 1] : member_call->object;
    if (!has_record_argument(&call))
        return NULL;
    Functions candidates = overloads_collect(parser, &call, NULL, NULL);
    Function *function = sema_choose_overload(&parser->sema, &call, &candidates, false);
    return function ? call_function(parser, &call, function) : NULL;
}

Expr *call_operator(Parser *parser, SourceLoc loc, Name *name, Expr *object, ExprList arguments)
{
    Call call = {.loc = loc, .name = name, .object = object, .arguments = arguments};
    if (has_failed_argument(&call))
        return sema_poison(&parser->sema, loc);
    Reference callee = {.name = name, .loc = loc};
    if (object->type->kind == TYPE_STRUCT)
        callee.symbol =
            scope_find(parser, &scope_of_type(parser, object->type)->scope, name, FIND_FUNCTIONS);

    Functions candidates = {0};
    if (callee.symbol)
        candidates = overloads_collect(parser, &call, callee.symbol, NULL);
    Function *method = sema_choose_overload(&parser->sema, &call, &candidates, false);
    if (method)
        return call_function(parser, &call, method);
    Expr *expr = parser->has_free_operators ? call_free_operator(parser, &call) : NULL;
    return expr || !callee.symbol ? expr : report_no_match(parser, &call, &callee, &candidates);
}
