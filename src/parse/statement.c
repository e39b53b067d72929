/* Statements. */
#include "parse/grammar.h"

#include <inttypes.h>

typedef struct SwitchLabels {
    const Type *type;
    Map cases; /* The labels, by value. */
    const Stmt *default_label;
    uint32_t count;
} SwitchLabels;

static void parse_statement(Parser *parser, StmtList *list);

static Stmt *add_statement(Parser *parser, StmtList *list, StmtKind kind, SourceLoc loc)
{
    Stmt *stmt = stmt_new(parser->arena, kind, loc);
    stmt_list_add(list, stmt);
    return stmt;
}

/* Reads `{ ... }` in the current scope, and gives the place of the closing brace. */
static SourceLoc parse_braced_statements(Parser *parser, StmtList *list)
{
    nesting_enter(parser->compilation, parser->token->loc);
    expect(parser, TOKEN_LEFT_BRACE);
    while (before(parser, TOKEN_RIGHT_BRACE)) {
        const Token *start = parser->token;
        parse_statement(parser, list);
        parser_end_item(parser, start);
    }
    SourceLoc end = parser->token->loc;
    expect(parser, TOKEN_RIGHT_BRACE);
    nesting_leave(parser->compilation);
    return end;
}

static void parse_block(Parser *parser, StmtList *list)
{
    const SwitchLabels *labels = parser->body->labels;
    uint32_t label_count = labels ? labels->count : 0;
    SourceLoc loc = parser->token->loc;
    StmtList inner = {0};
    Scope scope;
    scope_enter(parser, &scope);
    parse_braced_statements(parser, &inner);
    scope_leave(parser);

    /* A switch's labels all stand in its own list. */
    if (labels && labels->count != label_count) {
        stmt_list_add(list, inner.first);
        list->last = inner.last;
    } else {
        add_statement(parser, list, STMT_BLOCK, loc)->body = inner.first;
    }
}

/* The statement that an `if` or a loop controls; null if it is empty. */
static Stmt *parse_controlled(Parser *parser)
{
    Body *body = parser->body;
    bool accepted_labels = body->accepts_labels;
    body->accepts_labels = false;
    StmtList list = {0};
    if (at(parser, TOKEN_LEFT_BRACE)) {
        parse_block(parser, &list);
    } else {
        Scope scope;
        nesting_enter(parser->compilation, parser->token->loc);
        scope_enter(parser, &scope);
        parse_statement(parser, &list);
        scope_leave(parser);
        nesting_leave(parser->compilation);
    }
    body->accepts_labels = accepted_labels;
    if (list.first == list.last)
        return list.first;
    Stmt *block = stmt_new(parser->arena, STMT_BLOCK, list.first->loc);
    block->body = list.first;
    return block;
}

static Stmt *parse_loop_body(Parser *parser)
{
    parser->body->loop_depth++;
    Stmt *body = parse_controlled(parser);
    parser->body->loop_depth--;
    return body;
}

/* Whether the condition at the cursor is `type name = value`. */
static bool at_declared_condition(Parser *parser)
{
    if (!at_declaration(parser))
        return false;
    const Token *token = parser->token;
    while (token->kind != TOKEN_END && token->kind != TOKEN_EQUAL &&
           token->kind != TOKEN_LEFT_PAREN && token->kind != TOKEN_SEMICOLON)
        token++;
    return token->kind == TOKEN_EQUAL;
}

/* A variable that the condition declares goes to `list`, and the condition assigns it. */
static Expr *parse_condition_value(Parser *parser, StmtList *list)
{
    if (!at_declared_condition(parser))
        return parse_expression(parser);
    Specifiers specifiers = {0};
    Declarator declarator = {0};
    parse_specifiers(parser, &specifiers);
    parse_declarator_name(parser, &declarator);
    declarator.type = specifiers.type;
    specifiers.qualifiers &= ~(uint32_t)QUALIFIER_CONST;
    Variable *variable = parse_variable(parser, &specifiers, &declarator);
    if (!variable || !variable->initializer)
        return sema_poison(&parser->sema, declarator.loc);
    add_statement(parser, list, STMT_DECLARATION, variable->loc)->variable = variable;
    Expr *value = variable->initializer;
    variable->initializer = NULL;
    return sema_assign(&parser->sema, variable->loc, OPERATOR_NONE,
                       sema_variable(&parser->sema, variable->loc, variable), value);
}

static Expr *parse_condition(Parser *parser, StmtList *list)
{
    expect(parser, TOKEN_LEFT_PAREN);
    Expr *condition = sema_condition(&parser->sema, parse_condition_value(parser, list));
    expect(parser, TOKEN_RIGHT_PAREN);
    return condition;
}

/* A chain of `else if` takes no stack. */
static Stmt *parse_if(Parser *parser, StmtList *list)
{
    Stmt *first = NULL;
    for (Stmt **link = &first;;) {
        Stmt *stmt = stmt_new(parser->arena, STMT_IF, advance(parser)->loc);
        *link = stmt;
        link = &stmt->otherwise;
        stmt->expr = parse_condition(parser, list);
        stmt->body = parse_controlled(parser);
        if (!accept_word(parser, WORD_ELSE))
            return first;
        if (token_word(parser->token) != WORD_IF) {
            stmt->otherwise = parse_controlled(parser);
            return first;
        }
    }
}

static Stmt *parse_while(Parser *parser, StmtList *list)
{
    Stmt *stmt = stmt_new(parser->arena, STMT_WHILE, advance(parser)->loc);
    stmt->expr = parse_condition(parser, list);
    stmt->body = parse_loop_body(parser);
    return stmt;
}

static Stmt *parse_do(Parser *parser, StmtList *list)
{
    Stmt *stmt = stmt_new(parser->arena, STMT_DO, advance(parser)->loc);
    stmt->body = parse_loop_body(parser);
    if (!accept_word(parser, WORD_WHILE))
        syntax_error_expected(parser, "'while'");
    stmt->expr = parse_condition(parser, list);
    expect(parser, TOKEN_SEMICOLON);
    return stmt;
}

static void parse_simple_statement(Parser *parser, Attribute *attributes, StmtList *list)
{
    if (accept(parser, TOKEN_SEMICOLON))
        return;
    if (at_declaration(parser)) {
        parse_declaration(parser, (Specifiers){.attributes = attributes}, list);
        return;
    }
    Stmt *stmt = add_statement(parser, list, STMT_EXPRESSION, parser->token->loc);
    stmt->expr = sema_settle(&parser->sema, parse_expression(parser));
    expect(parser, TOKEN_SEMICOLON);
}

static Stmt *parse_for(Parser *parser, StmtList *list)
{
    Stmt *stmt = stmt_new(parser->arena, STMT_FOR, advance(parser)->loc);
    StmtList start = {0};
    expect(parser, TOKEN_LEFT_PAREN);
    parse_simple_statement(parser, NULL, &start);
    stmt->start = start.first;
    if (!at(parser, TOKEN_SEMICOLON))
        stmt->expr = sema_condition(&parser->sema, parse_condition_value(parser, list));
    expect(parser, TOKEN_SEMICOLON);
    if (!at(parser, TOKEN_RIGHT_PAREN))
        stmt->step = sema_settle(&parser->sema, parse_expression(parser));
    expect(parser, TOKEN_RIGHT_PAREN);
    stmt->body = parse_loop_body(parser);
    return stmt;
}

/* Before HLSL 2021, what a `for` declares lives on in the block around it. */
static void leak_loop_variables(Parser *parser, const Stmt *loop)
{
    for (const Stmt *stmt = loop->start; stmt; stmt = stmt->next) {
        if (stmt->kind != STMT_DECLARATION)
            continue;
        Variable *variable = stmt->variable;
        Name *name = name_of_text(variable->name);
        const Symbol *earlier = scope_find_own(parser->scope, name, FIND_ANY);
        if (earlier && !earlier->may_be_redeclared)
            report_warning(parser->compilation, WARNING_FOR_REDEFINITION, variable->loc,
                           "this '%s' hides an earlier one, also after the loop", name->text);
        Symbol *symbol = scope_add(parser, parser->scope, SYMBOL_VARIABLE, name, variable->loc);
        symbol->variable = variable;
        symbol->may_be_redeclared = true;
    }
}

static Expr *switch_selector(Parser *parser, Expr *value)
{
    Sema *sema = &parser->sema;
    value = sema_settle(sema, value);
    const Type *type = value->type;
    if (expr_is_error(value))
        return value;
    if (!type_has_scalars(type) || type->components != 1)
        return sema_error(sema, value->loc, "a switch needs an integer scalar, not '%s'",
                          type_name(parser->arena, type));
    ScalarKind scalar = scalar_info[type->scalar].is_integer ? type->scalar : SCALAR_INT;
    const Type *integer = type_scalar(parser->types, scalar);
    return type == integer ? value : sema_cast(sema, value->loc, integer, value);
}

static Stmt *parse_switch(Parser *parser, StmtList *list)
{
    Stmt *stmt = stmt_new(parser->arena, STMT_SWITCH, advance(parser)->loc);
    expect(parser, TOKEN_LEFT_PAREN);
    stmt->expr = switch_selector(parser, parse_condition_value(parser, list));
    expect(parser, TOKEN_RIGHT_PAREN);

    Body outer = *parser->body;
    SwitchLabels labels = {.type = stmt->expr->type};
    StmtList body = {0};
    parser->body->labels = &labels;
    parser->body->accepts_labels = true;
    nesting_enter(parser->compilation, stmt->loc);
    parse_statement(parser, &body);
    nesting_leave(parser->compilation);
    parser->body->labels = outer.labels;
    parser->body->accepts_labels = outer.accepts_labels;
    stmt->body = body.first;
    return stmt;
}

static void record_label(Parser *parser, SwitchLabels *labels, Stmt *label, int64_t value)
{
    const Stmt *earlier = labels->default_label;
    if (label->kind == STMT_DEFAULT) {
        labels->default_label = label;
    } else {
        Scalar scalar = scalar_convert((Scalar){.i = value}, SCALAR_INT64, labels->type->scalar);
        label->expr = expr_scalar(parser->arena, label->loc, labels->type, scalar);
        earlier = map_get(&labels->cases, scalar.u);
        map_put(parser->arena, &labels->cases, scalar.u, label);
    }
    if (!earlier)
        return;
    if (label->kind == STMT_DEFAULT)
        report_error(parser->compilation, label->loc, "this switch already has a default");
    else
        report_error(parser->compilation, label->loc, "this switch already has a case for %" PRId64,
                     value);
    report_note(parser->compilation, earlier->loc, "the earlier label is here");
}

static void parse_label(Parser *parser, StmtList *list, StmtKind kind)
{
    SourceLoc loc = advance(parser)->loc;
    int64_t value = 0;
    bool is_valid = kind == STMT_DEFAULT || parse_integer(parser, "a case's value", &value);
    expect(parser, TOKEN_COLON);
    SwitchLabels *labels = parser->body->labels;
    if (!parser->body->accepts_labels) {
        report_error(parser->compilation, loc,
                     labels ? "a label cannot be inside an 'if' or a loop within its switch"
                            : "this label is not in a switch");
    } else if (is_valid && labels->type->kind != TYPE_ERROR) {
        labels->count++;
        record_label(parser, labels, add_statement(parser, list, kind, loc), value);
    }
}

static void parse_jump(Parser *parser, StmtList *list, StmtKind kind)
{
    SourceLoc loc = add_statement(parser, list, kind, advance(parser)->loc)->loc;
    const Body *body = parser->body;
    if (kind == STMT_CONTINUE && !body->loop_depth)
        report_error(parser->compilation, loc, "'continue' is not in a loop");
    else if (kind == STMT_BREAK && !body->loop_depth && !body->labels)
        report_error(parser->compilation, loc, "'break' is not in a loop or a switch");
    expect(parser, TOKEN_SEMICOLON);
}

static void parse_return(Parser *parser, StmtList *list)
{
    const Function *function = parser->body->function;
    const Type *type = function->result.type;
    SourceLoc loc = advance(parser)->loc;
    Expr *value = at(parser, TOKEN_SEMICOLON) ? NULL : parse_initializer(parser);
    while (at(parser, TOKEN_COMMA)) {
        SourceLoc comma = advance(parser)->loc;
        value = sema_comma(&parser->sema, comma, value, parse_assignment(parser));
    }
    expect(parser, TOKEN_SEMICOLON);

    if (value && type->kind == TYPE_VOID) {
        value = sema_settle(&parser->sema, value);
        if (value->type->kind != TYPE_VOID && !expr_is_error(value))
            report_error(parser->compilation, loc, "'%s' is 'void', and cannot return a value",
                         function->name);
        add_statement(parser, list, STMT_EXPRESSION, loc)->expr = value;
        value = NULL;
    } else if (value) {
        value = sema_convert(&parser->sema, value, type);
    } else if (type->kind != TYPE_VOID && type->kind != TYPE_ERROR) {
        report_error(parser->compilation, loc, "'%s' must return a value of type '%s'",
                     function->name, type_name(parser->arena, type));
    }
    add_statement(parser, list, STMT_RETURN, loc)->expr = value;
}

/* The parentheses of these statements open a scope. */
static void parse_control(Parser *parser, StmtList *list, Attribute *attributes,
                          Stmt *(*rule)(Parser *, StmtList *))
{
    Scope scope;
    scope_enter(parser, &scope);
    Stmt *stmt = rule(parser, list);
    scope_leave(parser);
    stmt->attributes = attributes;
    stmt_list_add(list, stmt);
    if (stmt->kind == STMT_FOR && !parser->rules->scopes_loop_variables &&
        !parser_has_version(parser, 2021))
        leak_loop_variables(parser, stmt);
}

static void parse_statement(Parser *parser, StmtList *list)
{
    Attribute *attributes = at(parser, TOKEN_LEFT_BRACKET) ? parse_attributes(parser) : NULL;
    switch (token_word(parser->token)) {
    case WORD_IF:
        parse_control(parser, list, attributes, parse_if);
        break;
    case WORD_FOR:
        parse_control(parser, list, attributes, parse_for);
        break;
    case WORD_WHILE:
        parse_control(parser, list, attributes, parse_while);
        break;
    case WORD_DO:
        parse_control(parser, list, attributes, parse_do);
        break;
    case WORD_SWITCH:
        parse_control(parser, list, attributes, parse_switch);
        break;
    case WORD_CASE:
        parse_label(parser, list, STMT_CASE);
        break;
    case WORD_DEFAULT:
        parse_label(parser, list, STMT_DEFAULT);
        break;
    case WORD_BREAK:
        parse_jump(parser, list, STMT_BREAK);
        break;
    case WORD_CONTINUE:
        parse_jump(parser, list, STMT_CONTINUE);
        break;
    case WORD_DISCARD:
        parse_jump(parser, list, STMT_DISCARD);
        break;
    case WORD_RETURN:
        parse_return(parser, list);
        break;
    default:
        if (at(parser, TOKEN_LEFT_BRACE))
            parse_block(parser, list);
        else
            parse_simple_statement(parser, attributes, list);
    }
}

Stmt *parse_function_block(Parser *parser, SourceLoc *end_loc)
{
    Stmt *block = stmt_new(parser->arena, STMT_BLOCK, parser->token->loc);
    StmtList list = {0};
    *end_loc = parse_braced_statements(parser, &list);
    block->body = list.first;
    return block;
}
