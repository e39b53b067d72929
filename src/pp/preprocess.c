/* The preprocessor's main loop. The lexer fills the output by itself, and stops only at a
 * directive, a macro's name or the end of a file. */
#include "pp/preprocessor.h"

enum { FIRST_OUTPUT_CAPACITY = 1 << 13, OUTPUT_GROWTH = 4 };

static const PreprocessorRules preprocessor_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.true_is_one = true, .checks_pack_matrix = true},
    [DIALECT_GLSLANG] = {.braces_group_arguments = true, .expands_before_pasting = true},
};

static void grow_output(Preprocessor *pp)
{
    Tokens *output = &pp->output;
    if (output->count >= MAX_TOKENS)
        report_fatal(pp->compilation, VEC_LAST(*output).loc,
                     "the shader has more than the limit of %d tokens", MAX_TOKENS);
    uint32_t capacity = output->count ? output->count * OUTPUT_GROWTH : FIRST_OUTPUT_CAPACITY;
    Token *items = arena_reserve(pp->arena, capacity * sizeof *items);
    if (output->count)
        memcpy(items, output->items, output->count * sizeof *items);
    arena_recycle(pp->arena, output->items, output->count * sizeof *items);
    output->items = items;
    output->capacity = capacity;
}

static Token *output_room(Preprocessor *pp)
{
    if (pp->output.count == pp->output.capacity)
        grow_output(pp);
    return &pp->output.items[pp->output.count];
}

void preprocessor_emit(Preprocessor *pp, Token token)
{
    *output_room(pp) = token;
    pp->output.count++;
}

/* Returns false after the last token. */
static bool run_to_next_stop(Preprocessor *pp)
{
    Tokens *output = &pp->output;
    Token *first = output_room(pp);
    Token *stop = lexer_fill(&pp->lexer, first, &output->items[output->capacity - 1]);
    output->count = (uint32_t)(stop - output->items);
    bool is_directive = token_starts_directive(stop);
    first->flags |= pp->carried_flags;
    pp->carried_flags = 0;

    if (is_directive) {
        directive_run(pp, stop->loc);
    } else if (stop->kind == TOKEN_NAME && stop->name->macro) {
        expand_to_output(pp, *stop);
    } else if (stop->kind != TOKEN_END || !include_leave(pp)) {
        output->count++;
        return stop->kind != TOKEN_END;
    }
    return true;
}

void preprocessor_run(Preprocessor *pp, Compilation *compilation, const MainFile *main_file,
                      Purpose purpose)
{
    *pp = (Preprocessor){.compilation = compilation,
                         .arena = compilation->arena,
                         .rules = preprocessor_rules[compilation->dialect],
                         .purpose = purpose,
                         .scratch = {.arena = compilation->arena},
                         .reader = main_file->reader,
                         .next_macro_loc = FIRST_MACRO_LOC};
    pp->rules.expands_before_pasting |= compilation->options->legacy_macro_expansion;
    include_main_file(pp, main_file);
    predefine_macros(pp);
    while (run_to_next_stop(pp))
        if (purpose == PURPOSE_FIND_STAGE && pp->stage)
            return;
    pragma_flush_packing(pp);
    names_watch(&compilation->names, NULL, NULL);
}

Tokens preprocess(Compilation *compilation, const MainFile *main_file)
{
    Preprocessor pp;
    preprocessor_run(&pp, compilation, main_file, PURPOSE_COMPILE);
    Tokens tokens = pp.output;
    arena_recycle(pp.arena, tokens.items + tokens.count,
                  (tokens.capacity - tokens.count) * sizeof(Token));
    tokens.capacity = tokens.count;
    return tokens;
}

Stage preprocess_find_stage(Compilation *compilation, const MainFile *main_file)
{
    Preprocessor pp;
    preprocessor_run(&pp, compilation, main_file, PURPOSE_FIND_STAGE);
    return pp.stage;
}
