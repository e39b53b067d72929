/* Variables of every storage, and the cbuffers and tbuffers that group uniforms. */
#include "parse/grammar.h"

Variable *variable_new(Parser *parser, VariableKind kind, const Specifiers *specifiers,
                       const Declarator *declarator)
{
    Variable *variable = ARENA_NEW(parser->arena, Variable);
    variable->name = declarator->name ? declarator->name->text : NULL;
    variable->type = declarator->type;
    variable->loc = declarator->loc;
    variable->qualifiers = specifiers->qualifiers & ~(uint32_t)QUALIFIER_REFERENCE;
    variable->kind = (uint8_t)kind;
    variable->is_only_read = true;
    variable->has_default_element = specifiers->has_default_element;
    variable->majorness = (uint8_t)majorness_in_force(parser, specifiers->qualifiers);
    variable->attributes = attributes_join(parser, specifiers->attributes, declarator->attributes);
    return variable;
}

static void add_to_tree(Parser *parser, Variable *variable)
{
    VEC_PUSH(parser->arena, parser->sema.tree->declarations, (Declaration){.variable = variable});
}

static VariableKind storage_of(const Parser *parser, const Specifiers *specifiers)
{
    uint32_t qualifiers = specifiers->qualifiers;
    if (qualifiers & QUALIFIER_GROUPSHARED && (!parser->block || qualifiers & QUALIFIER_STATIC))
        return VARIABLE_GROUPSHARED;
    if (qualifiers & QUALIFIER_STATIC)
        return VARIABLE_STATIC;
    if (parser->scope->kind == SCOPE_BLOCK)
        return VARIABLE_LOCAL;
    bool is_constant = parser->rules->const_globals_are_static && !parser->block &&
                       at(parser, TOKEN_EQUAL) &&
                       (qualifiers & (QUALIFIER_CONST | QUALIFIER_UNIFORM)) == QUALIFIER_CONST &&
                       !attribute_find(specifiers->attributes, ATTRIBUTE_CONSTANT_ID);
    return is_constant ? VARIABLE_STATIC : VARIABLE_UNIFORM;
}

/* What is wrong with the finished variable, or null. */
static const char *variable_problem(const Variable *variable)
{
    uint32_t qualifiers = variable->qualifiers;
    const Type *type = variable->type;
    if (qualifiers & QUALIFIER_STATIC && qualifiers & QUALIFIER_EXTERN)
        return "cannot be both 'static' and 'extern'";
    if (type_is_unsized_array(type) && variable->kind != VARIABLE_UNIFORM &&
        !(type->flags & TYPE_HOLDS_RESOURCE))
        return "needs a size or an initializer";
    return NULL;
}

static void parse_variable_initializer(Parser *parser, Variable *variable)
{
    Sema *sema = &parser->sema;
    Expr *value = parse_initializer(parser);
    if (!variable->type)
        value = sema_settle(sema, value);
    const Type *type =
        variable->type ? variable->type : type_require_complete(parser, value->type, variable->loc);
    value = sema_initialize(sema, type, value);
    variable->type = type_is_unsized_array(type) ? value->type : type;
    variable->initializer = value;
    /* A constant that failed must not be reported again where a constant is needed. */
    if (expr_is_error(value) && variable->qualifiers & QUALIFIER_CONST)
        variable->type = value->type;
}

static void declare_variable(Parser *parser, const Declarator *declarator, Variable *variable)
{
    scope_declare(parser, parser->scope, SYMBOL_VARIABLE, declarator->name, declarator->loc)
        ->variable = variable;
}

/* A string is a name for its text. */
static void parse_string_variable(Parser *parser, const Declarator *declarator)
{
    Expr *value = accept(parser, TOKEN_EQUAL) ? parse_initializer(parser)
                                              : string_new(parser, declarator->loc, "");
    if (value->kind == EXPR_STRING)
        scope_declare(parser, parser->scope, SYMBOL_CONSTANT, declarator->name, declarator->loc)
            ->constant = value;
    else if (!expr_is_error(value))
        report_error(parser->compilation, value->loc, "a string needs a string literal");
}

/* `type Owner::name = value` */
static void parse_member_definition(Parser *parser, const Declarator *declarator)
{
    const Symbol *symbol = scope_find_own(declarator->qualifier, declarator->name, FIND_ANY);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE) {
        syntax_error(parser, declarator->loc, "no static member '%s' is declared there",
                     declarator->name->text);
        return;
    }
    Variable *variable = symbol->variable;
    if (!accept(parser, TOKEN_EQUAL))
        return;
    if (variable->initializer)
        report_redefinition(parser, declarator->loc, variable->name, variable->loc);
    Scope *outer = parser->scope;
    parser->scope = scope_for_member(parser, declarator->qualifier);
    parse_variable_initializer(parser, variable);
    parser->scope = outer;
}

static bool repeats_uniform(const Parser *parser, const Variable *variable)
{
    if (variable->kind != VARIABLE_UNIFORM || parser->block || at(parser, TOKEN_EQUAL) ||
        !(parser->rules->repeats_uniforms || variable->qualifiers & QUALIFIER_EXTERN))
        return false;
    const Symbol *earlier = scope_find_own(parser->scope, name_of_text(variable->name), FIND_ANY);
    return earlier && earlier->kind == SYMBOL_VARIABLE &&
           earlier->variable->kind == VARIABLE_UNIFORM &&
           earlier->variable->type == variable->type && !variable->attributes;
}

/* A block's `row_major` or `column_major` is the default for its matrices. */
static void inherit_majorness(Parser *parser, Variable *member, const Variable *block)
{
    if (!(block->qualifiers & MAJORNESS_QUALIFIERS) || member->qualifiers & MAJORNESS_QUALIFIERS ||
        !(member->type->flags & TYPE_HOLDS_MATRIX))
        return;
    if (type_without_arrays(member->type)->kind == TYPE_MATRIX) {
        member->qualifiers |= block->qualifiers & MAJORNESS_QUALIFIERS;
        member->majorness = block->majorness;
    } else if (block->majorness != member->majorness) {
        report_error(parser->compilation, member->loc,
                     "a block's majorness cannot reach into a struct; qualify the struct's "
                     "matrices instead");
    }
}

static void place_global(Parser *parser, Variable *variable)
{
    if (variable->kind == VARIABLE_UNIFORM && variable->initializer &&
        !attribute_find(variable->attributes, ATTRIBUTE_CONSTANT_ID))
        report_warning(parser->compilation, WARNING_IGNORED_INITIALIZER, variable->loc,
                       "'%s' is a uniform, so its initializer is ignored; 'static' would keep it",
                       variable->name);
    if (parser->body)
        variable->qualifiers |= QUALIFIER_IN_FUNCTION;
    /* A resource that is declared in a block stands by itself. */
    if (parser->block && variable->kind == VARIABLE_UNIFORM && !type_is_resources(variable->type)) {
        variable->block = parser->block;
        inherit_majorness(parser, variable, parser->block);
        record_add_field(parser, parser->block->type, variable);
    } else {
        add_to_tree(parser, variable);
    }
}

Variable *parse_variable(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    if (declarator->qualifier) {
        parse_member_definition(parser, declarator);
        return NULL;
    }
    if (declarator->type && declarator->type->kind == TYPE_STRING) {
        parse_string_variable(parser, declarator);
        return NULL;
    }
    if (declarator->type)
        declarator->type = type_require_complete(parser, declarator->type, declarator->loc);

    Variable *variable =
        variable_new(parser, storage_of(parser, specifiers), specifiers, declarator);
    if (repeats_uniform(parser, variable))
        return NULL;
    bool is_declared_late = !variable->type || parser->rules->declares_after_initializer;
    if (!is_declared_late)
        declare_variable(parser, declarator, variable);
    bool has_state = (variable->kind == VARIABLE_UNIFORM ||
                      (variable->type && type_is_resource(variable->type))) &&
                     skip_effect_state(parser);
    if (!has_state && accept(parser, TOKEN_EQUAL))
        parse_variable_initializer(parser, variable);
    if (!variable->type)
        variable->type = parser->types->error;
    if (is_declared_late)
        declare_variable(parser, declarator, variable);

    const char *problem = variable_problem(variable);
    if (problem)
        report_error(parser->compilation, variable->loc, "'%s' %s", variable->name, problem);
    check_subject(parser, variable, parser->body ? SUBJECT_LOCAL : SUBJECT_GLOBAL);
    if (variable->kind != VARIABLE_LOCAL)
        place_global(parser, variable);
    return variable;
}

/* Whether a name follows the braces at the cursor, as in `cbuffer Block { ... } name;`. */
static bool block_has_instance(Parser *parser)
{
    Replay trial;
    replay_begin_trial(parser, &trial);
    skip_group(parser);
    TokenKind next = (TokenKind)peek(parser)->kind;
    bool has_name = at(parser, TOKEN_NAME) &&
                    (next == TOKEN_SEMICOLON || next == TOKEN_LEFT_BRACKET || next == TOKEN_COLON);
    replay_end(parser, &trial);
    return has_name;
}

/* Such a block is a ConstantBuffer or a TextureBuffer of its members. */
static void parse_block_instance(Parser *parser, const Variable *block)
{
    parse_record_definition(parser, block->type);
    VEC_EACH (i, block->type->record->fields)
        inherit_majorness(parser, block->type->record->fields.items[i], block);
    Type object = {.kind = TYPE_OBJECT, .element = block->type};
    object.object =
        block->kind == VARIABLE_CBUFFER ? OBJECT_CONSTANT_BUFFER : OBJECT_TEXTURE_BUFFER;
    Specifiers specifiers = {.attributes = block->attributes, .qualifiers = block->qualifiers};
    Declarator declarator = {0};
    parse_declarator_name(parser, &declarator);
    declarator.type = parse_dimensions(parser, type_intern(parser->types, object));
    declarator.attributes = parse_annotations(parser);
    parse_variable(parser, &specifiers, &declarator);
    expect(parser, TOKEN_SEMICOLON);
}

void parse_block_declaration(Parser *parser, const Specifiers *specifiers)
{
    const Token *keyword = advance(parser);
    if (parser->scope != scope_enclosing_namespace(parser->scope)) {
        syntax_error(parser, keyword->loc, "a %s cannot be inside a function or a struct",
                     keyword->name->text);
        return;
    }
    Declarator declarator = {.loc = parser->token->loc};
    bool is_unnamed = parser->rules->has_block_instances && !at(parser, TOKEN_NAME);
    declarator.name = is_unnamed ? parser_intern(parser, "") : expect_name(parser);
    declarator.attributes = parse_annotations(parser);
    declarator.type = record_new(parser, declarator.name->text, declarator.loc, parser->scope);
    VariableKind kind = token_word(keyword) == WORD_CBUFFER ? VARIABLE_CBUFFER : VARIABLE_TBUFFER;
    Variable *block = variable_new(parser, kind, specifiers, &declarator);
    check_subject(parser, block, SUBJECT_BLOCK);
    if (parser->rules->has_block_instances && block_has_instance(parser)) {
        parse_block_instance(parser, block);
        return;
    }

    Variable *outer = parser->block;
    parser->block = block;
    expect(parser, TOKEN_LEFT_BRACE);
    parse_declarations(parser);
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->block = outer;
    record_complete(parser, block->type);
    add_to_tree(parser, block);
}
