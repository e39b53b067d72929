/* Functions and methods: signatures, redeclarations and bodies. */
#include "parse/template.h"

#include <string.h>

Variables function_parameters(const Function *function)
{
    Variables parameters = function->parameters;
    if (function_has_this(function)) {
        parameters.items++;
        parameters.count--;
    }
    return parameters;
}

bool function_same_parameters(const Function *left, const Function *right)
{
    Variables ours = function_parameters(left);
    Variables theirs = function_parameters(right);
    if (ours.count != theirs.count)
        return false;
    VEC_EACH (i, ours) {
        if (ours.items[i]->type != theirs.items[i]->type ||
            (ours.items[i]->qualifiers ^ theirs.items[i]->qualifiers) & QUALIFIER_OUT)
            return false;
    }
    return !((left->qualifiers ^ right->qualifiers) & QUALIFIER_CONST);
}

static Variable *this_parameter(Parser *parser, const Function *function)
{
    Variable *parameter = ARENA_NEW(parser->arena, Variable);
    *parameter = (Variable){.name = parser_intern(parser, "this")->text,
                            .type = function->owner,
                            .loc = function->loc,
                            .qualifiers = QUALIFIER_IN | QUALIFIER_OUT,
                            .kind = VARIABLE_PARAMETER,
                            .is_reference = true};
    return parameter;
}

static void parse_default_argument(Parser *parser, Variable *parameter)
{
    Expr *value = sema_initialize(&parser->sema, parameter->type, parse_initializer(parser));
    if (parser->rules->defaults_are_constant && !parser->instance && !expr_is_error(value) &&
        !sema_evaluate(&parser->sema, value))
        value = sema_error(&parser->sema, value->loc, "a default argument must be a constant");
    parameter->initializer = value;
}

/* In a template, a default that does not suit the instance is an error only if a call needs it. */
static void parse_dependent_default(Parser *parser, Variable *parameter)
{
    Replay trial;
    replay_begin_trial(parser, &trial);
    parse_default_argument(parser, parameter);
    const Token *end = parser->failed_at ? NULL : parser->token;
    if (!replay_end(parser, &trial))
        parameter->initializer = sema_poison(&parser->sema, parameter->loc);
    if (end)
        parser->token = end;
    else
        skip_list_item(parser);
}

static Variable *parse_parameter(Parser *parser)
{
    Specifiers specifiers = {0};
    if (at(parser, TOKEN_LEFT_BRACKET))
        specifiers.attributes = parse_attributes(parser);
    parse_specifiers(parser, &specifiers);
    specifiers_require_type(parser, &specifiers);
    if (!(specifiers.qualifiers & QUALIFIER_OUT))
        specifiers.qualifiers |= QUALIFIER_IN;
    if (at(parser, TOKEN_AMP) || at(parser, TOKEN_STAR))
        syntax_error(parser, parser->token->loc,
                     "HLSL has no references or pointers; use 'inout' or 'out'");

    Declarator declarator = {.loc = parser->token->loc};
    if (at(parser, TOKEN_NAME))
        declarator.name = expect_name(parser);
    declarator.type = parse_dimensions(parser, specifiers.type);
    if (declarator.type->kind == TYPE_VOID)
        declarator.type = type_require_complete(parser, declarator.type, declarator.loc);
    declarator.attributes = parse_annotations(parser);
    Variable *parameter = variable_new(parser, VARIABLE_PARAMETER, &specifiers, &declarator);
    check_subject(parser, parameter, SUBJECT_PARAMETER);
    if (accept(parser, TOKEN_EQUAL)) {
        type_instantiate(parser, parameter->type, parameter->loc);
        if (parser->instance)
            parse_dependent_default(parser, parameter);
        else
            parse_default_argument(parser, parameter);
        parameter->attributes =
            attributes_join(parser, parameter->attributes, parse_annotations(parser));
    }
    return parameter;
}

static void parse_parameters(Parser *parser, Function *function)
{
    expect(parser, TOKEN_LEFT_PAREN);
    if (peek(parser)->kind == TOKEN_RIGHT_PAREN)
        accept_word(parser, WORD_VOID);
    for (bool has_more = !at(parser, TOKEN_RIGHT_PAREN); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        Variable *parameter = parse_parameter(parser);
        VEC_PUSH(parser->arena, function->parameters, parameter);
    }
    expect(parser, TOKEN_RIGHT_PAREN);
}

Function *parse_signature(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator)
{
    Scope *home = scope_home(parser->scope);
    Function *function = ARENA_NEW(parser->arena, Function);
    function->name = declarator->name->text;
    function->loc = declarator->loc;
    function->qualifiers = specifiers->qualifiers & ~(uint32_t)TYPE_QUALIFIERS;
    function->attributes = specifiers->attributes;
    function->scope_name = scope_prefix(parser, home);
    function->owner = home->kind == SCOPE_RECORD ? scope_as_record(home)->type : NULL;
    if (function_has_this(function)) {
        Variable *self = this_parameter(parser, function);
        VEC_PUSH(parser->arena, function->parameters, self);
    }
    parse_parameters(parser, function);
    if (function->owner && accept_word(parser, WORD_CONST))
        function->qualifiers |= QUALIFIER_CONST;

    const Type *type = parse_dimensions(parser, specifiers->type);
    Attribute *annotations = parse_annotations(parser);
    function->result =
        (Variable){.type = type,
                   .loc = function->loc,
                   .qualifiers = specifiers->qualifiers & ~(uint32_t)QUALIFIER_STATIC,
                   .majorness = (uint8_t)majorness_in_force(parser, specifiers->qualifiers),
                   .attributes = attributes_join(parser, annotations, function->attributes)};
    check_subject(parser, &function->result, SUBJECT_FUNCTION);
    return function;
}

void function_adopt(Parser *parser, Function *function, Function *definition)
{
    Variables declared = function_parameters(function);
    Variables defined = function_parameters(definition);
    VEC_EACH (i, declared) {
        Variable *parameter = defined.items[i];
        if (!parameter->initializer)
            parameter->initializer = declared.items[i]->initializer;
        parameter->attributes =
            attributes_join(parser, parameter->attributes, declared.items[i]->attributes);
        declared.items[i] = parameter;
    }
    function->loc = definition->loc;
    function->qualifiers |= definition->qualifiers & (QUALIFIER_EXPORT | QUALIFIER_PRECISE);
    function->attributes = attributes_join(parser, definition->attributes, function->attributes);
    function->result.qualifiers |= definition->result.qualifiers;
    function->result.attributes =
        attributes_join(parser, definition->result.attributes, function->result.attributes);
    if (definition->origin) {
        definition->origin->is_used = function->origin && function->origin->is_used;
        function->origin = definition->origin;
    }
}

static void declare_parameters(Parser *parser, const Function *function)
{
    Variables parameters = function_parameters(function);
    VEC_EACH (i, parameters) {
        Variable *parameter = parameters.items[i];
        parameter->type = type_require_complete(parser, parameter->type, parameter->loc);
        if (parameter->name)
            scope_declare(parser, parser->scope, SYMBOL_VARIABLE, name_of_text(parameter->name),
                          parameter->loc)
                ->variable = parameter;
    }
}

static void parse_body(Parser *parser, Function *function)
{
    Body body = {
        .function = function, .enclosing = parser->scope, .first_order = parser->declaration_count};
    Body *outer = parser->body;
    Variable *block = parser->block;
    uint32_t error_count = parser->compilation->error_count;
    Variable *result = &function->result;
    if (result->type->kind != TYPE_VOID)
        result->type = type_require_complete(parser, result->type, function->loc);

    Scope scope;
    scope_enter(parser, &scope);
    parser->body = &body;
    parser->block = NULL;
    declare_parameters(parser, function);
    function->body = parse_function_block(parser, &function->end_loc);
    parser->block = block;
    parser->body = outer;
    scope_leave(parser);

    VEC_PUSH(parser->arena, parser->sema.tree->declarations, (Declaration){.function = function});
    if (result->type->kind != TYPE_VOID && parser->compilation->error_count == error_count &&
        stmt_can_complete(function->body))
        report_warning(parser->compilation, WARNING_RETURN_TYPE, function->end_loc,
                       "'%s' can reach its end without returning a value", function->name);
}

void function_save_body(Parser *parser, Function *function, Scope *scope, bool is_lazy)
{
    bool is_used = function->origin && function->origin->is_used;
    function->origin = ARENA_NEW(parser->arena, FunctionOrigin);
    *function->origin =
        (FunctionOrigin){.scope = scope,
                         .body = at(parser, TOKEN_LEFT_BRACE) ? parser->token : NULL,
                         .instance = parser->instance,
                         .horizon = parser->horizon,
                         .is_lazy = is_lazy,
                         .is_used = is_used};
}

void function_replay_body(Parser *parser, Function *function)
{
    FunctionOrigin *origin = function->origin;
    if (!origin || !origin->body)
        return;
    Replay replay;
    replay_begin(parser, &replay, origin->body, origin->scope);
    origin->body = NULL;
    parser->instance = origin->instance;
    parser->horizon = origin->horizon;
    parse_body(parser, function);
    replay_end(parser, &replay);
    /* From here on, only a template's instance differs from other functions. */
    if (!origin->instance)
        function->origin = NULL;
}

static void check_defaults(Parser *parser, const Function *function)
{
    Variables parameters = function_parameters(function);
    for (uint32_t i = 1; i < parameters.count; i++) {
        if (parameters.items[i - 1]->initializer && !parameters.items[i]->initializer)
            report_error(parser->compilation, parameters.items[i]->loc,
                         "this parameter needs a default, since the one before it has one");
    }
}

static void check_operator(Parser *parser, const Function *function)
{
    static const char fixed[][4] = {"=", "++", "--", "->", ",", "."};
    const char *symbol = function->name + strlen("operator");
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        if (!strcmp(symbol, fixed[i]))
            report_error(parser->compilation, function->loc, "'%s' cannot be overloaded",
                         function->name);
    }
    parser->has_free_operators |= !function->owner;
}

/* The earlier declaration that `function` repeats or specialises, or null. */
static Function *find_declared(Parser *parser, const Overloads *overloads, const Function *function,
                               const Specifiers *specifiers, const Declarator *declarator)
{
    Function *declared = NULL;
    if (specifiers->is_specialization)
        declared = templates_find_specialized(parser, &overloads->templates,
                                              declarator->template_arguments, function);
    if (!declared && (!specifiers->is_specialization || declarator->qualifier))
        declared = overloads_find_same(overloads, function);
    if (!declared && (specifiers->is_specialization || declarator->qualifier))
        report_error(parser->compilation, function->loc, "this '%s' matches no %s", function->name,
                     declarator->qualifier ? "declaration" : "template");
    return declared;
}

static bool is_defined(const Function *function)
{
    return function->body || (function->origin && function->origin->body);
}

/* The function that a body at the cursor belongs to. */
static Function *declare_function(Parser *parser, Function *function, const Specifiers *specifiers,
                                  const Declarator *declarator)
{
    Overloads *overloads =
        scope_overloads(parser, scope_home(parser->scope), declarator->name, function->loc);
    Function *declared = find_declared(parser, overloads, function, specifiers, declarator);
    if (!declared) {
        overloads_add(parser, overloads, function);
        return function;
    }

    if (specifiers->is_specialization && declared->origin) {
        declared->origin->body = NULL;
        declared->origin->is_lazy = false;
    }
    const Type *type = function->result.type;
    if (type != declared->result.type && type->kind != TYPE_ERROR) {
        report_error(parser->compilation, function->loc,
                     "this '%s' differs from an earlier one only in its result", function->name);
        report_note(parser->compilation, declared->loc, "the earlier declaration is here");
        return function;
    }
    if (is_defined(declared) && at(parser, TOKEN_LEFT_BRACE)) {
        report_redefinition(parser, function->loc, function->name, declared->loc);
        return function;
    }
    if (!is_defined(declared))
        function_adopt(parser, declared, function);
    return declared;
}

static void define_function(Parser *parser, Function *function, bool is_lazy)
{
    if (!is_lazy && !parser->open_records) {
        parse_body(parser, function);
        return;
    }
    /* A method may use the members that follow it. */
    function_save_body(parser, function, parser->scope, is_lazy);
    skip_group(parser);
    if (!is_lazy)
        VEC_PUSH(parser->arena, parser->waiting_methods, function);
}

static bool at_parameters(Parser *parser)
{
    const Token *open = advance(parser);
    bool has_parameters = at(parser, TOKEN_RIGHT_PAREN) || at_type(parser);
    parser->token = open;
    return has_parameters;
}

bool parse_function(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    Scope *outer = parser->scope;
    if (outer->kind == SCOPE_BLOCK && !at_parameters(parser)) {
        syntax_error(parser, parser->token->loc, "initialize a variable with '=', not parentheses");
        return false;
    }
    if (declarator->qualifier)
        parser->scope = scope_for_member(parser, declarator->qualifier);
    Function *function = parse_signature(parser, specifiers, declarator);
    if (outer->kind == SCOPE_BLOCK && at(parser, TOKEN_LEFT_BRACE))
        syntax_error(parser, function->loc, "a function cannot be defined inside another");
    if (name_is_operator(declarator->name))
        check_operator(parser, function);

    const RecordScope *record = scope_as_record(scope_home(parser->scope));
    bool is_lazy = record && record->is_lazy && !specifiers->is_specialization;
    bool has_body = at(parser, TOKEN_LEFT_BRACE);
    if (outer->kind == SCOPE_BLOCK)
        parser->scope = scope_enclosing_namespace(outer);
    if (!parser->failed_at)
        function = declare_function(parser, function, specifiers, declarator);
    check_defaults(parser, function);
    if (has_body)
        define_function(parser, function, is_lazy);
    else if (is_lazy && !function->origin)
        function_save_body(parser, function, parser->scope, true);
    parser->scope = outer;
    return has_body;
}
