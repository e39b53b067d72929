/* Works out what each parameter and result of an entry point is to its stage. */
#include "link/entry.h"

enum {
    PRIMITIVE_QUALIFIERS = QUALIFIER_POINT | QUALIFIER_LINE | QUALIFIER_LINE_ADJACENCY |
                           QUALIFIER_TRIANGLE | QUALIFIER_TRIANGLE_ADJACENCY,
};

typedef struct {
    Site input, vertex_input, output;
} StageSites;

static const StageSites stage_sites[STAGE_MESH + 1] = {
    [STAGE_VERTEX] = {SITE_VERTEX_IN, 0, SITE_VERTEX_OUT},
    [STAGE_HULL] = {SITE_HULL_IN, SITE_HULL_POINT_IN, SITE_HULL_POINT_OUT},
    [STAGE_DOMAIN] = {SITE_DOMAIN_IN, SITE_DOMAIN_POINT_IN, SITE_DOMAIN_OUT},
    [STAGE_GEOMETRY] = {SITE_GEOMETRY_IN, SITE_GEOMETRY_VERTEX_IN, SITE_GEOMETRY_OUT},
    [STAGE_PIXEL] = {SITE_PIXEL_IN, 0, SITE_PIXEL_OUT},
    [STAGE_COMPUTE] = {SITE_COMPUTE_IN, 0, SITE_NOWHERE},
    [STAGE_AMPLIFICATION] = {SITE_AMPLIFICATION_IN, 0, SITE_NOWHERE},
    [STAGE_MESH] = {SITE_MESH_IN, 0, SITE_NOWHERE},
};

static const StageSites patch_sites = {SITE_PATCH_IN, SITE_HULL_POINT_IN, SITE_PATCH_OUT};

static const struct {
    uint32_t qualifier;
    uint16_t mode, vertex_count;
} input_primitives[] = {
    {QUALIFIER_POINT, SpvExecutionModeInputPoints, 1},
    {QUALIFIER_LINE, SpvExecutionModeInputLines, 2},
    {QUALIFIER_TRIANGLE, SpvExecutionModeTriangles, 3},
    {QUALIFIER_LINE_ADJACENCY, SpvExecutionModeInputLinesAdjacency, 4},
    {QUALIFIER_TRIANGLE_ADJACENCY, SpvExecutionModeInputTrianglesAdjacency, 6},
};

/* By ObjectKind, from OBJECT_POINT_STREAM. */
static const SpvExecutionMode output_primitives[] = {SpvExecutionModeOutputPoints,
                                                     SpvExecutionModeOutputLineStrip,
                                                     SpvExecutionModeOutputTriangleStrip};

static void declare_input_primitive(Entry *entry, const Variable *parameter)
{
    Compilation *compilation = entry->linker->compilation;
    for (size_t i = 0; i < COUNT_OF(input_primitives); i++) {
        uint32_t count = input_primitives[i].vertex_count;
        if (!(parameter->qualifiers & input_primitives[i].qualifier)) {
            if (entry_has_mode(entry, input_primitives[i].mode))
                report_error(compilation, parameter->loc,
                             "a geometry shader takes only one kind of primitive");
            continue;
        }
        entry_add_mode(entry, input_primitives[i].mode);
        if (parameter->type->kind != TYPE_ARRAY ||
            (parameter->type->length != count && parameter->type->components &&
             entry->linker->rules->is_strict))
            report_error(compilation, parameter->loc, "'%s' must be an array of %u vertices",
                         parameter_name(parameter), count);
    }
}

static void declare_stream(Entry *entry, Port *port)
{
    const Variable *parameter = port->parameter;
    for (uint32_t i = 0; i < COUNT_OF(output_primitives); i++) {
        if (parameter->type->object == OBJECT_POINT_STREAM + i)
            entry_add_mode(entry, output_primitives[i]);
        else if (entry_has_mode(entry, output_primitives[i]))
            report_error(entry->linker->compilation, parameter->loc,
                         "a geometry shader emits only one kind of primitive");
    }
    port->output = declare_varying(entry, parameter, parameter_name(parameter),
                                   parameter->type->element, SITE_GEOMETRY_OUT, 0);
    entry->stream_count++;
}

static bool is_arrayed(const Entry *entry, const Variable *parameter)
{
    const StageSites *sites = &stage_sites[entry->point->stage];
    if (type_is_object_of(parameter->type, CLASS_PATCH))
        return sites->vertex_input;
    if (parameter->type->kind != TYPE_ARRAY || !sites->vertex_input)
        return false;
    /* glslang takes any array for one over the vertices, unless it is a system value. */
    return (parameter->qualifiers & PRIMITIVE_QUALIFIERS &&
            entry->point->stage == STAGE_GEOMETRY) ||
           (!entry->linker->rules->is_strict &&
            (entry->point->stage != STAGE_DOMAIN || parameter->type->element->kind == TYPE_STRUCT));
}

static void declare_input(Entry *entry, Port *port, const StageSites *sites)
{
    const Variable *parameter = port->parameter;
    const Type *type = parameter->type;
    if (parameter->qualifiers & PRIMITIVE_QUALIFIERS && entry->point->stage == STAGE_GEOMETRY)
        declare_input_primitive(entry, parameter);
    if (!is_arrayed(entry, parameter))
        port->input =
            declare_varying(entry, parameter, parameter_name(parameter), type, sites->input, 0);
    else if (!type->length || type->length > MAX_CONTROL_POINTS)
        report_error(entry->linker->compilation, parameter->loc,
                     "'%s' must have from 1 to %d vertices", parameter_name(parameter),
                     MAX_CONTROL_POINTS);
    else
        port->input = declare_varying(entry, parameter, parameter_name(parameter), type->element,
                                      sites->vertex_input, type->length);
}

static Varying *declare_output(Entry *entry, const Variable *source, const char *name,
                               const StageSites *sites)
{
    return declare_varying(entry, source, name, source->type, sites->output,
                           sites->output == SITE_HULL_POINT_OUT ? entry->control_point_count : 0);
}

static bool is_uniform(const Entry *entry, const Variable *parameter)
{
    return parameter->qualifiers & QUALIFIER_UNIFORM &&
           (entry->linker->rules->has_uniform_parameters ||
            parameter->type->flags & TYPE_HOLDS_RESOURCE);
}

static bool is_stream(const Entry *entry, const Variable *parameter)
{
    return type_is_object_of(parameter->type, CLASS_STREAM) &&
           entry->point->stage == STAGE_GEOMETRY;
}

static bool is_mesh_parameter(const Entry *entry, const Variable *parameter)
{
    return parameter->qualifiers & MESH_QUALIFIERS && entry->point->stage == STAGE_MESH;
}

static bool holds_tessellation_factors(const Variable *variable)
{
    SystemValue value = semantic_of(variable).value;
    return value == VALUE_TESS_FACTOR || value == VALUE_INSIDE_TESS_FACTOR;
}

/* Patch constants take the last locations in a hull shader, so they must in a domain shader. */
static bool is_declared_last(const Entry *entry, const Variable *parameter)
{
    if (entry->point->stage != STAGE_DOMAIN)
        return false;
    if (parameter->type->kind == TYPE_STRUCT)
        VEC_EACH (i, parameter->type->record->fields)
            if (holds_tessellation_factors(parameter->type->record->fields.items[i]))
                return true;
    return holds_tessellation_factors(parameter);
}

/* A patch constant function sees the entry point's input patch, and its outputs. */
static bool borrow_patch(Entry *entry, Port *port)
{
    const Type *type = port->parameter->type;
    if (!type_is_object_of(type, CLASS_PATCH))
        return false;
    if (type->object == OBJECT_OUTPUT_PATCH) {
        port->input = entry->main.result;
    } else {
        VEC_EACH (i, entry->main.function->parameters)
            if (type_is_object_of(entry->main.ports[i].parameter->type, CLASS_PATCH))
                port->input = entry->main.ports[i].input;
        if (!port->input)
            return false;
    }
    if (!port->input || port->input->type != type->element ||
        port->input->vertex_count < type->length ||
        (port->input->vertex_count > type->length && entry->linker->rules->is_strict))
        report_error(entry->linker->compilation, port->parameter->loc,
                     "'%s' does not match the hull shader's control points",
                     type_name(entry->linker->arena, type));
    return true;
}

static void declare_inputs(Entry *entry, Signature *signature, const StageSites *sites, bool last)
{
    VEC_EACH (i, signature->function->parameters) {
        Port *port = &signature->ports[i];
        const Variable *parameter = port->parameter;
        if (parameter->qualifiers & QUALIFIER_IN && !is_uniform(entry, parameter) &&
            !parameter->linkage && !is_stream(entry, parameter) &&
            !is_mesh_parameter(entry, parameter) && is_declared_last(entry, parameter) == last &&
            !(sites == &patch_sites && borrow_patch(entry, port)))
            declare_input(entry, port, sites);
    }
}

static void declare_uniform(Entry *entry, Port *port)
{
    Linker *linker = entry->linker;
    port->uniform = arena_copy(linker->arena, port->parameter, sizeof(Variable));
    port->uniform->kind = VARIABLE_UNIFORM;
    port->uniform->name = parameter_name(port->parameter);
    port->uniform->qualifiers &= ~(uint32_t)(QUALIFIER_IN | QUALIFIER_OUT);
    declare_global_variable(linker, port->uniform);
    reach_variable(linker, port->uniform);
}

static void start_signature(Entry *entry, Signature *signature, Function *function)
{
    signature->function = function;
    signature->ports = ARENA_ARRAY(entry->linker->arena, Port, function->parameters.count);
    VEC_EACH (i, function->parameters)
        signature->ports[i].parameter = function->parameters.items[i];
    reach_function(entry->linker, function);
}

static void declare_signature(Entry *entry, Signature *signature, const StageSites *sites,
                              const char *result_name)
{
    Function *function = signature->function;
    if (function->result.type->kind != TYPE_VOID) {
        Variable *result = arena_copy(entry->linker->arena, &function->result, sizeof(Variable));
        result->name = function->name;
        result->loc = function->loc;
        if (!result->attributes)
            result->attributes = function->attributes;
        signature->result = declare_output(entry, result, result_name, sites);
    }
    declare_inputs(entry, signature, sites, false);
    VEC_EACH (i, function->parameters) {
        Port *port = &signature->ports[i];
        if (is_stream(entry, port->parameter))
            declare_stream(entry, port);
        else if (is_mesh_parameter(entry, port->parameter))
            declare_mesh_parameter(entry, port);
        else if (port->parameter->qualifiers & QUALIFIER_OUT)
            port->output =
                declare_output(entry, port->parameter, parameter_name(port->parameter), sites);
    }
    declare_inputs(entry, signature, sites, true);
    VEC_EACH (i, function->parameters)
        if (is_uniform(entry, signature->ports[i].parameter))
            declare_uniform(entry, &signature->ports[i]);
}

/* These are the stage's variables themselves: a shader may end before the wrapper could copy. */
static void declare_ray_parameters(Entry *entry)
{
    Linker *linker = entry->linker;
    const Function *function = entry->main.function;
    Stage stage = entry->point->stage;
    uint32_t count = stage == STAGE_MISS || stage == STAGE_CALLABLE;
    if (stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT)
        count = 2;
    if (function->parameters.count != count || function->result.type->kind != TYPE_VOID) {
        report_error(linker->compilation, entry->loc,
                     "in this stage, '%s' must return void and take %s", function->name,
                     count == 2 ? "a payload and hit attributes"
                     : count    ? "one inout struct"
                                : "no parameters");
        return;
    }
    VEC_EACH (i, function->parameters) {
        Variable *parameter = function->parameters.items[i];
        SpvStorageClass storage = stage == STAGE_CALLABLE ? SpvStorageClassIncomingCallableDataKHR
                                                          : SpvStorageClassIncomingRayPayloadKHR;
        if (i) /* The shader may change its copy of the attributes. */
            parameter = entry->main.ports[i].uniform = variable_make(
                linker, VARIABLE_STAGE, parameter->name, parameter->type, parameter->loc);
        Global *global =
            global_for(linker, parameter, i ? SpvStorageClassHitAttributeKHR : storage);
        global->is_read_only = i;
        entry_add_global(entry, global);
    }
}

static void find_patch_function(Entry *entry)
{
    Linker *linker = entry->linker;
    const Attribute *attribute = entry_attribute(entry, ATTRIBUTE_PATCH_CONSTANT_FUNC);
    if (!attribute) {
        if (linker->rules->is_strict)
            report_error(linker->compilation, entry->loc,
                         "a hull shader needs the attribute [patchconstantfunc]");
        return;
    }
    const char *name = attribute_string(attribute, 0);
    VEC_EACH (i, linker->tree->declarations) {
        Function *function = linker->tree->declarations.items[i].function;
        if (function && !function->owner && function != entry->main.function &&
            strcmp(function->name, name) == 0)
            entry->point->patch_constants = function;
    }
    if (!entry->point->patch_constants)
        report_error(linker->compilation, attribute->loc,
                     "patch constant function '%s' is not defined", name);
}

static void declare_hull_parts(Entry *entry)
{
    Linker *linker = entry->linker;
    find_patch_function(entry);
    if (entry->main.result || entry->point->patch_constants || entry->leaves.count)
        entry->invocation = declare_builtin_input(entry, SpvBuiltInInvocationId, "InvocationId",
                                                  type_scalar(linker->types, SCALAR_UINT));
    if (!entry->point->patch_constants)
        return;
    start_signature(entry, &entry->patch, entry->point->patch_constants);
    declare_signature(entry, &entry->patch, &patch_sites, "@patchConstantOutput");
}

static void check_geometry(Entry *entry)
{
    Linker *linker = entry->linker;
    bool has_input = false;
    for (size_t i = 0; i < COUNT_OF(input_primitives); i++)
        has_input |= entry_has_mode(entry, input_primitives[i].mode);
    if (!has_input || !entry->stream_count)
        report_error(linker->compilation, entry->loc, "a geometry shader needs %s",
                     has_input ? "an output stream" : "an input primitive, such as 'triangle'");
}

static void add_depth_modes(Entry *entry, const Varying *depth)
{
    SystemValue value = depth->semantic.value;
    if (entry_has_mode(entry, SpvExecutionModeDepthReplacing))
        report_error(entry->linker->compilation, depth->source->loc,
                     "a pixel shader can output only one depth");
    else if (value != VALUE_DEPTH && entry_has_mode(entry, SpvExecutionModeDepthUnchanged))
        report_error(entry->linker->compilation, depth->source->loc,
                     "%s contradicts [[vk::depth_unchanged]]", system_values[value].name);
    entry_add_mode(entry, SpvExecutionModeDepthReplacing);
    if (value != VALUE_DEPTH)
        entry_add_mode(entry, value == VALUE_DEPTH_LESS ? SpvExecutionModeDepthLess
                                                        : SpvExecutionModeDepthGreater);
}

static void finish_pixel(Entry *entry)
{
    VEC_EACH (i, entry->leaves) {
        const Varying *leaf = entry->leaves.items[i];
        SystemValue value = leaf->is_builtin ? leaf->semantic.value : VALUE_USER;
        if (value >= VALUE_DEPTH && value <= VALUE_DEPTH_LESS)
            add_depth_modes(entry, leaf);
        else if (value == VALUE_SAMPLE_INDEX)
            entry->point->interlock = SpvExecutionModeSampleInterlockOrderedEXT;
        else if (value == VALUE_SHADING_RATE)
            entry->point->interlock = SpvExecutionModeShadingRateInterlockOrderedEXT;
    }
}

void declare_signatures(Entry *entry)
{
    Stage stage = entry->point->stage;
    start_signature(entry, &entry->main, entry->point->source);
    if (stage > STAGE_MESH) {
        declare_ray_parameters(entry);
        return;
    }
    declare_signature(entry, &entry->main, &stage_sites[stage], "@entryPointOutput");
    if (stage == STAGE_HULL)
        declare_hull_parts(entry);
    else if (stage == STAGE_GEOMETRY)
        check_geometry(entry);
    else if (stage == STAGE_PIXEL)
        finish_pixel(entry);
    if (!entry->linker->compilation->error_count)
        declare_distances(entry);
}
