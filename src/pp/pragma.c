/* The pragmas that mean something here. All others are ignored, but for being printed. */
#include "base/character.h"
#include "pp/preprocessor.h"

/* No pragma that is understood has more tokens. */
enum { PRAGMA_TOKEN_COUNT = 8 };

typedef struct {
    SourceLoc loc;
    Token tokens[PRAGMA_TOKEN_COUNT]; /* The first few, then TOKEN_END. */
} Pragma;

static bool is_word_in_any_case(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME &&
           text_equals_any_case(token->name->text, token->name->length, word);
}

/* The token in `name(token)`, or else a TOKEN_END. */
static Token sole_operand(const Pragma *pragma)
{
    const Token *tokens = pragma->tokens;
    if (tokens[1].kind == TOKEN_LEFT_PAREN && tokens[3].kind == TOKEN_RIGHT_PAREN)
        return tokens[2];
    return (Token){.kind = TOKEN_END};
}

void pragma_flush_packing(Preprocessor *pp)
{
    for (uint32_t i = pp->packing_start; pp->packing && i < pp->output.count; i++)
        pp->output.items[i].flags |= pp->packing;
    pp->packing_start = pp->output.count;
}

static void pack_matrix(Preprocessor *pp, const Pragma *pragma)
{
    static const char problem[] = "'#pragma pack_matrix' takes (row_major) or (column_major)";
    Token order = sole_operand(pragma);
    /* The order may be a macro. */
    if (order.kind == TOKEN_NAME && order.name->macro && order.name->macro->kind == MACRO_OBJECT) {
        Macro *macro = order.name->macro;
        macro_lex_body(pp, macro);
        if (macro->body_count == 1)
            order = macro->body[0];
    }
    bool is_row_major = is_word_in_any_case(&order, "row_major");
    if (!is_row_major && !is_word_in_any_case(&order, "column_major")) {
        if (pp->rules.checks_pack_matrix)
            report_error(pp->compilation, pragma->loc, problem);
        else
            report_warning(pp->compilation, WARNING_UNKNOWN_PRAGMAS, pragma->loc, problem);
    }
    pragma_flush_packing(pp);
    pp->packing = is_row_major ? TOKEN_PACK_ROW_MAJOR : TOKEN_PACK_COLUMN_MAJOR;
}

static void shader_stage(Preprocessor *pp, const Pragma *pragma)
{
    static const char names[STAGE_COUNT][12] = {[STAGE_VERTEX] = "vertex",
                                                [STAGE_HULL] = "tesscontrol",
                                                [STAGE_DOMAIN] = "tesseval",
                                                [STAGE_GEOMETRY] = "geometry",
                                                [STAGE_PIXEL] = "fragment",
                                                [STAGE_COMPUTE] = "compute",
                                                [STAGE_AMPLIFICATION] = "task",
                                                [STAGE_MESH] = "mesh",
                                                [STAGE_RAY_GENERATION] = "raygen",
                                                [STAGE_INTERSECTION] = "intersect",
                                                [STAGE_ANY_HIT] = "anyhit",
                                                [STAGE_CLOSEST_HIT] = "closest",
                                                [STAGE_MISS] = "miss",
                                                [STAGE_CALLABLE] = "callable"};
    Token name = sole_operand(pragma);
    for (Stage stage = STAGE_NONE; stage < STAGE_COUNT; stage++) {
        if (token_is_word(&name, names[stage])) {
            pp->stage = stage;
            return;
        }
    }
    report_error(pp->compilation, pragma->loc, "'#pragma shader_stage' names no known stage");
}

static bool read_warning_level(const Token *token, WarningLevel *level)
{
    if (token_is_word(token, "ignored"))
        *level = WARNING_LEVEL_IGNORED;
    else if (token_is_word(token, "warning"))
        *level = WARNING_LEVEL_WARNING;
    else if (token_is_word(token, "error") || token_is_word(token, "fatal"))
        *level = WARNING_LEVEL_ERROR;
    else
        return false;
    return true;
}

/* `#pragma dxc diagnostic push`, `pop`, or a level and "-Wname". A name that is not known here may
 * be one of DXC's. */
static void diagnostic(Preprocessor *pp, const Pragma *pragma)
{
    Compilation *compilation = pp->compilation;
    const Token *action = &pragma->tokens[2];
    const Token *option = &pragma->tokens[3];
    WarningLevels levels = VEC_LAST(compilation->warning_levels);
    WarningLevel level = WARNING_LEVEL_DEFAULT;
    if (token_is_word(action, "push")) {
        VEC_PUSH(pp->arena, pp->pushed_warning_levels, levels);
        return;
    }
    if (token_is_word(action, "pop") && pp->pushed_warning_levels.count) {
        levels = VEC_POP(pp->pushed_warning_levels);
    } else if (read_warning_level(action, &level) && option->kind == TOKEN_STRING &&
               option->length > 3 && !memcmp(option->text, "\"-W", 3)) {
        warning_levels_set(&levels, spell_unquote(pp, option) + 2, level);
    } else {
        report_warning(compilation, WARNING_UNKNOWN_PRAGMAS, pragma->loc,
                       "expected 'push', a matching 'pop', or a level and \"-Wname\"");
        return;
    }
    levels.from = sources_outermost(&compilation->sources, pragma->loc);
    VEC_PUSH(pp->arena, compilation->warning_levels, levels);
}

static void message(Preprocessor *pp, const Pragma *pragma)
{
    Text text = {.arena = pp->arena};
    for (size_t i = 0; i < PRAGMA_TOKEN_COUNT; i++)
        if (pragma->tokens[i].kind == TOKEN_STRING)
            text_add(&text, spell_unquote(pp, &pragma->tokens[i]));
    report_warning(pp->compilation, WARNING_USER_MESSAGE, pragma->loc, "%s", text_string(&text));
}

static void keep_for_printing(Preprocessor *pp, Lexer lexer, SourceLoc loc)
{
    Text text = {.arena = pp->arena};
    text_add(&text, "#pragma");
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if ((token.flags & TOKEN_AFTER_SPACE) || text.bytes.count == strlen("#pragma"))
            text_add_char(&text, ' ');
        token_write(&text, &token);
    }
    if (text.bytes.count > MAX_TOKEN_LENGTH)
        report_fatal(pp->compilation, loc, "a pragma is longer than the limit of %d bytes",
                     MAX_TOKEN_LENGTH);
    preprocessor_emit(pp, (Token){.kind = TOKEN_STRAY,
                                  .flags = TOKEN_PRAGMA,
                                  .length = (uint16_t)text.bytes.count,
                                  .loc = loc,
                                  .text = text.bytes.items});
}

void pragma_run(Preprocessor *pp, Lexer *lexer, SourceLoc loc)
{
    Lexer start = *lexer;
    Pragma pragma = {.loc = loc};
    for (size_t i = 0; i < PRAGMA_TOKEN_COUNT; i++)
        if ((pragma.tokens[i] = lexer_next(lexer)).kind == TOKEN_END)
            break;

    const Token *name = &pragma.tokens[0];
    if (is_word_in_any_case(name, "once")) {
        VEC_LAST(pp->inclusions).file->is_once = true;
        return;
    }
    if (pp->purpose == PURPOSE_PRINT)
        keep_for_printing(pp, start, loc);
    if (is_word_in_any_case(name, "pack_matrix"))
        pack_matrix(pp, &pragma);
    else if (token_is_word(name, "dxc") && token_is_word(name + 1, "diagnostic"))
        diagnostic(pp, &pragma);
    else if (token_is_word(name, "message"))
        message(pp, &pragma);
    else if (token_is_word(name, "shader_stage") && pp->purpose == PURPOSE_FIND_STAGE)
        shader_stage(pp, &pragma);
}

void pragma_operator(Preprocessor *pp, SourceLoc loc)
{
    nesting_enter(pp->compilation, loc);
    Token string = {.kind = TOKEN_END};
    if (expand_next(pp).kind == TOKEN_LEFT_PAREN)
        string = expand_next(pp);
    bool is_well_formed = string.kind == TOKEN_STRING && expand_next(pp).kind == TOKEN_RIGHT_PAREN;
    nesting_leave(pp->compilation);
    if (!is_well_formed) {
        report_error(pp->compilation, loc, "'_Pragma' takes one string in parentheses");
        return;
    }
    expand_charge(pp, loc, string.length);
    const char *text = spell_unquote(pp, &string);
    Lexer lexer = {.compilation = pp->compilation,
                   .start = text,
                   .next = text,
                   .end = text + strlen(text),
                   .start_loc = sources_outermost(&pp->compilation->sources, loc)};
    pragma_run(pp, &lexer, loc);
}
