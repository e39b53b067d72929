/* The link step from end to end: finds the entry points, declares what the source has in order,
 * sees what is reached, and then decides locations and bindings. */
#include "link/entry.h"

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

typedef VEC(Entry *) Entries;

static Entry *declare_entry(Linker *linker, Function *function, Stage stage)
{
    EntryPoint *point = entry_point_new(linker, function, stage);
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
    Stage stage = stage_of_function(linker, function);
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
        if (call->call.function == function)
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
    else if (entry->stream_count > 1)
        decorate_streams(entry);
    else if (stage == STAGE_MESH)
        link_mesh_outputs(entry);
    else if (stage == STAGE_AMPLIFICATION)
        link_sent_payload(entry);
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
