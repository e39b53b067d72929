/* Packs several small variables into one location, as DXC's -pack-optimized asks. */
#include "link/entry.h"

enum { COMPONENTS_PER_LOCATION = 4, MAX_PACKED_LOCATIONS = 1024 };

static uint32_t component_count(const Type *type)
{
    type = type_without_arrays(type);
    if (!type_has_scalars(type))
        return COMPONENTS_PER_LOCATION;
    uint32_t count = type->rows > 1 && type->columns > 1 ? type->columns : type->components;
    return scalar_info[type->scalar].bits == 64 ? count * 2 : count;
}

/* The first component that is free in all of `count` locations, or 4 if there is no room. */
static uint32_t first_free(const Words *packed, uint32_t start, uint32_t count)
{
    uint32_t first = 0;
    for (uint32_t i = start; i < start + count; i++) {
        if (i >= packed->count)
            return COMPONENTS_PER_LOCATION;
        first = packed->items[i] > first ? packed->items[i] : first;
    }
    return first;
}

/* `packed` has the components in use at each location. */
static uint32_t pack(Linker *linker, Words *packed, const Varying *leaf, int64_t *component)
{
    Global *global = varying_global(leaf);
    uint32_t count = global_location_count(global), width = component_count(leaf->type);
    for (uint32_t start = 0; width < COMPONENTS_PER_LOCATION && start < packed->count; start++) {
        uint32_t first = first_free(packed, start, count);
        if (width > 1 && scalar_info[type_without_arrays(leaf->type)->scalar].bits == 64)
            first += first % 2;
        if (first + width > COMPONENTS_PER_LOCATION)
            continue;
        for (uint32_t i = start; i < start + count; i++)
            packed->items[i] = first + width;
        *component = first;
        return start;
    }
    uint32_t start = packed->count;
    for (uint32_t i = 0; i < count && packed->count < MAX_PACKED_LOCATIONS; i++)
        VEC_PUSH(linker->arena, *packed, width);
    if (packed->count == MAX_PACKED_LOCATIONS)
        report_fatal(linker->compilation, leaf->source->loc,
                     "packed variables need more locations than the limit of %d",
                     MAX_PACKED_LOCATIONS);
    return start;
}

static bool takes_one_location(const Type *type)
{
    return type->kind != TYPE_ARRAY &&
           (type->kind != TYPE_MATRIX || type->rows == 1 || type->columns == 1);
}

/* Only a scalar or a vector can have a component, so larger things are split down to those. */
static void place(Entry *entry, Varying *leaf, uint32_t *location, int64_t component)
{
    Linker *linker = entry->linker;
    Global *global = varying_global(leaf);
    if (takes_one_location(leaf->type) || (component == UNSPECIFIED && !varying_is_input(leaf))) {
        global_decorate(linker, global, SpvDecorationLocation, *location);
        if (component != UNSPECIFIED)
            global_decorate(linker, global, SpvDecorationComponent, (uint32_t)component);
        *location += global_location_count(global);
        return;
    }
    split_declared_leaf(entry, leaf);
    VEC_EACH (i, leaf->parts)
        place(entry, leaf->parts.items[i], location, component);
}

/* Patch constants come first, in both stages that have them. */
void pack_varyings(Entry *entry, const Varyings *leaves)
{
    Words packed = {0};
    for (int is_per_patch = 1; is_per_patch >= 0; is_per_patch--) {
        VEC_EACH (i, *leaves) {
            Varying *leaf = leaves->items[i];
            if (((leaf->site & SITES_PER_PATCH) != 0) != is_per_patch)
                continue;
            int64_t component = UNSPECIFIED;
            uint32_t location = pack(entry->linker, &packed, leaf, &component);
            place(entry, leaf, &location, component);
        }
    }
}
