/* #define. A body is lexed at its macro's first use, or at once if it holds a '#', since only
 * that operator and ## can make a body malformed. */
#include "pp/preprocessor.h"

Name *macro_read_name(Preprocessor *pp, SourceLoc *loc)
{
    Token token = lexer_next(&pp->lexer);
    *loc = token.loc;
    if (token.kind == TOKEN_NAME)
        return token.name;
    report_error(pp->compilation, token.loc, "expected a macro's name");
    return NULL;
}

/* The parameter's index, or the number of parameters if `name` is not one. */
static uint16_t find_parameter(const Macro *macro, const Name *name)
{
    uint16_t index = 0;
    while (index < macro->parameter_count && macro->parameters[index] != name)
        index++;
    return index;
}

static bool reject(Preprocessor *pp, const Token *token, const char *message)
{
    report_error(pp->compilation, token->loc, "%s", message);
    return false;
}

/* Adds the parameter at `token`, and moves `token` past it. */
static bool read_parameter(Preprocessor *pp, Macro *macro, Token *token)
{
    Name *name = NULL;
    if (token->kind == TOKEN_NAME) {
        name = token->name;
        if (find_parameter(macro, name) < macro->parameter_count)
            return reject(pp, token, "the macro already has a parameter of this name");
        *token = lexer_next(&pp->lexer);
    } else if (token->kind == TOKEN_ELLIPSIS) {
        name = names_intern_string(&pp->compilation->names, "__VA_ARGS__");
    } else {
        return reject(pp, token, "expected the name of a macro's parameter");
    }
    if (macro->parameter_count == MAX_MACRO_PARAMETERS)
        report_fatal(pp->compilation, token->loc,
                     "a macro has more than the limit of %d parameters", MAX_MACRO_PARAMETERS);
    macro->parameters[macro->parameter_count++] = name;
    macro->is_variadic = token->kind == TOKEN_ELLIPSIS;
    if (macro->is_variadic)
        *token = lexer_next(&pp->lexer);
    return true;
}

static bool read_parameters(Preprocessor *pp, Macro *macro)
{
    Name *names[MAX_MACRO_PARAMETERS];
    Macro draft = {.parameters = names};
    Token token = lexer_next(&pp->lexer);
    while (token.kind != TOKEN_RIGHT_PAREN) {
        if (draft.parameter_count) {
            if (token.kind != TOKEN_COMMA || draft.is_variadic)
                return reject(pp, &token, "expected ')' after the macro's parameters");
            token = lexer_next(&pp->lexer);
        }
        if (!read_parameter(pp, &draft, &token))
            return false;
    }
    macro->kind = MACRO_FUNCTION;
    macro->parameters = arena_copy(pp->arena, names, draft.parameter_count * sizeof(Name *));
    macro->parameter_count = draft.parameter_count;
    macro->is_variadic = draft.is_variadic;
    return true;
}

void macro_lex_body(Preprocessor *pp, Macro *macro)
{
    if (macro->body)
        return;
    Lexer lexer = {.compilation = pp->compilation,
                   .start = macro->text,
                   .next = macro->text + macro->body_offset,
                   .end = macro->text + macro->size,
                   .start_loc = macro->loc,
                   .in_directive = true};
    Tokens *body = &pp->body;
    body->count = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_NAME) {
            token.length = find_parameter(macro, token.name);
            token.flags |= token.length < macro->parameter_count ? TOKEN_PARAMETER : 0;
        }
        macro->pastes |= token.kind == TOKEN_HASH_HASH;
        expand_charge(pp, token.loc, 1);
        VEC_PUSH(pp->arena, *body, token);
    }
    if (body->count)
        body->items[0].flags &= (uint8_t)~TOKEN_AFTER_SPACE;
    macro->body = arena_copy(pp->arena, body->items, body->count * sizeof(Token));
    macro->body_count = body->count;
}

static bool check_operators(Preprocessor *pp, Macro *macro)
{
    macro_lex_body(pp, macro);
    for (uint32_t i = 0; i < macro->body_count; i++) {
        const Token *token = &macro->body[i];
        bool is_last = i + 1 == macro->body_count;
        if (token->kind == TOKEN_HASH_HASH && (!i || is_last))
            return reject(pp, token, "'##' cannot be at either end of a macro's body");
        if (token->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION &&
            (is_last || !(token[1].flags & TOKEN_PARAMETER)))
            return reject(pp, token, "'#' is not followed by a macro's parameter");
    }
    return true;
}

static bool are_alike(Preprocessor *pp, Macro *macro, Macro *other)
{
    if (macro->kind != other->kind || macro->parameter_count != other->parameter_count ||
        macro->is_variadic != other->is_variadic)
        return false;
    if (macro->size == other->size && !memcmp(macro->text, other->text, macro->size))
        return true;
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        if (macro->parameters[i] != other->parameters[i])
            return false;
    macro_lex_body(pp, macro);
    macro_lex_body(pp, other);
    if (macro->body_count != other->body_count)
        return false;
    for (uint32_t i = 0; i < macro->body_count; i++)
        if (!token_equals(&macro->body[i], &other->body[i]))
            return false;
    return true;
}

/* A parenthesis opens a parameter list only if nothing but splices precede it. */
static bool accept_parameter_list(Lexer *lexer)
{
    if (*lexer->next != '(' && *lexer->next != '\\')
        return false;
    Lexer ahead = *lexer;
    Token token = lexer_next(&ahead);
    if (token.kind != TOKEN_LEFT_PAREN || (token.flags & TOKEN_AFTER_SPACE))
        return false;
    *lexer = ahead;
    return true;
}

void macro_define(Preprocessor *pp)
{
    Lexer *lexer = &pp->lexer;
    SourceLoc loc = 0;
    Name *name = macro_read_name(pp, &loc);
    if (!name)
        return;
    if (!memcmp(name->text, "defined", sizeof "defined")) {
        report_error(pp->compilation, loc, "'defined' cannot be a macro's name");
        return;
    }
    Macro *macro = ARENA_NEW(pp->arena, Macro);
    macro->text = lexer->next - name->length;
    macro->loc = loc;
    if (accept_parameter_list(lexer) && !read_parameters(pp, macro))
        return;
    macro->body_offset = (uint32_t)(lexer->next - macro->text);
    bool has_operators = lexer_skip_line(lexer);
    macro->size = (uint32_t)(lexer->next - macro->text);
    if (has_operators && !check_operators(pp, macro))
        return;

    if (name->macro && !are_alike(pp, name->macro, macro)) {
        report_warning(pp->compilation, WARNING_MACRO_REDEFINED, loc, "macro '%s' is redefined",
                       name->text);
        if (name->macro->loc)
            report_note(pp->compilation, name->macro->loc, "the earlier definition is here");
    }
    name->macro = macro;
}
