/* The error for a name that nothing declares, with what may have been meant. */
#include "base/spelling.h"
#include "parse/grammar.h"
#include "sema/intrinsic_table.h"

#include <string.h>

static const struct {
    char glsl[24], hlsl[32];
} glsl_names[] = {
#define GLSL(glsl, hlsl) {glsl, hlsl},
#include "parse/glsl_names.def"
#undef GLSL
};

static const struct {
    char prefix[5], scalar[7];
} glsl_shapes[] = {{"vec", "float"},   {"ivec", "int"},  {"uvec", "uint"},  {"bvec", "bool"},
                   {"dvec", "double"}, {"mat", "float"}, {"dmat", "double"}};

static const char *hlsl_type_for_glsl(Parser *parser, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(glsl_shapes); i++) {
        size_t length = strlen(glsl_shapes[i].prefix);
        if (strncmp(name, glsl_shapes[i].prefix, length) != 0)
            continue;
        const char *size = name + length;
        bool is_square = size[-1] == 't' && size[0] && !size[1];
        const char *type = arena_format(parser->arena, "%s%s%s%s", glsl_shapes[i].scalar, size,
                                        is_square ? "x" : "", is_square ? size : "");
        return *size && name_word(parser_intern(parser, type)) >= WORD_NUMERIC ? type : NULL;
    }
    return NULL;
}

static const char *hlsl_for_glsl(Parser *parser, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(glsl_names); i++) {
        if (!strcmp(name, glsl_names[i].glsl))
            return glsl_names[i].hlsl;
    }
    return hlsl_type_for_glsl(parser, name);
}

static void consider_scope(Parser *parser, Suggestion *suggestion, Scope *scope, bool wants_type)
{
    Scopes scopes = scope_with_imports(parser, scope);
    VEC_EACH (i, scopes) {
        for (const Symbol *symbol = scopes.items[i]->last; symbol; symbol = symbol->previous) {
            if (!wants_type || symbol->kind >= SYMBOL_TYPE)
                suggestion_consider(suggestion, symbol->name->text);
        }
    }
}

static void consider_builtin_types(Parser *parser, Suggestion *suggestion)
{
    for (int kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        suggestion_consider(suggestion, object_info[kind].name);
    /* A numeric type keeps the dimensions that were written. */
    const char *written = suggestion->written;
    const char *shape = written + strlen(written);
    while (shape > written && strchr("1234x", shape[-1]))
        shape--;
    for (int scalar = 0; scalar < SCALAR_LITERAL_INT; scalar++)
        suggestion_consider(suggestion,
                            arena_format(parser->arena, "%s%s", scalar_info[scalar].name, shape));
}

static void consider_intrinsics(Suggestion *suggestion)
{
    for (int i = 0; i < INTRINSIC_COUNT; i++) {
        if (intrinsics[i].owner == OWNER_NONE && intrinsics[i].name[0] != ':')
            suggestion_consider(suggestion, intrinsics[i].name);
    }
}

static const char *nearest_name(Parser *parser, const Reference *reference, const char *what)
{
    Suggestion suggestion = {.written = reference->name->text};
    bool wants_type = !strcmp(what, "type") || !strncmp(what, "namespace", strlen("namespace"));
    bool wants_function = !strcmp(what, "function");
    if (reference->qualifier) {
        consider_scope(parser, &suggestion, reference->qualifier, wants_type);
        return suggestion.best;
    }
    for (Scope *scope = parser->scope; scope; scope = scope->parent)
        consider_scope(parser, &suggestion, scope, wants_type);
    if (wants_function)
        consider_intrinsics(&suggestion);
    if (wants_type || wants_function)
        consider_builtin_types(parser, &suggestion);
    return suggestion.best;
}

static const char *advice(Parser *parser, const Reference *reference, const char *what)
{
    const char *hlsl = reference->qualifier ? NULL : hlsl_for_glsl(parser, reference->name->text);
    if (hlsl)
        return arena_format(parser->arena, "; that is GLSL, for which HLSL has '%s'", hlsl);
    if (name_word(reference->name) == WORD_CPLUSPLUS)
        return "; that is C++, which HLSL leaves out";
    const char *nearest = nearest_name(parser, reference, what);
    return nearest ? arena_format(parser->arena, "; did you mean '%s'?", nearest) : "";
}

void report_unknown_name(Parser *parser, const Reference *reference, const char *what)
{
    Compilation *compilation = parser->compilation;
    const char *name = reference->name->text;
    const char *hint = compilation->mute_depth ? "" : advice(parser, reference, what);
    if (reference->qualifier && reference->qualifier->name)
        report_error(compilation, reference->loc, "'%s' has no %s named '%s'%s",
                     reference->qualifier->name, strcmp(what, "identifier") ? what : "member", name,
                     hint);
    else
        report_error(compilation, reference->loc, "unknown %s '%s'%s", what, name, hint);
}
