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

Tree *parse_tokens(Compilation *compilation, const Tokens *tokens)
{
    Arena *arena = compilation->arena;
    Tree *tree = ARENA_NEW(arena, Tree);
    tree->compilation = compilation;
    tree->types = ARENA_NEW(arena, Types);
    types_init(tree->types, arena);

    Parser parser = {.token = tokens->items,
                     .horizon = UINT32_MAX,
                     .compilation = compilation,
                     .arena = arena,
                     .types = tree->types,
                     .rules = &parse_rules[compilation->dialect],
                     .first = tokens->items,
                     .end = &VEC_LAST(*tokens)};
    word_classify_all(&compilation->names);
    sema_init(&parser.sema, tree);
    parser.scope = parser.file_scope = scope_new(&parser, SCOPE_FILE, NULL);

    parse_declarations(&parser);
    while (at(&parser, TOKEN_RIGHT_BRACE)) {
        report_error(compilation, advance(&parser)->loc, "this '}' closes nothing");
        parse_declarations(&parser);
    }
    if (parser.failed_at)
        compilation->mute_depth--;
    else
        check_used_instances(&parser);
    return tree;
}
