/* The parser's entry point, and its rules for each dialect. */
#include "driver/stages.h"
#include "parse/template.h"

static const ParseRules parse_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {0},
    [DIALECT_GLSLANG] = {.has_every_feature = true,
                         .scopes_loop_variables = true,
                         .const_globals_are_static = true,
                         .has_layout_qualifiers = true,
                         .has_struct_texels = true,
                         .has_loose_attributes = true,
                         .has_block_instances = true,
                         .defaults_are_constant = true,
                         .ignores_field_initializers = true,
                         .has_unsized_fields = true,
                         .lacks_image_format = true,
                         .has_list_arguments = true,
                         .repeats_uniforms = true,
                         .overloads_intrinsics = true,
                         .repeats_fields = true,
                         .declares_after_initializer = true},
};

/* Sets all that refers to the compilation, which is another one after a header. */
static void attach(Parser *parser, Compilation *compilation, const Tokens *tokens)
{
    Sema *sema = &parser->sema;
    parser->compilation = sema->compilation = sema->tree->compilation = compilation;
    parser->arena = sema->arena = sema->types->arena = compilation->arena;
    parser->token = parser->first = tokens->items;
    parser->end = &VEC_LAST(*tokens);
    word_classify_since(&compilation->names, parser->classified);
    parser->classified = compilation->names.newest;
}

static void start(Parser *parser, Compilation *compilation, const Tokens *tokens)
{
    Tree *tree = ARENA_NEW(compilation->arena, Tree);
    tree->compilation = compilation;
    tree->types = ARENA_NEW(compilation->arena, Types);
    types_init(tree->types, compilation->arena);
    *parser = (Parser){
        .horizon = UINT32_MAX, .types = tree->types, .rules = &parse_rules[compilation->dialect]};
    sema_init(&parser->sema, tree);
    attach(parser, compilation, tokens);
    parser->scope = parser->file_scope = scope_new(parser, SCOPE_FILE, NULL);
}

static void resume(Parser *parser, Compilation *compilation, const Tokens *tokens,
                   const Parser *header)
{
    *parser = *header;
    attach(parser, compilation, tokens);
    VEC_EACH (i, header->compilation->diagnostics)
        report_again(compilation, header->compilation->diagnostics.items[i]);
}

/* Whether no token that follows could belong to the last declaration. */
static bool ends_for_good(const Parser *parser)
{
    if (parser->first == parser->end)
        return false;
    const Token *last = parser->end - 1;
    if (last->kind != TOKEN_RIGHT_BRACE)
        return last->kind == TOKEN_SEMICOLON;
    const Tree *tree = parser->sema.tree;
    const Function *function =
        tree->declarations.count ? VEC_LAST(tree->declarations).function : NULL;
    return !parser->rules->has_block_instances || (function && function->end_loc == last->loc);
}

const Parser *parse_header(Compilation *compilation, const Tokens *tokens)
{
    Parser *parser = ARENA_NEW(compilation->arena, Parser);
    start(parser, compilation, tokens);
    parse_declarations(parser);
    bool is_whole = !compilation->error_count && at(parser, TOKEN_END) && ends_for_good(parser);
    return is_whole ? parser : NULL;
}

Tree *parse_tokens(Compilation *compilation, const Tokens *tokens, const Parser *header)
{
    Parser parser;
    if (header)
        resume(&parser, compilation, tokens, header);
    else
        start(&parser, compilation, tokens);

    parse_declarations(&parser);
    while (at(&parser, TOKEN_RIGHT_BRACE)) {
        report_error(compilation, advance(&parser)->loc, "this '}' closes nothing");
        parse_declarations(&parser);
    }
    if (parser.failed_at)
        compilation->mute_depth--;
    else
        check_used_instances(&parser);
    return parser.sema.tree;
}
