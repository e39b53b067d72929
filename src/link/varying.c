/* Splits a stage's inputs and outputs down to the leaves that each become one variable. */
#include "link/entry.h"

/* What a parameter or a struct hands down to its parts. */
typedef struct {
    Entry *entry;
    const char *root_name;
    Semantic *semantic; /* Each leaf takes the next index. */
    int64_t *location;
} Splitting;

static void split(Splitting splitting, Varying *varying, bool is_root);

static void add_part(const Splitting *splitting, Varying *whole, const Variable *source,
                     const char *path, const Type *type)
{
    Linker *linker = splitting->entry->linker;
    count_part(linker, source->loc);
    Varying *part = ARENA_NEW(linker->arena, Varying);
    uint32_t inherited = source->qualifiers & INTERPOLATION_QUALIFIERS
                             ? QUALIFIER_PRECISE
                             : QUALIFIER_PRECISE | INTERPOLATION_QUALIFIERS;
    *part = (Varying){.site = whole->site,
                      .type = type,
                      .vertex_count = whole->vertex_count,
                      .source = source,
                      .is_in_array = whole->is_in_array || whole->type->kind == TYPE_ARRAY,
                      .path = path,
                      .qualifiers = source->qualifiers | (whole->qualifiers & inherited)};
    VEC_PUSH(linker->arena, whole->parts, part);
    split(*splitting, part, false);
}

static void split_parts(const Splitting *splitting, Varying *whole)
{
    Arena *arena = splitting->entry->linker->arena;
    const Type *type = whole->type;
    whole->is_split = true;
    for (uint32_t i = 0; i < type_part_count(type); i++) {
        if (type->kind == TYPE_ARRAY) {
            add_part(splitting, whole, whole->source, arena_format(arena, "%s[%u]", whole->path, i),
                     type->element);
            continue;
        }
        const Variable *field = type->record->fields.items[i];
        add_part(splitting, whole, field,
                 field->is_base || !field->name ? whole->path
                                                : ARENA_JOIN(arena, whole->path, ".", field->name),
                 field->type);
    }
}

static bool should_split(const Linker *linker, const Varying *varying, const Semantic *semantic,
                         bool is_root)
{
    if (type_without_arrays(varying->type)->kind == TYPE_STRUCT)
        return true;
    return varying->type->kind == TYPE_ARRAY && varying->type->length && !is_root &&
           linker->rules->splits_member_arrays &&
           !(system_values[semantic->value].builtin_sites & varying->site) &&
           !attribute_find(varying->source->attributes, ATTRIBUTE_BUILTIN);
}

static void finish_leaf(const Splitting *splitting, Varying *leaf, bool is_root)
{
    Entry *entry = splitting->entry;
    Linker *linker = entry->linker;
    leaf->semantic = *splitting->semantic;
    leaf->location = *splitting->location;
    leaf->stream = entry->stream_count;
    classify_leaf(linker, leaf);
    splitting->semantic->index++;
    if (leaf->location != UNSPECIFIED && !leaf->is_builtin)
        *splitting->location += type_location_count(leaf->type);
    /* glslang names a built-in after its parameter and its field, whatever lies between. */
    if (leaf->is_builtin && !is_root && leaf->source->name)
        leaf->path = ARENA_JOIN(linker->arena, splitting->root_name, ".", leaf->source->name);
    VEC_PUSH(linker->arena, entry->leaves, leaf);
}

/* `sample` does nothing on an output, yet needs a feature of the device. glslang keeps it only in a
 * struct that has a system value or a location. */
static void forget_sampling(const Entry *entry, uint32_t first)
{
    const Varyings *leaves = &entry->leaves;
    for (uint32_t i = first; i < leaves->count; i++)
        if (leaves->items[i]->is_builtin || leaves->items[i]->location != UNSPECIFIED)
            return;
    for (uint32_t i = first; i < leaves->count; i++)
        leaves->items[i]->qualifiers &= ~(uint32_t)QUALIFIER_SAMPLE;
}

static void split(Splitting splitting, Varying *varying, bool is_root)
{
    Linker *linker = splitting.entry->linker;
    bool inherits = linker->rules->inherits_semantics;
    Semantic semantic = semantic_of(varying->source);
    if (!splitting.semantic || !splitting.semantic->text || !inherits)
        splitting.semantic = &semantic;

    const Attribute *attribute = attribute_find(varying->source->attributes, ATTRIBUTE_LOCATION);
    int64_t location = attribute ? attribute_integer(attribute, 0) : UNSPECIFIED;
    if (!inherits && !attribute && semantic.value == VALUE_TARGET &&
        varying->site == SITE_PIXEL_OUT)
        location = semantic.index;
    if (!splitting.location || *splitting.location == UNSPECIFIED || inherits)
        splitting.location = &location;

    nesting_enter(linker->compilation, varying->source->loc);
    uint32_t first = splitting.entry->leaves.count;
    if (should_split(linker, varying, splitting.semantic, is_root))
        split_parts(&splitting, varying);
    else
        finish_leaf(&splitting, varying, is_root);
    if (varying->type->kind == TYPE_STRUCT && !varying_is_input(varying) &&
        linker->rules->forgets_output_sampling)
        forget_sampling(splitting.entry, first);
    nesting_leave(linker->compilation);
}

Varying *declare_varying(Entry *entry, const Variable *source, const char *name, const Type *type,
                         Site site, uint32_t vertex_count)
{
    Varying *varying = ARENA_NEW(entry->linker->arena, Varying);
    *varying = (Varying){.site = site,
                         .type = type,
                         .vertex_count = vertex_count,
                         .source = source,
                         .path = name,
                         .qualifiers = source->qualifiers};
    uint32_t first = entry->leaves.count;
    split((Splitting){.entry = entry, .root_name = name}, varying, true);
    declare_leaves(entry, first);
    return varying;
}
