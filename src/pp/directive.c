/* Recognises directives, runs the small ones, and skips the branches that are not taken. */
#include "pp/preprocessor.h"
#include "pp/scan.h"

typedef enum {
    DIRECTIVE_DEFINE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ELIF,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_LINE,
    DIRECTIVE_ERROR,
    DIRECTIVE_WARNING,
    DIRECTIVE_UNKNOWN
} Directive;

enum { DIRECTIVE_NAME_SIZE = 8, MAX_LINE_NUMBER = INT32_MAX };

static const char directive_names[DIRECTIVE_UNKNOWN][DIRECTIVE_NAME_SIZE] = {
    "define",  "endif", "if",     "ifdef", "ifndef", "else",   "elif",
    "include", "undef", "pragma", "line",  "error",  "warning"};

static Directive directive_of(const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return DIRECTIVE_UNKNOWN;
    /* A name's text is padded with zeros, so each comparison is of one word. */
    Directive directive = 0;
    while (directive < DIRECTIVE_UNKNOWN &&
           memcmp(token->name->text, directive_names[directive], DIRECTIVE_NAME_SIZE) != 0)
        directive++;
    return directive;
}

void directive_expect_end(Preprocessor *pp, const char *directive)
{
    Token token = expand_next_raw(pp);
    if (token.kind != TOKEN_END)
        report_warning(pp->compilation, WARNING_EXTRA_TOKENS, token.loc,
                       "extra tokens at the end of #%s", directive);
}

/* Conditions. */

/* The innermost condition that the current file has opened, or null after an error. */
static Condition *current_condition(Preprocessor *pp, Directive directive, SourceLoc loc)
{
    if (pp->conditions.count > VEC_LAST(pp->inclusions).outer_conditions)
        return &VEC_LAST(pp->conditions);
    report_error(pp->compilation, loc, "#%s without #if", directive_names[directive]);
    return NULL;
}

static bool is_outermost_in_file(const Preprocessor *pp)
{
    return pp->conditions.count == VEC_LAST(pp->inclusions).outer_conditions + 1;
}

static void end_condition(Preprocessor *pp, SourceLoc loc)
{
    if (!current_condition(pp, DIRECTIVE_ENDIF, loc))
        return;
    directive_expect_end(pp, "endif");
    Inclusion *inclusion = &VEC_LAST(pp->inclusions);
    if (is_outermost_in_file(pp) && !inclusion->progress_at_guard_end)
        inclusion->progress_at_guard_end = preprocessor_progress(pp);
    pp->conditions.count--;
}

/* Runs an #else or an #elif, and returns whether the text after it is active. */
static bool enter_branch(Preprocessor *pp, Directive directive, SourceLoc loc)
{
    Condition *condition = current_condition(pp, directive, loc);
    if (!condition)
        return true;
    if (condition->has_else)
        report_error(pp->compilation, loc, "#%s after #else", directive_names[directive]);
    if (is_outermost_in_file(pp))
        VEC_LAST(pp->inclusions).guard = NULL;
    if (directive == DIRECTIVE_ELSE) {
        condition->has_else = true;
        directive_expect_end(pp, "else");
    }
    if (condition->is_taken)
        return false;
    const Name *guard = NULL;
    condition->is_taken = directive == DIRECTIVE_ELSE || condition_evaluate(pp, &guard);
    return condition->is_taken;
}

/* Skips to the branch of the innermost condition that is taken, or to its #endif. */
static void skip_inactive(Preprocessor *pp)
{
    uint32_t depth = 0;
    lexer_skip_line(&pp->lexer);
    while (lexer_skip_to_directive(&pp->lexer)) {
        /* Only #if... and #e... matter here. */
        char initial = *pp->lexer.next;
        if (is_name_start(initial) && initial != 'i' && initial != 'e')
            continue;
        Token name = lexer_next(&pp->lexer);
        Directive directive = directive_of(&name);
        if (directive >= DIRECTIVE_IF && directive <= DIRECTIVE_IFNDEF) {
            depth++;
        } else if (depth) {
            depth -= directive == DIRECTIVE_ENDIF;
        } else if (directive == DIRECTIVE_ENDIF) {
            end_condition(pp, name.loc);
            return;
        } else if ((directive == DIRECTIVE_ELSE || directive == DIRECTIVE_ELIF) &&
                   enter_branch(pp, directive, name.loc)) {
            return;
        }
    }
}

static bool test_definition(Preprocessor *pp, Directive directive, const Name **guard)
{
    SourceLoc loc = 0;
    const Name *name = macro_read_name(pp, &loc);
    if (!name)
        return false;
    directive_expect_end(pp, directive_names[directive]);
    if (directive == DIRECTIVE_IFDEF)
        return name->macro != NULL;
    *guard = name;
    return !name->macro;
}

static void begin_condition(Preprocessor *pp, Directive directive, SourceLoc loc)
{
    Inclusion *inclusion = &VEC_LAST(pp->inclusions);
    bool starts_file = preprocessor_progress(pp) == inclusion->progress_at_start + 1;
    const Name *guard = NULL;
    bool is_taken = directive == DIRECTIVE_IF ? condition_evaluate(pp, &guard)
                                              : test_definition(pp, directive, &guard);
    if (starts_file)
        inclusion->guard = guard;
    VEC_PUSH(pp->arena, pp->conditions, (Condition){.loc = loc, .is_taken = is_taken});
    if (!is_taken)
        skip_inactive(pp);
}

void directive_close_conditions(Preprocessor *pp)
{
    while (pp->conditions.count > VEC_LAST(pp->inclusions).outer_conditions)
        report_error(pp->compilation, VEC_POP(pp->conditions).loc, "#if without #endif");
}

/* The others. */

static void undefine(Preprocessor *pp)
{
    SourceLoc loc = 0;
    Name *name = macro_read_name(pp, &loc);
    if (name) {
        name->macro = NULL;
        directive_expect_end(pp, "undef");
    }
}

static bool parse_line_number(const Token *token, uint32_t *line)
{
    if (token->kind != TOKEN_NUMBER)
        return false;
    uint64_t value = 0;
    for (uint32_t i = 0; i < token->length; i++) {
        value = value * 10 + (uint64_t)(token->text[i] - '0');
        if (!is_digit(token->text[i]) || value > MAX_LINE_NUMBER)
            return false;
    }
    *line = (uint32_t)value;
    return true;
}

/* Also the `# 12 "file" 1` that C preprocessors print. */
static void renumber(Preprocessor *pp, Token number)
{
    uint32_t line = 0;
    if (!parse_line_number(&number, &line)) {
        report_error(pp->compilation, number.loc, "#line needs a decimal number up to %d",
                     MAX_LINE_NUMBER);
        return;
    }
    Token name = expand_next(pp);
    /* GLSL numbers its sources instead. */
    if (name.kind != TOKEN_STRING && name.kind != TOKEN_END && name.kind != TOKEN_NUMBER) {
        report_error(pp->compilation, name.loc, "the file name of #line must be a string");
        return;
    }
    lexer_skip_line(&pp->lexer);
    if (!pp->compilation->options->ignore_line_directives)
        include_renumber(pp, line, name.kind == TOKEN_STRING ? spell_unquote(pp, &name) : NULL);
}

static const char *read_message(Preprocessor *pp, Directive directive)
{
    Text text = {.arena = pp->arena};
    for (Token token; (token = lexer_next(&pp->lexer)).kind != TOKEN_END;) {
        if (text.bytes.count && (token.flags & TOKEN_AFTER_SPACE))
            text_add_char(&text, ' ');
        token_write(&text, &token);
    }
    if (!text.bytes.count)
        text_format(&text, "#%s", directive_names[directive]);
    return text_string(&text);
}

static void dispatch(Preprocessor *pp, Directive directive, Token name, SourceLoc hash_loc)
{
    switch (directive) {
    case DIRECTIVE_DEFINE:
        macro_define(pp);
        break;
    case DIRECTIVE_UNDEF:
        undefine(pp);
        break;
    case DIRECTIVE_IF:
    case DIRECTIVE_IFDEF:
    case DIRECTIVE_IFNDEF:
        begin_condition(pp, directive, name.loc);
        break;
    case DIRECTIVE_ELSE:
    case DIRECTIVE_ELIF:
        if (!enter_branch(pp, directive, name.loc))
            skip_inactive(pp);
        break;
    case DIRECTIVE_ENDIF:
        end_condition(pp, name.loc);
        break;
    case DIRECTIVE_INCLUDE:
        include_directive(pp, name.loc);
        break;
    case DIRECTIVE_PRAGMA:
        pragma_run(pp, &pp->lexer, hash_loc);
        break;
    case DIRECTIVE_LINE:
        renumber(pp, expand_next(pp));
        break;
    case DIRECTIVE_ERROR:
        report_error(pp->compilation, name.loc, "%s", read_message(pp, directive));
        break;
    case DIRECTIVE_WARNING:
        report_warning(pp->compilation, WARNING_USER_WARNING, name.loc, "%s",
                       read_message(pp, directive));
        break;
    case DIRECTIVE_UNKNOWN:
        if (name.kind == TOKEN_NUMBER)
            renumber(pp, name);
        else if (name.kind != TOKEN_END)
            report_error(pp->compilation, name.loc, "unknown directive '#%s'",
                         token_spelling(pp->arena, &name));
        break;
    }
}

void directive_run(Preprocessor *pp, SourceLoc loc)
{
    uint8_t carried_flags = pp->carried_flags;
    pp->carried_flags = 0;
    pp->directive_count++;
    pp->lexer.in_directive = true;
    Token name = lexer_next(&pp->lexer);
    dispatch(pp, directive_of(&name), name, loc);
    expand_abandon(pp);
    /* After an #include the lexer is a new one, at the start of its file. */
    if (pp->lexer.in_directive && *pp->lexer.next != '\n')
        lexer_skip_line(&pp->lexer);
    pp->lexer.in_directive = false;
    pp->carried_flags = carried_flags;
}
