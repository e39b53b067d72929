/* Splits a stage's inputs and outputs down to what has a semantic, and declares a variable for each
 * of those leaves. */
#include "link/entry.h"

enum { TRIANGLE_VERTICES = 3 };

enum {
    INTERPOLATION_QUALIFIERS = QUALIFIER_LINEAR | QUALIFIER_CENTROID | QUALIFIER_NOINTERPOLATION |
                               QUALIFIER_NOPERSPECTIVE | QUALIFIER_SAMPLE
};

/* What a parameter or a struct hands down to its parts. */
typedef struct {
    Entry *entry;
    const char *root_name;
    Semantic *semantic; /* Each leaf takes the next index. */
    int64_t *location;
} Splitting;

static uint32_t location_count(const Type *type)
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
    return location_count(global->vertex_count ? global->type->element : global->type);
}

static Semantic own_semantic(const Variable *source)
{
    const Attribute *attribute = attribute_find(source->attributes, ATTRIBUTE_SEMANTIC);
    return attribute ? semantic_parse(attribute_string(attribute, 0), attribute->loc)
                     : (Semantic){.loc = source->loc};
}

static const char *source_name(const Varying *leaf)
{
    return leaf->source->name ? leaf->source->name : "the result";
}

static void read_vulkan_builtin(Linker *linker, Varying *leaf, const Attribute *attribute)
{
    const char *name = attribute_string(attribute, 0);
    SystemValue value = semantic_vulkan_value(name);
    const SystemValueInfo *info = &system_values[value];
    const Type *element = type_without_arrays(leaf->type);
    bool has_its_type =
        element->kind == TYPE_SCALAR && (element != leaf->type) == (info->array_length != 0) &&
        scalar_info[element->scalar].is_float == scalar_info[info->scalar].is_float &&
        (element->scalar == SCALAR_BOOL) == (info->scalar == SCALAR_BOOL);
    if (!value)
        report_error(linker->compilation, attribute->loc, "unknown built-in '%s'", name);
    else if (!has_its_type && linker->rules->is_strict)
        report_error(linker->compilation, attribute->loc, "built-in '%s' must be %s %s", name,
                     info->array_length ? "an array of" : "of type",
                     scalar_info[info->scalar].name);
    else if (leaf->location != UNSPECIFIED && linker->rules->is_strict)
        report_error(linker->compilation, attribute->loc, "a built-in cannot have a location");
    leaf->semantic.value = value;
}

static void check_semantic(Linker *linker, const Varying *leaf)
{
    const Semantic *semantic = &leaf->semantic;
    const SystemValueInfo *info = &system_values[semantic->value];
    const char *name = semantic->value ? info->name : semantic->text;
    bool is_strict = linker->rules->is_strict;
    if (!semantic->text && is_strict)
        report_error(linker->compilation, leaf->source->loc, "'%s' needs a semantic, as %s",
                     source_name(leaf), site_name(leaf->site));
    else if (!((info->builtin_sites | info->plain_sites) & leaf->site) && is_strict)
        report_error(linker->compilation, leaf->source->loc, "'%s' cannot be %s", name,
                     site_name(leaf->site));
    else if (is_strict && linker->options->shader_model < info->shader_model &&
             !(leaf->site & SITE_MESH_PRIMITIVE_OUT))
        report_error(linker->compilation, leaf->source->loc, "'%s' needs shader model %d.%d", name,
                     info->shader_model / 10, info->shader_model % 10);
    else if (!semantic->value && semantic_is_reserved(semantic) && is_strict)
        report_error(linker->compilation, semantic->loc, "unknown system value '%s'%s", name,
                     semantic_suggestion(linker->arena, semantic));
    else if (!semantic->value && semantic_is_reserved(semantic))
        report_warning(linker->compilation, WARNING_UNKNOWN_SEMANTIC, semantic->loc,
                       "'%s' is no system value in this dialect, so it is an ordinary variable%s",
                       name, semantic_suggestion(linker->arena, semantic));
}

static void check_builtin_type(Linker *linker, const Varying *leaf)
{
    SystemValue value = leaf->semantic.value;
    const SystemValueInfo *info = &system_values[value];
    const Type *type = leaf->type, *element = type_without_arrays(type);
    const char *wanted = NULL;
    if (!type_has_scalars(element) || !type->components)
        wanted = "a scalar or vector";
    else if (!linker->rules->is_strict)
        return;
    else if (varying_is_distance(leaf) && (element->scalar != SCALAR_FLOAT || element->rows > 1))
        wanted = "a float, or a vector or array of them";
    else if (value == VALUE_POSITION && leaf->site == SITE_VERTEX_OUT &&
             (scalar_info[element->scalar].stored_as != SCALAR_FLOAT ||
              element->kind != TYPE_VECTOR || element->columns != 4 || type->components != 4))
        wanted = "a float4";
    else if (value == VALUE_INNER_COVERAGE && type != type_scalar(linker->types, SCALAR_UINT))
        wanted = "a uint";
    if (wanted)
        report_error(linker->compilation, leaf->source->loc, "%s must be %s, not '%s'", info->name,
                     wanted, type_name(linker->arena, type));
}

static void classify(Linker *linker, Varying *leaf)
{
    const Attribute *builtin = attribute_find(leaf->source->attributes, ATTRIBUTE_BUILTIN);
    Semantic *semantic = &leaf->semantic;
    if (builtin)
        read_vulkan_builtin(linker, leaf, builtin);
    else if (semantic->text && !semantic->value && linker->options->dx9_compatible)
        semantic->value = semantic_legacy_value(semantic, leaf->site);
    if (semantic->value == VALUE_SHADING_RATE && linker->rules->lacks_shading_rate)
        semantic->value = VALUE_USER;
    check_semantic(linker, leaf);
    leaf->is_builtin = system_values[semantic->value].builtin_sites & leaf->site;
    if (leaf->location < UNSPECIFIED ||
        (leaf->location < 0 && attribute_find(leaf->source->attributes, ATTRIBUTE_LOCATION)))
        report_error(linker->compilation, leaf->source->loc, "a location cannot be negative");
    if (leaf->is_builtin && semantic->value == VALUE_POSITION && !varying_is_input(leaf) &&
        leaf->type->components == 1 && !linker->rules->is_strict) {
        report_warning(linker->compilation, WARNING_UNKNOWN_SEMANTIC, leaf->source->loc,
                       "a scalar cannot be a position, so '%s' is not output", source_name(leaf));
        leaf->site = SITE_NOWHERE;
        leaf->is_builtin = false;
    }
    if (leaf->is_builtin)
        check_builtin_type(linker, leaf);
    else if (leaf->type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY) ||
             !(leaf->type->flags & TYPE_HOLDS_DATA) || !leaf->type->components)
        report_error(linker->compilation, leaf->source->loc, "a '%s' cannot be %s",
                     type_name(linker->arena, leaf->type), site_name(leaf->site));
}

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
                 field->is_base || !field->name
                     ? whole->path
                     : arena_format(arena, "%s.%s", whole->path, field->name),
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
    classify(linker, leaf);
    splitting->semantic->index++;
    if (leaf->location != UNSPECIFIED && !leaf->is_builtin)
        *splitting->location += location_count(leaf->type);
    /* glslang names a built-in after its parameter and its field, whatever lies between. */
    if (leaf->is_builtin && !is_root && leaf->source->name)
        leaf->path = arena_format(linker->arena, "%s.%s", splitting->root_name, leaf->source->name);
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
    Semantic semantic = own_semantic(varying->source);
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

Varying *varying_new(Entry *entry, const Variable *source, const char *name, const Type *type,
                     Site site, uint32_t vertex_count)
{
    Varying *varying = ARENA_NEW(entry->linker->arena, Varying);
    *varying = (Varying){.site = site,
                         .type = type,
                         .vertex_count = vertex_count,
                         .source = source,
                         .path = name,
                         .qualifiers = source->qualifiers};
    split((Splitting){.entry = entry, .root_name = name}, varying, true);
    return varying;
}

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
                         "'%s' is an integer, so it cannot be interpolated", source_name(leaf));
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
    if (!is_shared && leaf->site & (SITE_PIXEL_IN | SITES_RASTERIZED | SITE_HULL_POINT_OUT |
                                    SITE_MESH_VERTEX_OUT | SITE_MESH_PRIMITIVE_OUT))
        decorate_interpolation(linker, leaf, global);
    global->is_per_patch = leaf->site & SITES_PER_PATCH;
    if (global->is_per_patch &&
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
        global->name = arena_format(linker->arena, "%s.var.%s",
                                    varying_is_input(leaf) ? "in" : "out", global->semantic);
    /* The next stage may declare it, even if this one leaves it undefined. */
    global->is_preserved |= storage == SpvStorageClassOutput && !leaf->is_builtin;
    entry_add_global(entry, global);
}

void declare_varyings(Entry *entry, uint32_t first)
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
    Global *whole = leaf->variable->linkage->global;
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
        Global *global = leaf->variable->linkage->global;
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
