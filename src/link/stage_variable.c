/* Declares the variable for each input and output, with its type, name and decorations. */
#include "link/entry.h"

enum { TRIANGLE_VERTICES = 3 };

static SpvBuiltIn builtin_of(const Varying *leaf)
{
    SystemValue value = leaf->semantic.value;
    if (value == VALUE_BARYCENTRICS && leaf->qualifiers & QUALIFIER_NOPERSPECTIVE)
        return SpvBuiltInBaryCoordNoPerspKHR;
    if (value == VALUE_POSITION && leaf->site == SITE_PIXEL_IN)
        return SpvBuiltInFragCoord;
    if (value == VALUE_SHADING_RATE && leaf->site == SITE_PIXEL_IN)
        return SpvBuiltInShadingRateKHR;
    return system_values[value].builtin;
}

/* Vulkan's type, or the source's where that is stored alike. Vulkan takes either signedness. */
static const Type *builtin_type(Linker *linker, const Varying *leaf)
{
    const SystemValueInfo *info = &system_values[leaf->semantic.value];
    const Type *element = type_without_arrays(leaf->type);
    ScalarKind scalar = info->scalar;
    bool keeps_sign = linker->rules->keeps_builtin_signs || leaf->site == SITE_MESH_PRIMITIVE_OUT;
    if (keeps_sign && scalar_info[scalar].is_integer && scalar_info[element->scalar].is_integer)
        scalar = scalar_info[element->scalar].is_signed ? SCALAR_INT : SCALAR_UINT;
    const Type *type = type_scalar_or_vector(linker->types, scalar, info->size);
    /* A mesh shader has no copy to convert, and only Vulkan insists on the type. */
    if (leaf->semantic.value == VALUE_VIEWPORT_MASK ||
        (leaf->site == SITE_MESH_PRIMITIVE_OUT && !linker->options->vulkan_version))
        return leaf->type;
    if (info->array_length)
        type = type_array(linker->types, type, info->array_length);
    return type == leaf->type->value ? leaf->type : type;
}

static const char *semantic_text(Linker *linker, const Semantic *semantic)
{
    if (!semantic->index || !linker->rules->inherits_semantics)
        return semantic->text;
    return arena_format(linker->arena, "%.*s%u", (int)semantic->name_length, semantic->text,
                        semantic->index);
}

static bool must_be_flat(const Type *type)
{
    type = type_without_arrays(type);
    return type_has_scalars(type) &&
           (!scalar_info[type->scalar].is_float || type->scalar == SCALAR_DOUBLE);
}

static void decorate_interpolation(Linker *linker, const Varying *leaf, Global *global)
{
    uint32_t qualifiers = leaf->qualifiers;
    bool is_checked = leaf->site & (SITE_PIXEL_IN | SITE_VERTEX_OUT | SITE_MESH_VERTEX_OUT |
                                    SITE_MESH_PRIMITIVE_OUT);
    /* DXC leaves an `out` parameter as it is. */
    bool is_flattened_output =
        linker->rules->flattens_integer_outputs && leaf->source->kind != VARIABLE_PARAMETER;
    if (must_be_flat(leaf->type) && is_checked &&
        (leaf->site == SITE_PIXEL_IN || is_flattened_output)) {
        if (qualifiers & INTERPOLATION_QUALIFIERS & ~(uint32_t)QUALIFIER_NOINTERPOLATION &&
            linker->rules->is_strict && type_without_arrays(leaf->type)->scalar != SCALAR_DOUBLE)
            report_error(linker->compilation, leaf->source->loc,
                         "'%s' is an integer, so it cannot be interpolated", varying_name(leaf));
        qualifiers = QUALIFIER_NOINTERPOLATION;
    }
    if (leaf->semantic.value == VALUE_BARYCENTRICS) {
        if (qualifiers & QUALIFIER_NOINTERPOLATION)
            report_error(linker->compilation, leaf->source->loc,
                         "SV_Barycentrics cannot be nointerpolation");
        qualifiers &= QUALIFIER_CENTROID | QUALIFIER_SAMPLE;
    }
    if (qualifiers & QUALIFIER_CENTROID && linker->rules->prefers_centroid)
        qualifiers &= ~(uint32_t)QUALIFIER_SAMPLE;
    if (qualifiers & QUALIFIER_NOINTERPOLATION)
        global_mark(linker, global, SpvDecorationFlat);
    if (qualifiers & QUALIFIER_NOPERSPECTIVE)
        global_mark(linker, global, SpvDecorationNoPerspective);
    if (qualifiers & QUALIFIER_CENTROID)
        global_mark(linker, global, SpvDecorationCentroid);
    if (qualifiers & QUALIFIER_SAMPLE)
        global_mark(linker, global, SpvDecorationSample);
}

static void decorate_leaf(Entry *entry, const Varying *leaf, Global *global)
{
    Linker *linker = entry->linker;
    SystemValue value = leaf->semantic.value;
    /* In a library, other stages may share a built-in. */
    bool is_shared = leaf->is_builtin && linker->options->stage == STAGE_LIBRARY;
    if (!is_shared &&
        leaf->site & (SITE_PIXEL_IN | SITES_RASTERIZED | SITE_HULL_POINT_OUT | SITE_PATCH_OUT |
                      SITE_MESH_VERTEX_OUT | SITE_MESH_PRIMITIVE_OUT))
        decorate_interpolation(linker, leaf, global);
    if (leaf->site & SITES_PER_PATCH &&
        (!leaf->is_builtin || value == VALUE_TESS_FACTOR || value == VALUE_INSIDE_TESS_FACTOR))
        global_mark(linker, global, SpvDecorationPatch);
    if (leaf->site == SITE_MESH_PRIMITIVE_OUT)
        global_mark(linker, global, SpvDecorationPerPrimitiveEXT);
    if (global->semantic)
        global_describe(linker, global, SpvDecorationUserSemantic,
                        linker->rules->names_by_semantic
                            ? global->semantic
                            : text_in_upper_case(linker->arena, global->semantic));
    decorations_add_inline(linker->arena, &global->decorations, leaf->source->attributes);
}

/* The variable that the entry point has for `builtin` already, or else the module's of `type`. */
static Global *entry_builtin(Entry *entry, SpvBuiltIn builtin, SpvStorageClass storage,
                             const Type *type)
{
    VEC_EACH (i, entry->point->stage_variables) {
        Global *global = entry->point->stage_variables.items[i];
        if (global->storage == storage &&
            decoration_value(&global->decorations, SpvDecorationBuiltIn) == builtin &&
            global->type->components == type->components)
            return global;
    }
    return global_builtin(entry->linker, builtin, storage, type);
}

void entry_add_global(Entry *entry, Global *global)
{
    EntryPoint *point = entry->point;
    global->is_preserved |= entry->linker->options->preserve_interface;
    if (decoration_find(&global->decorations, SpvDecorationBuiltIn))
        VEC_EACH (i, point->stage_variables)
            if (point->stage_variables.items[i] == global)
                return;
    VEC_PUSH(entry->linker->arena, point->stage_variables, global);
}

static Variable *stage_variable(Linker *linker, const char *name, Global *global, SourceLoc loc)
{
    Variable *variable = variable_make(linker, VARIABLE_STAGE, name, global->type, loc);
    variable->qualifiers = global->storage == SpvStorageClassInput ? QUALIFIER_IN : QUALIFIER_OUT;
    linkage_new(linker, variable, global);
    if (!global->source) {
        global->source = variable;
        global->loc = loc;
        global->name = linker->rules->names_by_semantic ? NULL : name;
    }
    return variable;
}

Variable *declare_builtin_input(Entry *entry, SpvBuiltIn builtin, const char *name,
                                const Type *type)
{
    VEC_EACH (i, entry->leaves) {
        const Varying *leaf = entry->leaves.items[i];
        if (leaf->is_builtin && leaf->variable && varying_is_input(leaf) &&
            builtin_of(leaf) == builtin)
            return leaf->variable;
    }
    Global *global = global_builtin(entry->linker, builtin, SpvStorageClassInput, type);
    entry_add_global(entry, global);
    return stage_variable(entry->linker, name, global, entry->loc);
}

void declare_leaf(Entry *entry, Varying *leaf, const Type *type)
{
    Linker *linker = entry->linker;
    SpvStorageClass storage = varying_is_input(leaf) ? SpvStorageClassInput : SpvStorageClassOutput;
    if (leaf->site == SITE_NOWHERE)
        storage = SpvStorageClassPrivate;
    if (leaf->vertex_count)
        type = type_array(linker->types, type, leaf->vertex_count);
    Global *global = leaf->is_builtin ? entry_builtin(entry, builtin_of(leaf), storage, type)
                                      : global_new(linker, NULL, type, storage, 0);
    leaf->variable = stage_variable(linker, leaf->path, global, leaf->source->loc);
    leaf->variable->qualifiers |= leaf->qualifiers & (QUALIFIER_PRECISE | INTERPOLATION_QUALIFIERS);
    if (global->source == leaf->variable) {
        leaf->variable->attributes = leaf->source->attributes;
        global->vertex_count = leaf->vertex_count;
        global->semantic = leaf->semantic.text ? semantic_text(linker, &leaf->semantic) : NULL;
        decorate_leaf(entry, leaf, global);
    }
    if (!leaf->is_builtin && linker->rules->names_by_semantic && global->semantic)
        global->name = ARENA_JOIN(linker->arena, varying_is_input(leaf) ? "in" : "out", ".var.",
                                  global->semantic);
    /* The next stage may declare it, even if this one leaves it undefined. */
    global->is_preserved |= storage == SpvStorageClassOutput && !leaf->is_builtin;
    entry_add_global(entry, global);
}

void declare_leaves(Entry *entry, uint32_t first)
{
    if (entry->linker->compilation->error_count)
        return;
    /* Built-ins come first in glslang's list of objects. */
    for (uint32_t i = first; i < entry->leaves.count; i++) {
        Varying *leaf = entry->leaves.items[i];
        if (leaf->is_builtin && !varying_is_distance(leaf))
            declare_leaf(entry, leaf, builtin_type(entry->linker, leaf));
    }
    for (uint32_t i = first; i < entry->leaves.count; i++)
        if (!entry->leaves.items[i]->is_builtin)
            declare_leaf(entry, entry->leaves.items[i], entry->leaves.items[i]->type);
}

void split_declared_leaf(Entry *entry, Varying *leaf)
{
    Linker *linker = entry->linker;
    EntryPoint *point = entry->point;
    Global *whole = varying_global(leaf);
    whole->is_preserved = false;
    uint32_t kept = 0;
    VEC_EACH (i, point->stage_variables)
        if (point->stage_variables.items[i] != whole)
            point->stage_variables.items[kept++] = point->stage_variables.items[i];
    point->stage_variables.count = kept;

    Varying pattern = *leaf;
    pattern.type = leaf->type->element;
    leaf->is_split = true;
    for (uint32_t i = 0; i < type_part_count(leaf->type); i++) {
        Varying *part = arena_copy(linker->arena, &pattern, sizeof pattern);
        declare_leaf(entry, part, part->type);
        VEC_PUSH(linker->arena, leaf->parts, part);
        VEC_PUSH(linker->arena, entry->leaves, part);
    }
}

void decorate_streams(Entry *entry)
{
    VEC_EACH (i, entry->leaves) {
        const Varying *leaf = entry->leaves.items[i];
        if (!varying_is_input(leaf))
            global_decorate(entry->linker, varying_global(leaf), SpvDecorationStream, leaf->stream);
    }
}

void expose_vertices(Entry *entry)
{
    Linker *linker = entry->linker;
    VEC_EACH (i, entry->leaves) {
        Varying *leaf = entry->leaves.items[i];
        if (!varying_is_input(leaf) || leaf->is_builtin || leaf->is_split ||
            !(leaf->qualifiers & QUALIFIER_NOINTERPOLATION))
            continue;
        Global *global = varying_global(leaf);
        leaf->is_per_vertex = true;
        global->vertex_count = TRIANGLE_VERTICES;
        global->type = leaf->variable->type =
            type_array(linker->types, leaf->type, TRIANGLE_VERTICES);
        global_mark(linker, global, SpvDecorationPerVertexKHR);
        /* Flat adds nothing to that, and DXC has it only where the declaration itself asks. */
        VEC_EACH (j, global->decorations)
            if (global->decorations.items[j].kind == SpvDecorationFlat &&
                !must_be_flat(leaf->type) &&
                !(leaf->source->qualifiers & QUALIFIER_NOINTERPOLATION))
                global->decorations.items[j] = VEC_POP(global->decorations);
    }
}
