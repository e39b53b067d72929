/* The decorations of Globals, and those that inline SPIR-V asks for. Except for inline ones, the
 * first of each kind stands. */
#include "link/linker.h"

const Decoration *decoration_find(const Decorations *decorations, SpvDecoration kind)
{
    VEC_EACH (i, *decorations)
        if (decorations->items[i].kind == kind)
            return &decorations->items[i];
    return NULL;
}

int64_t decoration_value(const Decorations *decorations, SpvDecoration kind)
{
    const Decoration *decoration = decoration_find(decorations, kind);
    return decoration && decoration->literals.count ? (int64_t)decoration->literals.items[0]
                                                    : UNSPECIFIED;
}

static void add_literal(Arena *arena, Words *literals, const Expr *argument)
{
    if (argument->kind == EXPR_STRING) {
        size_t size = strlen(argument->string);
        for (size_t i = 0; i <= size; i++) {
            if (i % 4 == 0)
                VEC_PUSH(arena, *literals, 0);
            VEC_LAST(*literals) |= (uint32_t)(unsigned char)argument->string[i] << i % 4 * 8;
        }
    } else if (argument->kind == EXPR_CONSTANT) {
        VEC_PUSH(arena, *literals,
                 (uint32_t)scalar_to_bits(argument->scalars[0], argument->type->scalar));
    }
}

void decorations_add_inline(Arena *arena, Decorations *decorations, const Attribute *list)
{
    for (; list; list = list->next) {
        if (list->kind < ATTRIBUTE_EXT_DECORATE || list->kind > ATTRIBUTE_EXT_DECORATE_STRING)
            continue;
        Decoration decoration = {.kind = (SpvDecoration)attribute_integer(list, 0)};
        uint32_t count = list->arguments.count;
        if (list->kind == ATTRIBUTE_EXT_DECORATE_ID) {
            decoration.attribute = list;
            count = 0;
        } else if (list->kind == ATTRIBUTE_EXT_DECORATE_STRING && count > 1) {
            decoration.text = attribute_string(list, --count);
        }
        for (uint32_t i = 1; i < count; i++)
            add_literal(arena, &decoration.literals, list->arguments.items[i]);
        VEC_PUSH(arena, *decorations, decoration);
    }
}

void global_mark(Linker *linker, Global *global, SpvDecoration kind)
{
    if (!decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations, (Decoration){.kind = kind});
}

void global_decorate(Linker *linker, Global *global, SpvDecoration kind, uint32_t value)
{
    Words literals = {arena_copy(linker->arena, &value, sizeof value), 1, 1};
    if (!decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations,
                 (Decoration){.kind = kind, .literals = literals});
}

void global_describe(Linker *linker, Global *global, SpvDecoration kind, const char *text)
{
    if (linker->options->reflect_decorations && !decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations, (Decoration){.kind = kind, .text = text});
}
