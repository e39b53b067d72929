/* A mesh shader's outputs.
 *
 * Any invocation may write any vertex, so there is no copy for the wrapper to store: the parameters
 * are linked to the stage's variables themselves. */
#include "link/entry.h"

enum { MAX_MESH_OUTPUTS = 1 << 16 };

/* Splits the array `variable` down to slices of scalars, which start at `slice->offset`. */
static void link_slices(Linker *linker, Variable *variable, Linkage *slice, uint32_t negated)
{
    const Type *element = variable->type->element;
    Linkage *linkage = linkage_new(linker, variable, NULL);
    if (element->kind == TYPE_SCALAR) {
        *linkage = *slice;
        linkage->is_negated = slice->offset++ == negated;
        return;
    }
    linkage->parts_are_arrays = true;
    for (uint32_t i = 0; i < type_part_count(element); i++) {
        const Type *type = type_array(linker->types, element->element, variable->type->length);
        link_slices(linker,
                    linkage_add_part(linker, variable, VARIABLE_STAGE, variable->name, type), slice,
                    negated);
    }
}

static void link_leaf(Linker *linker, Variable *variable, const Varying *leaf)
{
    Global *global = varying_global(leaf);
    bool is_inverted =
        leaf->is_builtin && leaf->semantic.value == VALUE_POSITION && linker->options->invert_y;
    Linkage slice = {.global = global, .is_slice = true, .offset = leaf->first_distance};
    variable->qualifiers = leaf->variable->qualifiers;
    if (!varying_is_distance(leaf) && global->type->value != variable->type->value)
        report_error(linker->compilation, leaf->source->loc, "in a mesh shader, %s must be a '%s'",
                     system_values[leaf->semantic.value].name,
                     type_name(linker->arena, global->type->element));
    else if (is_inverted || varying_is_distance(leaf))
        link_slices(linker, variable, &slice, is_inverted ? 1 : UINT32_MAX);
    else
        linkage_new(linker, variable, global);
}

static void link_output(Linker *linker, Variable *variable, const Varying *varying)
{
    if (!varying->is_split) {
        link_leaf(linker, variable, varying);
        return;
    }
    linkage_new(linker, variable, NULL)->parts_are_arrays = true;
    VEC_EACH (i, varying->parts) {
        const Varying *part = varying->parts.items[i];
        const Type *type = type_array(linker->types, part->type, part->vertex_count);
        link_output(linker, linkage_add_part(linker, variable, VARIABLE_STAGE, part->path, type),
                    part);
    }
}

static void declare_indices(Entry *entry, Variable *parameter)
{
    static const SpvBuiltIn builtins[] = {SpvBuiltInPrimitivePointIndicesEXT,
                                          SpvBuiltInPrimitiveLineIndicesEXT,
                                          SpvBuiltInPrimitiveTriangleIndicesEXT};
    Linker *linker = entry->linker;
    uint32_t size = entry_has_mode(entry, SpvExecutionModeOutputPoints)     ? 1
                    : entry_has_mode(entry, SpvExecutionModeOutputLinesEXT) ? 2
                                                                            : 3;
    const Type *type = parameter->type;
    const Type *element = type_scalar_or_vector(linker->types, SCALAR_UINT, size);
    if (type->element != element) {
        report_error(linker->compilation, parameter->loc,
                     "for this topology, the indices must be an array of %s",
                     type_name(linker->arena, element));
        return;
    }
    bool is_flat = entry_is_nvidia_mesh(entry);
    if (is_flat)
        type = type_array(linker->types, type_scalar(linker->types, SCALAR_UINT), type->components);
    Global *global =
        global_builtin(linker, is_flat ? SpvBuiltInPrimitiveIndicesNV : builtins[size - 1],
                       SpvStorageClassOutput, type);
    entry_add_global(entry, global);
    if (is_flat && size > 1)
        link_slices(linker, parameter,
                    &(Linkage){.global = global, .is_slice = true, .stride = size}, UINT32_MAX);
    else
        linkage_new(linker, parameter, global);
}

static const Variable *find_parameter(const Entry *entry, uint32_t qualifier)
{
    const Variables *parameters = &entry->main.function->parameters;
    VEC_EACH (i, *parameters)
        if (parameters->items[i]->qualifiers & qualifier)
            return parameters->items[i];
    return NULL;
}

void declare_mesh_parameter(Entry *entry, Port *port)
{
    Compilation *compilation = entry->linker->compilation;
    Variable *parameter = port->parameter;
    const Type *type = parameter->type;
    uint32_t role = parameter->qualifiers & MESH_QUALIFIERS;
    if (find_parameter(entry, role) != parameter) {
        report_error(compilation, parameter->loc,
                     "a mesh shader has only one parameter of this kind");
    } else if ((parameter->qualifiers & (QUALIFIER_IN | QUALIFIER_OUT)) !=
               (role == QUALIFIER_PAYLOAD ? QUALIFIER_IN : QUALIFIER_OUT)) {
        report_error(compilation, parameter->loc, "%s",
                     role == QUALIFIER_PAYLOAD
                         ? "the payload must be an 'in' parameter"
                         : "a mesh shader's output must be an 'out' parameter");
    } else if (role == QUALIFIER_PAYLOAD) {
        declare_received_payload(entry, parameter);
    } else if (type->kind != TYPE_ARRAY || !type->length || type->length > MAX_MESH_OUTPUTS) {
        report_error(compilation, parameter->loc,
                     "a mesh shader's output must be an array of 1 to %d elements",
                     MAX_MESH_OUTPUTS);
    } else if (role == QUALIFIER_INDICES) {
        declare_indices(entry, parameter);
    } else if (type->element->kind != TYPE_STRUCT) {
        report_error(compilation, parameter->loc, "vertices and primitives must be structs");
    } else {
        port->output = declare_varying(entry, parameter, parameter_name(parameter), type->element,
                                       role == QUALIFIER_VERTICES ? SITE_MESH_VERTEX_OUT
                                                                  : SITE_MESH_PRIMITIVE_OUT,
                                       type->length);
    }
}

/* A function that is handed a whole output writes to the same variables. */
static void link_handed_outputs(Linker *linker)
{
    VEC_EACH (i, linker->calls) {
        const Expr *call = linker->calls.items[i];
        for (uint32_t j = 0; j < call->call.arguments.count; j++) {
            const Expr *argument = call->call.arguments.items[j];
            Variable *parameter = call->call.function->parameters.items[j];
            if (argument->kind != EXPR_VARIABLE || argument->variable->kind != VARIABLE_PARAMETER ||
                !argument->variable->linkage || argument->type->kind != TYPE_ARRAY ||
                argument->type != parameter->type)
                continue;
            if (parameter->linkage && parameter->linkage != argument->variable->linkage)
                report_error(linker->compilation, argument->loc,
                             "'%s' is given the outputs of two mesh shaders",
                             call->call.function->name);
            parameter->linkage = argument->variable->linkage;
        }
    }
}

void link_mesh_outputs(Entry *entry)
{
    Linker *linker = entry->linker;
    const Variable *vertices = find_parameter(entry, QUALIFIER_VERTICES);
    const Variable *indices = find_parameter(entry, QUALIFIER_INDICES);
    const Variable *primitives = find_parameter(entry, QUALIFIER_PRIMITIVES);
    if (!vertices || !indices) {
        report_error(linker->compilation, entry->loc, "a mesh shader needs an 'out %s' parameter",
                     vertices ? "indices" : "vertices");
        return;
    }
    if (primitives && primitives->type->length != indices->type->length)
        report_error(linker->compilation, primitives->loc,
                     "there must be as many primitives as indices");
    entry_add_counted_mode(entry, SpvExecutionModeOutputVertices, vertices->type->length);
    entry_add_counted_mode(entry, SpvExecutionModeOutputPrimitivesEXT, indices->type->length);
    VEC_EACH (i, entry->main.function->parameters) {
        const Port *port = &entry->main.ports[i];
        if (port->output && port->parameter->qualifiers & MESH_QUALIFIERS)
            link_output(linker, port->parameter, port->output);
    }
    link_handed_outputs(linker);
}
