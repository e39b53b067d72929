/* Macro expansion. Replacements wait on a stack and are read before the file. A macro is active
 * while its replacement is there, and a name that is read while its macro is active is marked never
 * to expand. A plain body is read in place; the others are built in buffers that are used again. */
#include "pp/preprocessor.h"

enum { POSITION_FLAGS = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE };

typedef struct {
    uint32_t start, count;                   /* In the call's `written`. */
    uint32_t expanded_start, expanded_count; /* In its `expanded`, once `is_expanded`. */
    bool names_macro, is_expanded;
} Argument;

typedef struct Call {
    struct Call *next_spare;
    VEC(Argument) arguments;
    Tokens written, expanded, replacement;
} Call;

static Call *take_call(Preprocessor *pp)
{
    Call *call = pp->spare_calls;
    if (!call)
        return ARENA_NEW(pp->arena, Call);
    pp->spare_calls = call->next_spare;
    call->arguments.count = call->written.count = 0;
    call->expanded.count = call->replacement.count = 0;
    return call;
}

static void release_call(Preprocessor *pp, Call *call)
{
    call->next_spare = pp->spare_calls;
    pp->spare_calls = call;
}

void expand_charge(Preprocessor *pp, SourceLoc loc, uint32_t count)
{
    pp->expanded_count += count;
    if (pp->expanded_count > MAX_EXPANDED_TOKENS)
        report_fatal(pp->compilation, loc, "macros expand to more than the limit of %d tokens",
                     MAX_EXPANDED_TOKENS);
    if (pp->arena->reserved > MAX_EXPANSION_MEMORY)
        report_fatal(pp->compilation, loc, "macros expand to more than the limit of %d MiB",
                     MAX_EXPANSION_MEMORY >> 20);
}

/* Reading. */

static void pop_expansion(Preprocessor *pp)
{
    const Expansion *expansion = &VEC_POP(pp->expansions);
    expansion->macro->is_active = false;
    if (expansion->call)
        release_call(pp, expansion->call);
}

/* Where the next token comes from, or null for the file. */
static inline Expansion *current_expansion(Preprocessor *pp)
{
    while (pp->expansions.count) {
        Expansion *expansion = &VEC_LAST(pp->expansions);
        if (expansion->next != expansion->end || !expansion->macro)
            return expansion;
        pop_expansion(pp);
    }
    return NULL;
}

void expand_abandon(Preprocessor *pp)
{
    while (pp->expansions.count)
        pop_expansion(pp);
}

static inline Token take_token(Expansion *expansion)
{
    if (expansion->next == expansion->end)
        return (Token){.kind = TOKEN_END, .loc = expansion->end[-1].loc};
    Token token = *expansion->next++;
    token.loc += expansion->shift;
    if (token.kind == TOKEN_NAME && token.name->macro && token.name->macro->is_active)
        token.flags |= TOKEN_NO_EXPAND;
    return token;
}

Token expand_next_raw(Preprocessor *pp)
{
    Expansion *expansion = current_expansion(pp);
    return expansion ? take_token(expansion) : lexer_next(&pp->lexer);
}

static bool accept_left_paren(Preprocessor *pp)
{
    Expansion *expansion = current_expansion(pp);
    if (expansion) {
        bool is_paren =
            expansion->next != expansion->end && expansion->next->kind == TOKEN_LEFT_PAREN;
        expansion->next += is_paren;
        return is_paren;
    }
    Lexer ahead = pp->lexer;
    if (lexer_next(&ahead).kind != TOKEN_LEFT_PAREN)
        return false;
    pp->lexer = ahead;
    return true;
}

static inline bool may_expand(const Token *token)
{
    return token->kind == TOKEN_NAME && token->name->macro && !(token->flags & TOKEN_NO_EXPAND);
}

/* Arguments. */

static Token next_argument_token(Preprocessor *pp)
{
    Token token = expand_next_raw(pp);
    for (; token_starts_directive(&token); token = expand_next_raw(pp)) {
        pp->is_amid_arguments = true;
        directive_run(pp, token.loc);
        pp->is_amid_arguments = false;
    }
    token.flags &= (uint8_t)~TOKEN_STARTS_LINE;
    return token;
}

/* Reads one argument, and returns the kind of the token that ends it. */
static TokenKind read_argument(Preprocessor *pp, Call *call, bool takes_commas)
{
    Argument argument = {.start = call->written.count};
    uint32_t parentheses = 0;
    uint32_t braces = 0;
    for (;; argument.count++) {
        Token token = next_argument_token(pp);
        if (token.kind == TOKEN_END || (token.kind == TOKEN_RIGHT_PAREN && !parentheses) ||
            (token.kind == TOKEN_COMMA && !parentheses && !braces && !takes_commas)) {
            VEC_PUSH(pp->arena, call->arguments, argument);
            expand_charge(pp, token.loc, 1);
            return token.kind;
        }
        parentheses += token.kind == TOKEN_LEFT_PAREN;
        parentheses -= token.kind == TOKEN_RIGHT_PAREN;
        braces += token.kind == TOKEN_LEFT_BRACE && pp->rules.braces_group_arguments;
        braces -= token.kind == TOKEN_RIGHT_BRACE && braces;
        argument.names_macro |= may_expand(&token);
        expand_charge(pp, token.loc, 1);
        VEC_PUSH(pp->arena, call->written, token);
    }
}

static bool read_arguments(Preprocessor *pp, Call *call, const Macro *macro, const Token *name)
{
    uint32_t wanted = macro->parameter_count;
    TokenKind end = TOKEN_COMMA;
    while (end == TOKEN_COMMA)
        end = read_argument(pp, call, macro->is_variadic && call->arguments.count + 1 == wanted);
    if (end == TOKEN_END) {
        report_error(pp->compilation, name->loc, "the arguments of macro '%s' have no ')'",
                     name->name->text);
        return false;
    }
    if (macro->is_variadic && call->arguments.count + 1 == wanted)
        VEC_PUSH(pp->arena, call->arguments, (Argument){0});
    uint32_t given = call->arguments.count;
    if (given == wanted || (!wanted && given == 1 && !call->written.count))
        return true;
    wanted -= macro->is_variadic;
    report_error(pp->compilation, name->loc, "macro '%s' takes %s%u argument%s, not %u",
                 name->name->text, macro->is_variadic ? "at least " : "", wanted,
                 wanted == 1 ? "" : "s", given);
    report_note(pp->compilation, macro->loc, "the macro is defined here");
    return false;
}

static void expand_argument(Preprocessor *pp, Call *call, Argument *argument)
{
    const Token *written = &call->written.items[argument->start];
    uint8_t carried_flags = pp->carried_flags;
    pp->carried_flags = 0;
    nesting_enter(pp->compilation, written->loc);
    VEC_PUSH(pp->arena, pp->expansions,
             (Expansion){.next = written, .end = written + argument->count});
    argument->expanded_start = call->expanded.count;
    for (Token token; (token = expand_next(pp)).kind != TOKEN_END;)
        VEC_PUSH(pp->arena, call->expanded, token);
    argument->expanded_count = call->expanded.count - argument->expanded_start;
    argument->is_expanded = true;
    pp->expansions.count--;
    nesting_leave(pp->compilation);
    pp->carried_flags = carried_flags;
}

/* Substitution. */

/* The tokens take the place of `place`, and so its spacing. */
static void append(Preprocessor *pp, Call *call, const Token *place, const Token *tokens,
                   uint32_t count)
{
    Tokens *replacement = &call->replacement;
    expand_charge(pp, place->loc, count - 1);
    VEC_RESERVE(pp->arena, *replacement, count);
    Token *first = replacement->items + replacement->count;
    *first = *tokens;
    if (count > 1) /* Nearly always it is one, and a call costs more than that. */
        memcpy(first, tokens, count * sizeof *tokens);
    first->flags = (uint8_t)((first->flags & ~POSITION_FLAGS) | (place->flags & POSITION_FLAGS));
    replacement->count += count;
}

static void append_argument(Preprocessor *pp, Call *call, const Token *parameter, bool is_pasted)
{
    Argument *argument = &call->arguments.items[parameter->length];
    if (!argument->count)
        return;
    if (!argument->names_macro || (is_pasted && !pp->rules.expands_before_pasting)) {
        append(pp, call, parameter, &call->written.items[argument->start], argument->count);
        return;
    }
    if (!argument->is_expanded)
        expand_argument(pp, call, argument);
    if (argument->expanded_count)
        append(pp, call, parameter, &call->expanded.items[argument->expanded_start],
               argument->expanded_count);
}

/* Appends what the body has at `token`, and returns the body's token after that. */
static const Token *append_operand(Preprocessor *pp, const Expansion *body, const Token *token,
                                   bool follows_paste)
{
    Call *call = body->call;
    Token place = *token++;
    place.loc += body->shift;
    if (place.flags & TOKEN_PARAMETER) {
        bool precedes_paste = token != body->end && token->kind == TOKEN_HASH_HASH;
        append_argument(pp, call, &place, follows_paste || precedes_paste);
    } else if (place.kind == TOKEN_HASH && body->macro->kind == MACRO_FUNCTION) {
        const Argument *argument = &call->arguments.items[token++->length];
        const Token *written = argument->count ? &call->written.items[argument->start] : NULL;
        Token string = spell_stringify(pp, place.loc, written, argument->count);
        append(pp, call, &place, &string, 1);
    } else {
        append(pp, call, &place, &place, 1);
    }
    return token;
}

/* Joins `operand`'s tokens, which begin at `start`, to the token before them. */
static void paste(Preprocessor *pp, const Expansion *body, const Token *operand, uint32_t start)
{
    Tokens *tokens = &body->call->replacement;
    Token *left = &tokens->items[start - 1];
    bool is_variable_part = body->macro->is_variadic && (operand->flags & TOKEN_PARAMETER) &&
                            operand->length + 1 == body->macro->parameter_count;
    if (is_variable_part && left->kind == TOKEN_COMMA) {
        /* As in GNU C, `, ## __VA_ARGS__` drops the comma if there are no arguments. */
        tokens->count -= tokens->count == start;
    } else if (tokens->count > start && spell_paste(pp, left, left + 1)) {
        left->loc = operand->loc + body->shift;
        tokens->count--;
        memmove(left + 1, left + 2, (tokens->count - start) * sizeof *left);
    }
}

/* The parenthesis that closes a `__VA_OPT__(` at `token`, or null if there is none. */
static const Token *option_end(Preprocessor *pp, const Expansion *body, const Token *token)
{
    if (!body->macro->is_variadic || !token_is_word(token, "__VA_OPT__"))
        return NULL;
    for (uint32_t depth = 0; ++token != body->end;) {
        expand_charge(pp, token->loc, 1);
        depth += token->kind == TOKEN_LEFT_PAREN;
        if (!depth)
            return NULL;
        if (token->kind == TOKEN_RIGHT_PAREN && !--depth)
            return token;
    }
    return NULL;
}

static bool has_variable_arguments(Preprocessor *pp, Call *call)
{
    Argument *argument = &VEC_LAST(call->arguments);
    if (argument->names_macro && !argument->is_expanded)
        expand_argument(pp, call, argument);
    return argument->names_macro ? argument->expanded_count : argument->count;
}

/* Turns the expansion of a body into that of its replacement. */
static void substitute(Preprocessor *pp, Expansion *expansion)
{
    Tokens *tokens = &expansion->call->replacement;
    uint32_t chain_start = 0; /* Of the tokens that ## has joined so far. */
    bool follows_paste = false;
    const Token *open_option_end = NULL;
    VEC_RESERVE(pp->arena, *tokens, expansion->macro->body_count + 1);
    for (const Token *token = expansion->next; token != expansion->end;) {
        if (token->kind == TOKEN_HASH_HASH || token == open_option_end) {
            follows_paste = token++ != open_option_end;
            continue;
        }
        const Token *end = option_end(pp, expansion, token);
        if (end) {
            open_option_end = end;
            token = has_variable_arguments(pp, expansion->call) ? token + 2 : end;
            chain_start = follows_paste ? chain_start : tokens->count;
            continue;
        }
        const Token *operand = token;
        uint32_t start = tokens->count;
        token = append_operand(pp, expansion, operand, follows_paste);
        if (!follows_paste)
            chain_start = start;
        else if (start > chain_start)
            paste(pp, expansion, operand, start);
        follows_paste = false;
    }
    expansion->next = tokens->items;
    expansion->end = tokens->items + tokens->count;
    expansion->shift = 0;
}

/* Gives this use of the macro its own locations, and returns their distance from the body's. */
static SourceLoc record_use(Preprocessor *pp, const Macro *macro, SourceLoc use)
{
    SourceLoc first = pp->next_macro_loc;
    if (macro->size >= UINT32_MAX - first)
        report_fatal(pp->compilation, use, "macros expand to more than the limit of 2 GiB of text");
    pp->next_macro_loc += macro->size;
    VEC_PUSH(pp->arena, pp->compilation->sources.macro_uses, (MacroUse){first, macro->loc, use});
    return first - macro->loc;
}

static void push_replacement(Preprocessor *pp, Macro *macro, const Token *name)
{
    macro_lex_body(pp, macro);
    Expansion expansion = {
        .next = macro->body, .end = macro->body + macro->body_count, .macro = macro};
    if (macro->kind == MACRO_FUNCTION || macro->pastes)
        expansion.call = take_call(pp);
    if (macro->kind == MACRO_FUNCTION && !read_arguments(pp, expansion.call, macro, name)) {
        release_call(pp, expansion.call);
        return;
    }
    expansion.shift = macro->loc ? record_use(pp, macro, name->loc) : name->loc;
    expand_charge(pp, name->loc, macro->body_count + 1);
    if (expansion.call)
        substitute(pp, &expansion);
    macro->is_active = true;
    VEC_PUSH(pp->arena, pp->expansions, expansion);
}

/* Reads the operand of `__has_feature`, and returns whether hlslc has it. */
static bool read_feature(Preprocessor *pp, SourceLoc loc)
{
    Token feature = accept_left_paren(pp) ? expand_next_raw(pp) : (Token){.kind = TOKEN_END};
    if (feature.kind != TOKEN_NAME || expand_next_raw(pp).kind != TOKEN_RIGHT_PAREN)
        report_error(pp->compilation, loc, "expected a feature's name in parentheses");
    return token_is_word(&feature, "hlsl_vk_buffer_pointer");
}

/* Returns true if the name is gone. Otherwise `name` is the token that stands in its place. */
static bool replace(Preprocessor *pp, Token *name)
{
    Macro *macro = name->name->macro;
    Sources *sources = &pp->compilation->sources;
    pp->carried_flags |= name->flags & POSITION_FLAGS;
    switch ((MacroKind)macro->kind) {
    case MACRO_OBJECT:
    case MACRO_FUNCTION:
        if (macro->kind == MACRO_FUNCTION && !accept_left_paren(pp))
            break;
        push_replacement(pp, macro, name);
        return true;
    case MACRO_PRAGMA:
        /* In an argument it waits for the rescan, so that it runs in its place. */
        if (pp->compilation->depth || pp->lexer.in_directive)
            break;
        pragma_operator(pp, name->loc);
        return true;
    case MACRO_LINE:
        *name = spell_number(pp, name->loc, sources_resolve(sources, name->loc).line);
        break;
    case MACRO_FILE:
        *name = spell_string(pp, name->loc, sources_resolve(sources, name->loc).path);
        break;
    case MACRO_COUNTER:
        *name = spell_number(pp, name->loc, pp->counter++);
        break;
    case MACRO_HAS_FEATURE:
        *name = spell_number(pp, name->loc, read_feature(pp, name->loc));
        break;
    case MACRO_HAS_INCLUDE:
        break;
    }
    return false;
}

static inline Token with_carried_flags(Preprocessor *pp, Token token)
{
    token.flags |= pp->carried_flags;
    pp->carried_flags = 0;
    return token;
}

Token expand_next(Preprocessor *pp)
{
    for (;;) {
        Token token = expand_next_raw(pp);
        if (!may_expand(&token) || !replace(pp, &token))
            return with_carried_flags(pp, token);
    }
}

void expand_to_output(Preprocessor *pp, Token name)
{
    for (Token token = name;;) {
        if (!may_expand(&token) || !replace(pp, &token))
            preprocessor_emit(pp, with_carried_flags(pp, token));
        Expansion *expansion = current_expansion(pp);
        if (!expansion)
            return;
        token = take_token(expansion);
    }
}
