/* Gives locations to an entry point's inputs and outputs: those that the source names, then the
 * rest in order. */
#include "link/entry.h"

#include <stdlib.h>

enum { MAX_LOCATION = 1 << 30, INDEX_SHIFT = 32 };

/* The inputs, or the outputs. */
typedef struct {
    Entry *entry;
    const char *noun;
    Ranges taken; /* An output's index for dual-source blending is above its location. */
    uint64_t end; /* Of the render targets. */
    Varyings unplaced;
    const Varying *explicit; /* One that has a [[vk::location]]. */
} Side;

uint32_t type_location_count(const Type *type)
{
    uint64_t count = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        count = count * type->length < INT32_MAX ? count * type->length : INT32_MAX;
    if (!type_has_scalars(type))
        return (uint32_t)count;
    bool is_matrix = type->rows > 1 && type->columns > 1;
    uint32_t length = is_matrix ? type->columns : type->components;
    count *=
        (is_matrix ? type->rows : 1U) * (scalar_info[type->scalar].bits * length > 128 ? 2 : 1);
    return count < INT32_MAX ? (uint32_t)count : INT32_MAX;
}

uint32_t global_location_count(const Global *global)
{
    return type_location_count(global->vertex_count ? global->type->element : global->type);
}

static void set_location(Side *side, const Varying *leaf, uint64_t location)
{
    Linker *linker = side->entry->linker;
    if (location + global_location_count(varying_global(leaf)) > MAX_LOCATION)
        report_error(linker->compilation, leaf->source->loc,
                     "'%s' needs a location past the limit of %d", leaf->path, MAX_LOCATION);
    global_decorate(linker, varying_global(leaf), SpvDecorationLocation, (uint32_t)location);
}

static uint32_t blending_index(Side *side, const Varying *leaf)
{
    Linker *linker = side->entry->linker;
    const Attribute *attribute = attribute_find(leaf->source->attributes, ATTRIBUTE_INDEX);
    if (!attribute)
        return 0;
    int64_t index = attribute_integer(attribute, 0);
    if (leaf->site != SITE_PIXEL_OUT)
        report_error(linker->compilation, attribute->loc,
                     "only a pixel shader's output has an index");
    else if (leaf->location != 0)
        report_error(linker->compilation, attribute->loc,
                     "dual-source blending needs [[vk::location(0)]]");
    else if (index != 0 && index != 1)
        report_error(linker->compilation, attribute->loc, "the index must be 0 or 1");
    global_decorate(linker, varying_global(leaf), SpvDecorationIndex, (uint32_t)index);
    return index != 0;
}

static void place_given(Side *side, Varying *leaf)
{
    Linker *linker = side->entry->linker;
    Global *global = varying_global(leaf);
    uint64_t index = blending_index(side, leaf);
    bool is_target =
        leaf->semantic.value == VALUE_TARGET && side->entry->point->stage == STAGE_PIXEL;
    if (leaf->is_builtin || leaf->site == SITE_NOWHERE ||
        decoration_find(&global->decorations, SpvDecorationBuiltIn) ||
        decoration_find(&global->decorations, SpvDecorationLocation))
        return;
    if (leaf->location == UNSPECIFIED && !is_target) {
        VEC_PUSH(linker->arena, side->unplaced, leaf);
        return;
    }
    if (leaf->location != UNSPECIFIED)
        side->explicit = leaf;
    uint64_t location =
        leaf->location == UNSPECIFIED ? leaf->semantic.index : (uint32_t)leaf->location;
    uint32_t count = global_location_count(global);
    if (!ranges_take(linker->arena, &side->taken, index << INDEX_SHIFT | location, count))
        report_error(linker->compilation, leaf->source->loc,
                     "%s location %u of '%s' is taken already", side->noun, (uint32_t)location,
                     leaf->path);
    if (is_target && !varying_is_input(leaf) && location + count > side->end)
        side->end = location + count;
    set_location(side, leaf, location);
}

static int compare_semantics(const void *left, const void *right)
{
    const Varying *first = *(Varying *const *)left, *second = *(Varying *const *)right;
    int order = strcmp(varying_global(first)->semantic, varying_global(second)->semantic);
    return order ? order : (int)first->stream - (int)second->stream;
}

/* The two tessellation stages list their control points and patch constants in different orders,
 * so they agree only if both sort. */
static bool is_sorted(const Entry *entry, bool is_input)
{
    const Linker *linker = entry->linker;
    return linker->rules->is_strict &&
           (linker->options->alphabetical_stage_io ||
            entry->point->stage == (is_input ? STAGE_DOMAIN : STAGE_HULL));
}

static bool is_packed(const Side *side)
{
    const Options *options = side->entry->linker->options;
    return options->pack_signatures && !options->alphabetical_stage_io && !side->taken.count &&
           !(side->unplaced.items[0]->site & (SITE_VERTEX_IN | SITE_PIXEL_OUT));
}

static void place_rest(Side *side, bool is_input)
{
    Linker *linker = side->entry->linker;
    Varyings *unplaced = &side->unplaced;
    if (!unplaced->count)
        return;
    if (side->explicit && linker->rules->is_strict) {
        report_error(linker->compilation, unplaced->items[0]->source->loc,
                     "'%s' needs a [[vk::location]], because another %s has one",
                     unplaced->items[0]->path, side->noun);
        report_note(linker->compilation, side->explicit->source->loc, "that is '%s'",
                    side->explicit->path);
    }
    if (is_packed(side)) {
        pack_varyings(side->entry, unplaced);
        return;
    }
    if (is_sorted(side->entry, is_input))
        qsort((void *)unplaced->items, unplaced->count, sizeof(Varying *), compare_semantics);
    uint64_t least = linker->rules->locates_in_one_sweep ? side->end : 0;
    VEC_EACH (i, *unplaced) {
        const Varying *leaf = unplaced->items[i];
        uint64_t location = ranges_take_free(linker->arena, &side->taken, least,
                                             global_location_count(varying_global(leaf)));
        set_location(side, leaf, location);
        if (linker->rules->locates_in_one_sweep)
            least = location;
    }
}

static void report_repeated_semantics(Entry *entry)
{
    Linker *linker = entry->linker;
    Map seen = {0};
    VEC_EACH (i, entry->leaves) {
        Varying *leaf = entry->leaves.items[i];
        const Semantic *semantic = &leaf->semantic;
        if (leaf->site == SITE_PATCH_IN)
            continue;

        uint64_t name = semantic->value && semantic->value < FIRST_VULKAN_VALUE
                            ? semantic->value
                            : hash_bytes(semantic->text, semantic->name_length);
        uint64_t key = hash_mix(hash_mix(hash_mix(0, name), semantic->index),
                                (uint64_t)leaf->stream << 32 | leaf->site);
        if (map_get(&seen, key))
            report_error(linker->compilation, semantic->loc, "%s semantic '%s' is used twice",
                         varying_is_input(leaf) ? "input" : "output", semantic->text);
        map_put(linker->arena, &seen, key, leaf);
        if (semantic->value == VALUE_BARYCENTRICS &&
            (semantic->index > 1 || varying_global(leaf)->source != leaf->variable))
            report_error(linker->compilation, leaf->source->loc,
                         "there can be only one SV_Barycentrics with perspective and one without, "
                         "with the indices 0 and 1");
    }
}

void assign_locations(Entry *entry)
{
    if (entry->linker->rules->is_strict)
        report_repeated_semantics(entry);
    for (int is_input = 1; is_input >= 0; is_input--) {
        Side side = {.entry = entry, .noun = is_input ? "input" : "output"};
        VEC_EACH (i, entry->leaves)
            if (varying_is_input(entry->leaves.items[i]) == is_input)
                place_given(&side, entry->leaves.items[i]);
        place_rest(&side, is_input);
    }
}
