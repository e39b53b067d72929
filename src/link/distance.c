/* Clip and cull distances. HLSL spreads them over several variables; Vulkan has one array of each
 * kind, which holds them in the order of their semantics' indices.
 *
 * The interface that DXC preserves on request has more of these arrays than the shader reads: a
 * library's pixel shaders all list the same two, and a vertex shader has one beside the attributes
 * that carry such a semantic. */
#include "link/entry.h"

enum { DISTANCES_PER_REGISTER = 4, MAX_DISTANCES = 256 };

static Varyings sorted_distances(const Entry *entry, SystemValue value, uint32_t sites)
{
    Linker *linker = entry->linker;
    Varyings sorted = {0};
    VEC_EACH (i, entry->leaves) {
        Varying *leaf = entry->leaves.items[i];
        if (leaf->semantic.value != value || !(leaf->site & sites))
            continue;
        if (sorted.count >= MAX_DISTANCES || leaf->type->components > MAX_DISTANCES)
            report_fatal(linker->compilation, leaf->source->loc,
                         "there are more distances than the limit of %d", MAX_DISTANCES);
        VEC_PUSH(linker->arena, sorted, leaf);
        uint32_t place = sorted.count - 1;
        for (; place && sorted.items[place - 1]->semantic.index > leaf->semantic.index; place--)
            sorted.items[place] = sorted.items[place - 1];
        sorted.items[place] = leaf;
    }
    return sorted;
}

/* Gives the length of the array. */
static uint32_t place_distances(const Linker *linker, const Varyings *sorted)
{
    uint32_t count = 0;
    VEC_EACH (i, *sorted) {
        Varying *leaf = sorted->items[i];
        uint32_t used = count % DISTANCES_PER_REGISTER;
        if (linker->rules->pads_clip_registers && used &&
            used + type_without_arrays(leaf->type)->components > DISTANCES_PER_REGISTER)
            count += DISTANCES_PER_REGISTER - used;
        bool is_repeated = i && sorted->items[i - 1]->semantic.index == leaf->semantic.index;
        uint32_t first = is_repeated ? sorted->items[i - 1]->first_distance : count;
        if (first + leaf->type->components > count)
            count = first + leaf->type->components;
        if (leaf->is_builtin)
            leaf->first_distance = first;
    }
    return count;
}

static Variable *declare_array(Entry *entry, const Varyings *sorted, uint32_t length)
{
    Linker *linker = entry->linker;
    Varying array = *VEC_LAST(*sorted);
    /* It takes the name of the last field, or of the first parameter. */
    VEC_EACH (i, *sorted)
        if ((sorted->items[i]->source->loc > array.source->loc) ==
            (array.source->kind == VARIABLE_FIELD))
            array = *sorted->items[i];
    array.is_builtin = true;
    if (linker->rules->names_by_semantic) {
        array.qualifiers &= QUALIFIER_PRECISE;
        if (sorted->count > 1)
            array.semantic =
                semantic_parse(system_values[array.semantic.value].name, array.semantic.loc);
    }
    declare_leaf(entry, &array,
                 type_array(linker->types, type_scalar(linker->types, SCALAR_FLOAT), length));
    return array.variable;
}

static void declare_kind(Entry *entry, SystemValue value, bool is_input)
{
    Linker *linker = entry->linker;
    bool preserves =
        is_input && linker->options->preserve_interface && linker->rules->preserves_distance_arrays;
    uint32_t sites =
        system_values[value].builtin_sites & (is_input ? SITES_IN : ~(uint32_t)SITES_IN);
    Varyings sorted = sorted_distances(entry, value, preserves ? sites | SITE_VERTEX_IN : sites);
    uint32_t length = place_distances(linker, &sorted);

    Variable *own = NULL, **array = &own;
    if (preserves && entry->point->stage == STAGE_PIXEL)
        array = &linker->pixel_distances[value == VALUE_CULL_DISTANCE];
    if (*array && (*array)->type->length >= length)
        entry_add_global(entry, (*array)->linkage->global);
    else if (length)
        *array = declare_array(entry, &sorted, length);
    VEC_EACH (i, sorted)
        if (sorted.items[i]->is_builtin)
            sorted.items[i]->variable = *array;
}

void declare_distances(Entry *entry)
{
    for (int is_input = 1; is_input >= 0; is_input--) {
        declare_kind(entry, VALUE_CLIP_DISTANCE, is_input);
        declare_kind(entry, VALUE_CULL_DISTANCE, is_input);
    }
}
