/* Decides which functions are entry points and for which stage, and suggests some if none is. */
#include "base/spelling.h"
#include "link/entry.h"

enum { MAX_SUGGESTIONS = 5 };

static const struct {
    char name[14]; /* In [shader("...")]. */
    uint16_t model;
} stages[STAGE_LIBRARY] = {
    [STAGE_VERTEX] = {"vertex", SpvExecutionModelVertex},
    [STAGE_HULL] = {"hull", SpvExecutionModelTessellationControl},
    [STAGE_DOMAIN] = {"domain", SpvExecutionModelTessellationEvaluation},
    [STAGE_GEOMETRY] = {"geometry", SpvExecutionModelGeometry},
    [STAGE_PIXEL] = {"pixel", SpvExecutionModelFragment},
    [STAGE_COMPUTE] = {"compute", SpvExecutionModelGLCompute},
    [STAGE_AMPLIFICATION] = {"amplification", SpvExecutionModelTaskEXT},
    [STAGE_MESH] = {"mesh", SpvExecutionModelMeshEXT},
    [STAGE_RAY_GENERATION] = {"raygeneration", SpvExecutionModelRayGenerationKHR},
    [STAGE_INTERSECTION] = {"intersection", SpvExecutionModelIntersectionKHR},
    [STAGE_ANY_HIT] = {"anyhit", SpvExecutionModelAnyHitKHR},
    [STAGE_CLOSEST_HIT] = {"closesthit", SpvExecutionModelClosestHitKHR},
    [STAGE_MISS] = {"miss", SpvExecutionModelMissKHR},
    [STAGE_CALLABLE] = {"callable", SpvExecutionModelCallableKHR},
};

const char *stage_name(Stage stage)
{
    return stages[stage].name;
}

static SpvExecutionModel model_of(const Options *options, Stage stage)
{
    bool has_portable_mesh = options->extensions.count
                                 ? options_list_extension(options, "SPV_EXT_mesh_shader")
                                 : options->spirv_version >= SPIRV_VERSION(1, 4);
    if (stage == STAGE_MESH && !has_portable_mesh)
        return SpvExecutionModelMeshNV;
    if (stage == STAGE_AMPLIFICATION && !has_portable_mesh)
        return SpvExecutionModelTaskNV;
    return stages[stage].model;
}

static Stage stage_named(Linker *linker, const Attribute *shader)
{
    if (attribute_says(shader, "node"))
        return STAGE_COMPUTE;
    for (Stage stage = STAGE_VERTEX; stage < STAGE_LIBRARY; stage++)
        if (attribute_says(shader, stages[stage].name))
            return stage;
    report_error(linker->compilation, shader->loc, "Vulkan has no \"%s\" stage",
                 attribute_string(shader, 0));
    return STAGE_NONE;
}

static bool is_requested(const Linker *linker, const Function *function)
{
    const char *name = linker->options->entry_point, *scope = function->scope_name;
    if (function->owner || name[0] != (scope ? scope : function->name)[0])
        return false;
    size_t length = scope ? strlen(scope) : 0;
    return (!scope || strncmp(name, scope, length) == 0) &&
           strcmp(name + length, function->name) == 0;
}

Stage stage_of_function(Linker *linker, const Function *function)
{
    Stage stage = linker->options->stage;
    if (stage != STAGE_LIBRARY)
        return is_requested(linker, function) ? stage : STAGE_NONE;
    const Attribute *shader = attribute_find(function->attributes, ATTRIBUTE_SHADER);
    return shader ? stage_named(linker, shader) : STAGE_NONE;
}

EntryPoint *entry_point_new(Linker *linker, Function *function, Stage stage)
{
    const Options *options = linker->options;
    const Attribute *shader = attribute_find(function->attributes, ATTRIBUTE_SHADER);
    bool is_renamed = options->output_entry_point && is_requested(linker, function);
    EntryPoint *point = ARENA_NEW(linker->arena, EntryPoint);
    *point = (EntryPoint){.name = is_renamed ? options->output_entry_point : function->name,
                          .stage = stage,
                          .is_node = attribute_says(shader, "node"),
                          .model = model_of(options, stage),
                          .source = function};
    VEC_PUSH(linker->arena, linker->interface->entry_points, point);
    return point;
}

static bool has_semantic(const Variable *variable)
{
    const Type *type = type_without_arrays(variable->type);
    if (type->kind == TYPE_STRUCT && type->record->fields.count &&
        attribute_find(VEC_LAST(type->record->fields)->attributes, ATTRIBUTE_SEMANTIC))
        return true;
    return attribute_find(variable->attributes, ATTRIBUTE_SEMANTIC);
}

static bool could_be_meant(const Linker *linker, const Function *function)
{
    const char *name = linker->options->entry_point;
    Suggestion spelling = {.written = name};
    suggestion_consider(&spelling, function->name);
    bool is_likely = spelling.best || text_equals_any_case(name, strlen(name), function->name) ||
                     attribute_find(function->attributes, ATTRIBUTE_NUM_THREADS) ||
                     attribute_find(function->attributes, ATTRIBUTE_MAX_VERTEX_COUNT) ||
                     attribute_find(function->attributes, ATTRIBUTE_SHADER) ||
                     has_semantic(&function->result);
    VEC_EACH (i, function->parameters)
        is_likely |=
            attribute_find(function->parameters.items[i]->attributes, ATTRIBUTE_SEMANTIC) != NULL;
    return is_likely && !function->owner;
}

/* Entry points tend to come last, after the helpers that share their structs. */
void report_missing_entry(Linker *linker)
{
    const Tree *tree = linker->tree;
    report_error(linker->compilation, 0, "entry point '%s' is not defined",
                 linker->options->entry_point);
    uint32_t count = 0;
    for (uint32_t i = tree->declarations.count; i-- > 0 && count < MAX_SUGGESTIONS;) {
        const Function *function = tree->declarations.items[i].function;
        if (!function || !could_be_meant(linker, function))
            continue;
        report_note(linker->compilation, function->loc, "did you mean '%s%s'?",
                    function->scope_name ? function->scope_name : "", function->name);
        count++;
    }
}
