/* The link step from end to end: finds the entry points, declares what the source has in order,
 * sees what is reached, and then decides locations and bindings. */
#include "base/spelling.h"
#include "link/entry.h"

enum { MAX_SUGGESTIONS = 5 };

static const LinkRules link_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] =
        {
            .loose_block_name = "$Globals",
            .counter_field_name = "counter",
            .counter_prefix = "counter.var.",
            .block_type_prefix = "type.",
            .names_by_semantic = true,
            .counter_scalar = SCALAR_INT,
            .binds_every_resource = true,
            .shifts_by_letter = true,
            .binds_parts_together = true,
            .counters_follow_uses = true,
            .reaches_dead_code = true,
            .describes_user_types = true,
            .is_strict = true,
            .inherits_semantics = true,
            .flattens_integer_outputs = true,
            .preserves_distance_arrays = true,
        },
    [DIALECT_GLSLANG] =
        {
            .loose_block_name = "$Global",
            .data_name = "@data",
            .counter_field_name = "@count",
            .counter_suffix = "@count",
            .hides_block_names = true,
            .counter_scalar = SCALAR_UINT,
            .allows_mixed_structs = true,
            .push_constants_unpacked = true,
            .pushes_only_blocks = true,
            .abbreviates_keyword_names = true,
            .keeps_unused = true,
            .splits_member_arrays = true,
            .locates_in_one_sweep = true,
            .pads_clip_registers = true,
            .prefers_centroid = true,
            .keeps_builtin_signs = true,
            .forgets_output_sampling = true,
            .domain_shader_has_all_modes = true,
            .lacks_shading_rate = true,
            .has_uniform_parameters = true,
        },
};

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

typedef VEC(Entry *) Entries;

const char *stage_name(Stage stage)
{
    return stages[stage].name;
}

static bool lists_extension(const Options *options, const char *name)
{
    VEC_EACH (i, options->extensions)
        if (strcmp(options->extensions.items[i], name) == 0)
            return true;
    return false;
}

static SpvExecutionModel model_of(const Options *options, Stage stage)
{
    bool has_portable_mesh = options->extensions.count
                                 ? lists_extension(options, "SPV_EXT_mesh_shader")
                                 : options->spirv_version >= SPIRV_VERSION(1, 4);
    if (stage == STAGE_MESH && !has_portable_mesh)
        return SpvExecutionModelMeshNV;
    if (stage == STAGE_AMPLIFICATION && !has_portable_mesh)
        return SpvExecutionModelTaskNV;
    return stages[stage].model;
}

static bool names_node(const Attribute *shader)
{
    const char *name = shader ? attribute_string(shader, 0) : "";
    return text_equals_any_case(name, strlen(name), "node");
}

static Stage stage_named(Linker *linker, const Attribute *shader)
{
    if (names_node(shader))
        return STAGE_COMPUTE;
    const char *name = attribute_string(shader, 0);
    for (Stage stage = STAGE_VERTEX; stage < STAGE_LIBRARY; stage++)
        if (text_equals_any_case(name, strlen(name), stages[stage].name))
            return stage;
    report_error(linker->compilation, shader->loc, "Vulkan has no \"%s\" stage", name);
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

/* STAGE_NONE unless `function` is an entry point. */
static Stage stage_of(Linker *linker, const Function *function)
{
    Stage stage = linker->options->stage;
    if (stage != STAGE_LIBRARY)
        return is_requested(linker, function) ? stage : STAGE_NONE;
    const Attribute *shader = attribute_find(function->attributes, ATTRIBUTE_SHADER);
    return shader ? stage_named(linker, shader) : STAGE_NONE;
}

static Entry *declare_entry(Linker *linker, Function *function, Stage stage)
{
    const Options *options = linker->options;
    EntryPoint *point = ARENA_NEW(linker->arena, EntryPoint);
    bool is_renamed = options->output_entry_point && is_requested(linker, function);
    *point =
        (EntryPoint){.name = is_renamed ? options->output_entry_point : function->name,
                     .stage = stage,
                     .is_node = names_node(attribute_find(function->attributes, ATTRIBUTE_SHADER)),
                     .model = model_of(options, stage),
                     .source = function};
    VEC_PUSH(linker->arena, linker->interface->entry_points, point);
    Entry *entry = ARENA_NEW(linker->arena, Entry);
    *entry = (Entry){.linker = linker, .point = point, .loc = function->loc};
    declare_modes(entry);
    if (point->is_node)
        declare_node(entry);
    declare_signatures(entry);
    return entry;
}

static void declare_export(Linker *linker, Function *function)
{
    if (linker->options->vulkan_version) {
        report_warning(linker->compilation, WARNING_VK_IGNORED_FEATURES, function->loc,
                       "'%s' is not exported, since Vulkan cannot link modules; "
                       "-fspv-target-env=universal1.5 can",
                       function->name);
        return;
    }
    VEC_PUSH(linker->arena, linker->interface->exports, function);
    reach_function(linker, function);
}

static void declare_function(Linker *linker, Function *function, Entries *entries)
{
    Stage stage = stage_of(linker, function);
    bool is_library = linker->options->stage == STAGE_LIBRARY;
    if (stage && entries->count && !is_library) {
        report_error(linker->compilation, function->loc,
                     "entry point '%s' is overloaded, so it is ambiguous", function->name);
        report_note(linker->compilation, entries->items[0]->loc, "the other is here");
    } else if (stage) {
        Entry *entry = declare_entry(linker, function, stage);
        VEC_PUSH(linker->arena, *entries, entry);
    } else if (is_library && function->qualifiers & QUALIFIER_EXPORT) {
        declare_export(linker, function);
    }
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
static void report_missing_entry(Linker *linker)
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

static void check_options(Linker *linker)
{
    Stage stage = linker->options->stage;
    if (linker->options->invert_y && linker->rules->is_strict &&
        (stage == STAGE_HULL || (stage >= STAGE_PIXEL && stage <= STAGE_AMPLIFICATION)))
        report_error(linker->compilation, 0,
                     "-fvk-invert-y applies only to vertex, domain, geometry and mesh shaders");
}

/* A parameter that is the stage's own variable cannot be given another. */
static void refuse_calls(const Entry *entry)
{
    const Linker *linker = entry->linker;
    const Function *function = entry->point->source;
    bool has_linked_parameter = false;
    VEC_EACH (i, function->parameters)
        has_linked_parameter |= function->parameters.items[i]->linkage != NULL;
    for (uint32_t i = 0; has_linked_parameter && i < linker->calls.count; i++) {
        const Expr *call = linker->calls.items[i];
        if (call->kind == EXPR_CALL && call->call.function == function)
            report_error(linker->compilation, call->loc,
                         "this stage's entry point cannot be called; move the shared code of '%s' "
                         "to another function",
                         function->name);
    }
}

static void finish_entry(Entry *entry)
{
    Stage stage = entry->point->stage;
    assign_locations(entry);
    if (stage == STAGE_PIXEL && entry->linker->reads_vertices)
        expose_vertices(entry);
    else if (stage == STAGE_MESH)
        link_mesh_outputs(entry);
    else if (stage == STAGE_AMPLIFICATION)
        link_task_payload(entry);
    if (entry->linker->rules->keeps_unused && !entry->linker->options->optimize)
        drop_unread_inputs(entry);
    refuse_calls(entry);
    if (!entry->linker->compilation->error_count)
        build_wrapper(entry);
}

/* Outside a library, an `export` counts if it is called and the environment can link. */
static void export_called_functions(Linker *linker)
{
    if (linker->options->stage == STAGE_LIBRARY || linker->options->vulkan_version)
        return;
    VEC_EACH (i, linker->reached) {
        Function *function = linker->reached.items[i];
        if (function->qualifiers & QUALIFIER_EXPORT && function->body)
            VEC_PUSH(linker->arena, linker->interface->exports, function);
    }
}

static Linker *linker_new(Tree *tree)
{
    Compilation *compilation = tree->compilation;
    Linker *linker = ARENA_NEW(compilation->arena, Linker);
    *linker = (Linker){.compilation = compilation,
                       .options = compilation->options,
                       .rules = &link_rules[compilation->dialect],
                       .arena = compilation->arena,
                       .types = tree->types,
                       .tree = tree,
                       .interface = ARENA_NEW(compilation->arena, Interface)};
    *linker->interface =
        (Interface){.tree = tree,
                    .counter_type = type_scalar(tree->types, linker->rules->counter_scalar),
                    .linker = linker};
    sema_init(&linker->sema, tree);
    return linker;
}

Interface *link_tree(Tree *tree)
{
    Linker *linker = linker_new(tree);
    const Compilation *compilation = tree->compilation;
    check_options(linker);
    Entries entries = {0};
    VEC_EACH (i, tree->declarations) {
        const Declaration *declaration = &tree->declarations.items[i];
        if (declaration->variable)
            declare_global_variable(linker, declaration->variable);
        else
            declare_function(linker, declaration->function, &entries);
    }
    finish_loose_block(linker);
    if (!entries.count && linker->options->stage != STAGE_LIBRARY)
        report_missing_entry(linker);
    if (compilation->error_count)
        return linker->interface;

    reach_all(linker);
    export_called_functions(linker);
    VEC_EACH (i, entries)
        if (!compilation->error_count)
            finish_entry(entries.items[i]);
    drop_unused_counters(linker);
    check_unbound_blocks(linker);
    bind_resources(linker);
    return linker->interface;
}
