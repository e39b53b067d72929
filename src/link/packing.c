/* Packs several small variables into one location, as DXC's -pack-optimized asks. */
#include "link/entry.h"

enum { COMPONENTS_PER_LOCATION = 4 };

static uint32_t component_count(const Type *type)
{
    type = type_without_arrays(type);
    if (!type_has_scalars(type))
        return COMPONENTS_PER_LOCATION;
    uint32_t count = type->rows > 1 && type->columns > 1 ? type->columns : type->components;
    return scalar_info[type->scalar].bits == 64 ? count * 2 : count;
}

/* Vulkan lets only variables that are alike in these ways share a location. */
static bool are_alike(const Varying *left, const Varying *right)
{
    const uint32_t qualifiers =
        QUALIFIER_CENTROID | QUALIFIER_NOINTERPOLATION | QUALIFIER_NOPERSPECTIVE | QUALIFIER_SAMPLE;
    const ScalarInfo *first = &scalar_info[type_without_arrays(left->type)->scalar];
    const ScalarInfo *second = &scalar_info[type_without_arrays(right->type)->scalar];
    return left->site == right->site && left->stream == right->stream &&
           !((left->qualifiers ^ right->qualifiers) & qualifiers) &&
           first->is_float == second->is_float && first->bits == second->bits;
}

/* The first component that is free in all of `count` locations, or 4 if there is no room. */
static uint32_t first_free(const PackedLocations *packed, uint32_t start, uint32_t count,
                           const Varying *leaf)
{
    uint32_t first = 0;
    for (uint32_t i = start; i < start + count; i++) {
        if (i >= packed->count || !are_alike(packed->items[i].owner, leaf))
            return COMPONENTS_PER_LOCATION;
        first = packed->items[i].used > first ? packed->items[i].used : first;
    }
    return first;
}

uint32_t pack_varying(Linker *linker, PackedLocations *packed, const Varying *leaf)
{
    Global *global = leaf->variable->linkage->global;
    uint32_t count = global_location_count(global), width = component_count(leaf->type);
    for (uint32_t start = 0; width < COMPONENTS_PER_LOCATION && start < packed->count; start++) {
        uint32_t first = first_free(packed, start, count, leaf);
        if (first + width > COMPONENTS_PER_LOCATION)
            continue;
        for (uint32_t i = start; i < start + count; i++)
            packed->items[i].used = first + width;
        global_decorate(linker, global, SpvDecorationComponent, first);
        return start;
    }
    uint32_t start = packed->count;
    for (uint32_t i = 0; i < count && packed->count < MAX_PACKED_LOCATIONS; i++)
        VEC_PUSH(linker->arena, *packed, (PackedLocation){leaf, width});
    if (packed->count == MAX_PACKED_LOCATIONS)
        report_fatal(linker->compilation, leaf->source->loc,
                     "packed variables need more locations than the limit of %d",
                     MAX_PACKED_LOCATIONS);
    return start;
}
