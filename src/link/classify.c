/* Decides whether an input or output is a built-in, and reports what its stage cannot have. */
#include "link/entry.h"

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
                     varying_name(leaf), site_name(leaf->site));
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

void classify_leaf(Linker *linker, Varying *leaf)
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
    if (leaf->location < 0 && attribute_find(leaf->source->attributes, ATTRIBUTE_LOCATION))
        report_error(linker->compilation, leaf->source->loc, "a location cannot be negative");
    if (leaf->is_builtin && semantic->value == VALUE_POSITION && !varying_is_input(leaf) &&
        leaf->type->components == 1 && !linker->rules->is_strict) {
        report_warning(linker->compilation, WARNING_UNKNOWN_SEMANTIC, leaf->source->loc,
                       "a scalar cannot be a position, so '%s' is not output", varying_name(leaf));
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
