/* The preprocessor's main loop. The lexer fills the output by itself, and stops only at a
 * directive, a macro's name or the end of a file. */
#include "pp/preprocessor.h"

enum { FIRST_OUTPUT_CAPACITY = 1 << 13, OUTPUT_GROWTH = 4 };

static const PreprocessorRules preprocessor_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.true_is_one = true, .checks_pack_matrix = true},
    [DIALECT_GLSLANG] = {.braces_group_arguments = true, .expands_before_pasting = true},
};

void preprocessor_reserve(Preprocessor *pp, uint32_t capacity)
{
    Tokens *output = &pp->output;
    Token *items = arena_reserve(pp->token_arena, capacity * sizeof *items);
    if (output->count)
        memcpy(items, output->items, output->count * sizeof *items);
    arena_recycle(pp->token_arena, output->items, output->count * sizeof *items);
    output->items = items;
    output->capacity = capacity;
}

static void grow_output(Preprocessor *pp)
{
    uint32_t count = pp->output.count;
    uint32_t limit = MAX_TOKENS - pp->adopted_token_count;
    if (count >= limit)
        report_fatal(pp->compilation, VEC_LAST(pp->output).loc,
                     "the shader has more than the limit of %d tokens", MAX_TOKENS);
    uint32_t capacity = count ? count * OUTPUT_GROWTH : FIRST_OUTPUT_CAPACITY;
    preprocessor_reserve(pp, capacity < limit ? capacity : limit);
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

static void run_to_next_stop(Preprocessor *pp)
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
    }
}

static bool has_ended(const Preprocessor *pp)
{
    return pp->output.count && VEC_LAST(pp->output).kind == TOKEN_END;
}

void preprocessor_init(Preprocessor *pp, Compilation *compilation, FileReader reader,
                       Purpose purpose)
{
    *pp = (Preprocessor){.compilation = compilation,
                         .arena = compilation->arena,
                         .token_arena = compilation->arena,
                         .rules = preprocessor_rules[compilation->dialect],
                         .purpose = purpose,
                         .scratch = {.arena = compilation->arena},
                         .reader = reader,
                         .next_macro_loc = FIRST_MACRO_LOC};
    pp->rules.expands_before_pasting |= compilation->options->legacy_macro_expansion;
}

Preprocessor *preprocessor_start(Compilation *compilation, const MainFile *main_file,
                                 Purpose purpose)
{
    Preprocessor *pp = ARENA_NEW(compilation->arena, Preprocessor);
    preprocessor_init(pp, compilation, main_file->reader, purpose);
    include_main_file(pp, main_file);
    predefine_macros(pp);
    return pp;
}

const LeadingHeader *preprocessor_next_header(Preprocessor *pp)
{
    while (!pp->output.count) {
        uint32_t depth = pp->inclusions.count;
        run_to_next_stop(pp);
        if (pp->inclusions.count > depth && !pp->output.count) {
            Inclusion *inclusion = &VEC_LAST(pp->inclusions);
            inclusion->leading = ARENA_NEW(pp->arena, LeadingHeader);
            inclusion->leading->path = inclusion->file->source.path;
            return inclusion->leading;
        }
    }
    return NULL;
}

Tokens preprocessor_finish(Preprocessor *pp)
{
    while (!has_ended(pp) && !pp->stage)
        run_to_next_stop(pp);
    pragma_flush_packing(pp);
    names_watch(&pp->compilation->names, NULL, NULL);
    Tokens *output = &pp->output;
    arena_recycle(pp->token_arena, output->items + output->count,
                  (output->capacity - output->count) * sizeof(Token));
    output->capacity = output->count;
    return *output;
}

Stage preprocess_find_stage(Compilation *compilation, const MainFile *main_file)
{
    Preprocessor *pp = preprocessor_start(compilation, main_file, PURPOSE_FIND_STAGE);
    preprocessor_finish(pp);
    return pp->stage;
}
