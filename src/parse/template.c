/* Declarations that start with `template`: finding what they declare, and keeping their tokens. */
#include "parse/template.h"

static bool at_type_parameter(const Parser *parser)
{
    Word word = token_word(parser->token);
    if (word != WORD_TYPENAME && word != WORD_CLASS)
        return false;
    const Token *next = peek(parser);
    next += next->kind == TOKEN_NAME;
    return next->kind != TOKEN_COLON_COLON && next->kind != TOKEN_LESS;
}

static void parse_value_parameter(Parser *parser, TemplateParameter *parameter)
{
    parameter->type = parser->token;
    skip_list_item(parser);
    const Token *last = parser->token - 1;
    if (!parser->failed_at && last > parameter->type && last->kind == TOKEN_NAME &&
        last[-1].kind != TOKEN_COLON_COLON && !word_is_type(token_word(last)))
        parameter->name = last->name;
}

static void parse_template_parameters(Parser *parser, TemplateForm *form);

static void skip_template_parameters(Parser *parser)
{
    Scope *outer = parser->scope;
    TemplateForm unused = {0};
    nesting_enter(parser->compilation, parser->token->loc);
    parser->scope = scope_new(parser, SCOPE_TEMPLATE, outer);
    parse_template_parameters(parser, &unused);
    parser->scope = outer;
    nesting_leave(parser->compilation);
}

static TemplateParameter parse_template_parameter(Parser *parser)
{
    TemplateParameter parameter = {.loc = parser->token->loc};
    parameter.is_template = accept_word(parser, WORD_TEMPLATE);
    if (parameter.is_template)
        skip_template_parameters(parser);
    if (at_type_parameter(parser)) {
        advance(parser);
        if (at(parser, TOKEN_ELLIPSIS))
            syntax_error(parser, parameter.loc, "HLSL has no variadic templates");
        parameter.name = at(parser, TOKEN_NAME) ? expect_name(parser) : NULL;
    } else if (parameter.is_template) {
        syntax_error_expected(parser, "'class'");
    } else {
        parse_value_parameter(parser, &parameter);
    }
    if (accept(parser, TOKEN_EQUAL)) {
        parameter.default_argument = parser->token;
        skip_list_item(parser);
    }
    return parameter;
}

/* Each parameter gets a placeholder in the current scope. */
static void parse_template_parameters(Parser *parser, TemplateForm *form)
{
    expect(parser, TOKEN_LESS);
    for (bool has_more = !at(parser, TOKEN_GREATER); has_more;
         has_more = accept(parser, TOKEN_COMMA)) {
        TemplateParameter parameter = parse_template_parameter(parser);
        if (parameter.name) {
            Symbol *symbol =
                scope_declare(parser, parser->scope, SYMBOL_TYPE, parameter.name, parameter.loc);
            symbol->type = parser->types->error;
            symbol->parameter = form->parameters.count;
            if (parameter.is_template)
                map_put(parser->arena, &parser->template_names, pointer_key(parameter.name),
                        symbol);
        }
        VEC_PUSH(parser->arena, form->parameters, parameter);
    }
    expect_closing_angle(parser);
}

static void skip_attributes(Parser *parser)
{
    while (at(parser, TOKEN_LEFT_BRACKET))
        skip_group(parser);
}

static bool at_end_of_name(const Parser *parser)
{
    switch (parser->token->kind) {
    case TOKEN_NAME:
    case TOKEN_COLON_COLON:
    case TOKEN_LESS:
        return false;
    case TOKEN_LEFT_BRACKET:
        return peek(parser)->kind != TOKEN_LEFT_BRACKET;
    default:
        return true;
    }
}

/* Whether a name with its qualifiers starts here. */
static bool starts_name(const Token *token)
{
    Word previous = token_word(token - 1);
    if (token->kind == TOKEN_COLON_COLON)
        return word_is_reserved(previous) || previous >= WORD_NUMERIC;
    return token->kind == TOKEN_NAME && token[-1].kind != TOKEN_COLON_COLON &&
           previous != WORD_TEMPLATE;
}

/* Moves to the name, with any qualifiers, that the declaration at the cursor declares. */
static TemplateKind find_declared_name(Parser *parser)
{
    skip_attributes(parser);
    if (accept_word(parser, WORD_USING))
        return TEMPLATE_ALIAS;
    const Token *name = parser->token;
    Word before_name = WORD_NONE;
    Word last_word = WORD_NONE;
    while (!at_end_of_name(parser) && last_word != WORD_OPERATOR) {
        const Token *token = parser->token;
        if (token->kind == TOKEN_LESS) {
            skip_template_arguments(parser);
            continue;
        }
        skip_group(parser);
        if (starts_name(token)) {
            name = token;
            before_name = last_word;
        }
        if (token->kind != TOKEN_NAME)
            continue;
        last_word = token_word(token);
        if (last_word == WORD_DECLTYPE)
            skip_group(parser);
    }
    bool is_function = at(parser, TOKEN_LEFT_PAREN) || last_word == WORD_OPERATOR;
    if (!parser->failed_at)
        parser->token = name;
    if (is_function)
        return TEMPLATE_FUNCTION;
    return before_name == WORD_STRUCT || before_name == WORD_CLASS ? TEMPLATE_RECORD
                                                                   : TEMPLATE_VARIABLE;
}

/* Whether the name at the cursor has template arguments that use the parameters being declared. */
static bool at_dependent_name(const Parser *parser)
{
    if (peek(parser)->kind != TOKEN_LESS)
        return false;
    const Token *end = after_template_arguments(parser, peek(parser));
    return end && names_template_parameter(parser, peek(parser), end);
}

static Template *find_template(Parser *parser, Scope *qualifier, Name *name, SourceLoc loc)
{
    const Symbol *symbol = reference_find(parser, qualifier, name, FIND_ANY);
    if (symbol &&
        (symbol->kind == SYMBOL_TYPE_TEMPLATE || symbol->kind == SYMBOL_VARIABLE_TEMPLATE))
        return symbol->template;
    syntax_error(parser, loc, "'%s' is not a template", name->text);
    return NULL;
}

static void parse_specialized_arguments(Parser *parser, TemplateForm *form)
{
    form->arguments = parser->token;
    form->patterns = parse_argument_patterns(parser);
    form->after_name = parser->token;
}

/* `template <class T> ... Owner<T>::member` */
static void declare_member(Parser *parser, TemplateForm *form, Scope *qualifier)
{
    const Token *name = advance(parser);
    Template *owner = find_template(parser, qualifier, name->name, name->loc);
    parse_specialized_arguments(parser, form);
    if (!owner || parser->failed_at)
        return;
    VEC_PUSH(parser->arena, owner->members, form);
    VEC_EACH (i, owner->defined_records)
        instance_define_member(parser, owner->defined_records.items[i], form);
}

static Template *template_new(Parser *parser, TemplateKind kind, const Declarator *declarator,
                              const TemplateForm *form)
{
    Template *template = ARENA_NEW(parser->arena, Template);
    *template = (Template){
        .kind = kind, .name = declarator->name, .loc = declarator->loc, .declaration = form};
    map_put(parser->arena, &parser->template_names, pointer_key(declarator->name), template);
    return template;
}

static bool at_function_body(Parser *parser)
{
    while (before(parser, TOKEN_LEFT_BRACE) && !at(parser, TOKEN_SEMICOLON))
        skip_group(parser);
    return at(parser, TOKEN_LEFT_BRACE);
}

static void declare_function_template(Parser *parser, TemplateForm *form,
                                      const Declarator *declarator)
{
    Template *template = template_new(parser, TEMPLATE_FUNCTION, declarator, form);
    Scope *home = scope_home(form->scope);
    Overloads *overloads = scope_overloads(parser, home, declarator->name, declarator->loc);
    template->overloads = overloads;
    template->only_defines = declarator->qualifier != NULL;
    parser->has_free_operators |= name_is_operator(declarator->name) && home->kind != SCOPE_RECORD;
    form->patterns = parse_parameter_patterns(parser);
    template->definition = at_function_body(parser) ? form : NULL;
    const Token *end = parser->token;
    if (parser->failed_at)
        return;
    parser->token = form->start;
    skip_attributes(parser);
    form->result = parse_result_pattern(parser);
    parser->token = parser->failed_at ? parser->end : end;
    VEC_PUSH(parser->arena, overloads->templates, template);
}

/* A later declaration has the defaults of an earlier one, whose names they use. */
static void redeclare_record(Parser *parser, Template *template, const TemplateForm *form,
                             SourceLoc loc)
{
    if (form->parameters.count != template->declaration->parameters.count) {
        syntax_error(parser, loc, "'%s' was declared with other template parameters",
                     template->name->text);
        return;
    }
    VEC_EACH (i, form->parameters) {
        if (form->parameters.items[i].default_argument)
            template->declaration = form;
    }
}

static void declare_primary(Parser *parser, TemplateKind kind, TemplateForm *form,
                            const Declarator *declarator)
{
    Scope *home = scope_home(form->scope);
    Symbol *symbol = scope_find_own(home, declarator->name, FIND_ANY);
    bool defines = kind != TEMPLATE_RECORD || !at(parser, TOKEN_SEMICOLON);
    if (symbol && symbol->kind == SYMBOL_TYPE_TEMPLATE && kind == TEMPLATE_RECORD &&
        symbol->template->kind == kind && !(defines && symbol->template->definition)) {
        redeclare_record(parser, symbol->template, form, declarator->loc);
    } else {
        symbol = scope_declare(parser, home,
                               kind == TEMPLATE_VARIABLE ? SYMBOL_VARIABLE_TEMPLATE
                                                         : SYMBOL_TYPE_TEMPLATE,
                               declarator->name, declarator->loc);
        symbol->template = template_new(parser, kind, declarator, form);
    }
    VEC_EACH (i, form->parameters) {
        const Pattern *pattern = pattern_of_parameter(parser, i);
        VEC_PUSH(parser->arena, form->patterns, pattern);
    }
    if (kind == TEMPLATE_ALIAS) {
        skip_attributes(parser);
        expect(parser, TOKEN_EQUAL);
        form->result = parse_pattern(parser);
    }
    if (defines && !parser->failed_at)
        symbol->template->definition = form;
}

static void specialize_variable(Parser *parser, const TemplateForm *form,
                                const Declarator *declarator)
{
    Template *template =
        find_template(parser, declarator->qualifier, declarator->name, declarator->loc);
    TemplateArguments arguments = parse_template_arguments(parser);
    Instance *instance = template && template->kind == TEMPLATE_VARIABLE
                             ? template_instance(parser, template, arguments, declarator->loc)
                             : NULL;
    if (!instance || instance->form) {
        syntax_error(parser, declarator->loc,
                     instance ? "this instance is already defined"
                              : "this specializes no variable");
        return;
    }
    instance->form = form;
    instance->is_specialized = true;
}

static void declare_specialization(Parser *parser, TemplateForm *form, const Declarator *declarator)
{
    Template *template =
        find_template(parser, declarator->qualifier, declarator->name, declarator->loc);
    parse_specialized_arguments(parser, form);
    bool only_declares = at(parser, TOKEN_SEMICOLON);
    if (template && !parser->failed_at && !only_declares)
        VEC_PUSH(parser->arena, template->specializations, form);
}

/* `template <> struct Name<arguments>` is an ordinary struct, under that instance's name. */
static void parse_record_specialization(Parser *parser, const Declarator *declarator)
{
    Template *template =
        find_template(parser, declarator->qualifier, declarator->name, declarator->loc);
    TemplateArguments arguments = parse_template_arguments(parser);
    const Symbol *symbol = template && template->kind == TEMPLATE_RECORD
                               ? template_apply(parser, template, arguments, declarator->loc)
                               : NULL;
    if (!symbol) {
        syntax_error(parser, declarator->loc, "this specializes no struct");
        return;
    }
    RecordScope *record = symbol->type->record->scope;
    if (record->is_defined && !at(parser, TOKEN_SEMICOLON)) {
        syntax_error(parser, declarator->loc, "'%s' is already %s", record->scope.name,
                     record->instance->is_specialized ? "defined" : "instantiated");
        return;
    }
    record->instance->is_specialized = true;
    if (!at(parser, TOKEN_SEMICOLON))
        parse_record_definition(parser, symbol->type);
    expect(parser, TOKEN_SEMICOLON);
}

/* Reads the qualifiers before the declared name, up to any that depends on the parameters. */
static Scope *parse_fixed_qualifiers(Parser *parser)
{
    Scope *qualifier = accept(parser, TOKEN_COLON_COLON) ? parser->file_scope : NULL;
    while (at_qualifier_name(parser) && !at_dependent_name(parser)) {
        qualifier = parse_qualifier_part(parser, qualifier);
        if (!qualifier)
            syntax_abandon(parser);
    }
    return qualifier;
}

/* False if the declaration is to be read now, as an ordinary one. */
static bool declare_form(Parser *parser, TemplateForm *form)
{
    Scope *placeholders = parser->scope;
    /* A member template of a struct template has a second list, which its replay reads. */
    while (accept_word(parser, WORD_TEMPLATE)) {
        if (!form->parameters.count)
            return false;
        skip_template_parameters(parser);
    }
    TemplateKind kind = find_declared_name(parser);
    Declarator declarator = {.qualifier = parse_fixed_qualifiers(parser)};
    if (at_qualifier_name(parser)) {
        declare_member(parser, form, declarator.qualifier);
        return true;
    }
    declarator.loc = parser->token->loc;
    declarator.name = token_word(parser->token) == WORD_OPERATOR ? parse_operator_name(parser)
                                                                 : expect_name(parser);
    form->after_name = parser->token;
    if (declarator.qualifier) {
        parser->scope = form->scope;
        form->scope = placeholders->parent = scope_for_member(parser, declarator.qualifier);
        parser->scope = placeholders;
    }

    bool is_specialized = at(parser, TOKEN_LESS) && kind != TEMPLATE_FUNCTION;
    if (!form->parameters.count && !(is_specialized && kind == TEMPLATE_VARIABLE))
        return false;
    if (parser->failed_at)
        return true;
    if (kind == TEMPLATE_FUNCTION)
        declare_function_template(parser, form, &declarator);
    else if (!form->parameters.count)
        specialize_variable(parser, form, &declarator);
    else if (is_specialized)
        declare_specialization(parser, form, &declarator);
    else
        declare_primary(parser, kind, form, &declarator);
    return true;
}

static void parse_full_specialization(Parser *parser, const TemplateForm *form)
{
    parser->token = form->start;
    if (token_word(parser->token) != WORD_TEMPLATE &&
        find_declared_name(parser) == TEMPLATE_RECORD) {
        Declarator declarator = {.qualifier = parse_fixed_qualifiers(parser)};
        declarator.loc = parser->token->loc;
        declarator.name = expect_name(parser);
        parse_record_specialization(parser, &declarator);
        return;
    }
    parser->token = form->start;
    Attribute *attributes = attributes_join(parser, form->attributes, parse_attributes(parser));
    nesting_enter(parser->compilation, parser->token->loc);
    parse_declaration(parser, (Specifiers){.attributes = attributes, .is_specialization = true},
                      NULL);
    nesting_leave(parser->compilation);
}

void parse_template(Parser *parser, Attribute *attributes)
{
    SourceLoc loc = advance(parser)->loc;
    require_version(parser, loc, 2021, "templates");
    if (parser->body) {
        syntax_error(parser, loc, "a template cannot be declared inside a function");
        return;
    }
    /* An explicit instantiation changes nothing, since a file is compiled alone. */
    if (!at(parser, TOKEN_LESS)) {
        skip_declaration(parser);
        return;
    }

    Scope *outer = parser->scope;
    TemplateForm *form = ARENA_NEW(parser->arena, TemplateForm);
    *form = (TemplateForm){.scope = outer, .attributes = attributes};
    parser->scope = scope_new(parser, SCOPE_TEMPLATE, outer);
    parse_template_parameters(parser, form);
    form->start = parser->token;
    form->horizon = parser->horizon;
    bool is_kept = declare_form(parser, form);
    if (form->horizon == UINT32_MAX)
        form->horizon = parser->declaration_count;
    parser->scope = outer;
    if (parser->failed_at)
        return;
    if (is_kept) {
        parser->token = form->start;
        skip_declaration(parser);
    } else {
        parse_full_specialization(parser, form);
    }
}
