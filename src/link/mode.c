/* The execution modes that an entry point's attributes, parameters and system values ask for. */
#include "link/entry.h"

enum { NO_MODE = 0xFFFF };

static const struct {
    uint8_t attribute; /* AttributeKind */
    uint8_t rivals;    /* At most one of those with the same number, unless it is 0. */
    uint16_t mode;
} pixel_modes[] = {
    {ATTRIBUTE_EARLY_DEPTH_STENCIL, 0, SpvExecutionModeEarlyFragmentTests},
    {ATTRIBUTE_POST_DEPTH_COVERAGE, 0, SpvExecutionModePostDepthCoverage},
    {ATTRIBUTE_EARLY_AND_LATE_TESTS, 0, SpvExecutionModeEarlyAndLateFragmentTestsAMD},
    {ATTRIBUTE_DEPTH_UNCHANGED, 0, SpvExecutionModeDepthUnchanged},
    {ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES, 0, SpvExecutionModeMaximallyReconvergesKHR},
    {ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES, 0, SpvExecutionModeRequireFullQuadsKHR},
    {ATTRIBUTE_STENCIL_REF_UNCHANGED_FRONT, 1, SpvExecutionModeStencilRefUnchangedFrontAMD},
    {ATTRIBUTE_STENCIL_REF_GREATER_EQUAL_FRONT, 1, SpvExecutionModeStencilRefGreaterFrontAMD},
    {ATTRIBUTE_STENCIL_REF_LESS_EQUAL_FRONT, 1, SpvExecutionModeStencilRefLessFrontAMD},
    {ATTRIBUTE_STENCIL_REF_UNCHANGED_BACK, 2, SpvExecutionModeStencilRefUnchangedBackAMD},
    {ATTRIBUTE_STENCIL_REF_GREATER_EQUAL_BACK, 2, SpvExecutionModeStencilRefGreaterBackAMD},
    {ATTRIBUTE_STENCIL_REF_LESS_EQUAL_BACK, 2, SpvExecutionModeStencilRefLessBackAMD},
};

static const struct {
    uint8_t attribute; /* AttributeKind */
    bool is_for_mesh;
    uint16_t mode;
    char word[16];
} worded_modes[] = {
    {ATTRIBUTE_DOMAIN, false, SpvExecutionModeTriangles, "tri"},
    {ATTRIBUTE_DOMAIN, false, SpvExecutionModeQuads, "quad"},
    {ATTRIBUTE_DOMAIN, false, SpvExecutionModeIsolines, "isoline"},
    {ATTRIBUTE_PARTITIONING, false, SpvExecutionModeSpacingEqual, "integer"},
    {ATTRIBUTE_PARTITIONING, false, SpvExecutionModeSpacingFractionalEven, "fractional_even"},
    {ATTRIBUTE_PARTITIONING, false, SpvExecutionModeSpacingFractionalOdd, "fractional_odd"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, false, SpvExecutionModePointMode, "point"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, false, NO_MODE, "line"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, false, SpvExecutionModeVertexOrderCw, "triangle_cw"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, false, SpvExecutionModeVertexOrderCcw, "triangle_ccw"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, true, SpvExecutionModeOutputPoints, "point"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, true, SpvExecutionModeOutputLinesEXT, "line"},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, true, SpvExecutionModeOutputTrianglesEXT, "triangle"},
};

const ExecutionMode *entry_point_find_mode(const EntryPoint *point, SpvExecutionMode mode)
{
    VEC_EACH (i, point->modes)
        if (point->modes.items[i].mode == mode)
            return &point->modes.items[i];
    return NULL;
}

bool entry_has_mode(const Entry *entry, SpvExecutionMode mode)
{
    return entry_point_find_mode(entry->point, mode) != NULL;
}

void entry_add_mode(Entry *entry, SpvExecutionMode mode)
{
    if (!entry_has_mode(entry, mode))
        VEC_PUSH(entry->linker->arena, entry->point->modes, (ExecutionMode){.mode = mode});
}

void entry_add_counted_mode(Entry *entry, SpvExecutionMode mode, uint32_t count)
{
    ExecutionMode counted = {.mode = mode};
    VEC_PUSH(entry->linker->arena, counted.literals, count);
    VEC_PUSH(entry->linker->arena, entry->point->modes, counted);
}

/* Null if it is absent, which is an error unless the dialect has a default. */
static const Attribute *expected_attribute(const Entry *entry, AttributeKind kind, const char *name)
{
    const Attribute *attribute = entry_attribute(entry, kind);
    if (!attribute && entry->linker->rules->is_strict)
        report_error(entry->linker->compilation, entry->loc,
                     "entry point '%s' needs the attribute [%s]", entry->point->source->name, name);
    return attribute;
}

static uint32_t count_in(const Entry *entry, const Attribute *attribute, uint32_t most)
{
    if (!attribute)
        return 1;
    int64_t count = attribute_integer(attribute, 0);
    if (count >= 1 && count <= most)
        return (uint32_t)count;
    report_error(entry->linker->compilation, attribute->loc, "the count must be from 1 to %u",
                 most);
    return 1;
}

static void add_worded_mode(Entry *entry, const Attribute *attribute)
{
    if (!attribute)
        return;
    const char *word = attribute_string(attribute, 0), *choices = "";
    for (size_t i = 0; i < COUNT_OF(worded_modes); i++) {
        if (worded_modes[i].attribute != attribute->kind ||
            worded_modes[i].is_for_mesh != (entry->point->stage == STAGE_MESH))
            continue;
        if (attribute_says(attribute, worded_modes[i].word)) {
            if (worded_modes[i].mode != NO_MODE)
                entry_add_mode(entry, worded_modes[i].mode);
            return;
        }
        choices = arena_format(entry->linker->arena, "%s%s\"%s\"", choices, *choices ? ", " : "",
                               worded_modes[i].word);
    }
    report_error(entry->linker->compilation, attribute->loc, "Vulkan has no \"%s\"; use one of %s",
                 word, choices);
}

static void add_pixel_modes(Entry *entry)
{
    entry_add_mode(entry, SpvExecutionModeOriginUpperLeft);
    uint32_t seen = 0;
    for (size_t i = 0; i < COUNT_OF(pixel_modes); i++) {
        const Attribute *attribute = entry_attribute(entry, pixel_modes[i].attribute);
        if (!attribute)
            continue;
        if (seen & pixel_modes[i].rivals)
            report_error(entry->linker->compilation, attribute->loc,
                         "each face can have only one vk::stencil_ref attribute");
        seen |= pixel_modes[i].rivals;
        entry_add_mode(entry, pixel_modes[i].mode);
    }
}

static void add_group_size(Entry *entry)
{
    Linker *linker = entry->linker;
    const Attribute *threads = node_runs_alone(entry)
                                   ? NULL
                                   : expected_attribute(entry, ATTRIBUTE_NUM_THREADS, "numthreads");
    ExecutionMode size = {.mode = SpvExecutionModeLocalSize};
    for (uint32_t i = 0; i < 3; i++) {
        Expr *count = threads && i < threads->arguments.count ? threads->arguments.items[i] : NULL;
        if (count && count->kind != EXPR_CONSTANT) {
            size = (ExecutionMode){.mode = SpvExecutionModeLocalSizeId, .ids = threads->arguments};
            break;
        }
        int64_t value =
            count ? scalar_convert(count->scalars[0], count->type->scalar, SCALAR_INT64).i : 1;
        if (value < 1 || value > INT32_MAX)
            report_error(linker->compilation, count->loc, "a number of threads must be positive");
        VEC_PUSH(linker->arena, size.literals, (uint32_t)value);
    }
    VEC_PUSH(linker->arena, entry->point->modes, size);
    const Attribute *wave_size = entry_attribute(entry, ATTRIBUTE_WAVE_SIZE);
    if (wave_size)
        report_warning(linker->compilation, WARNING_VK_IGNORED_FEATURES, wave_size->loc,
                       "SPIR-V has no wave size; set it with VK_EXT_subgroup_size_control");
}

static void add_tessellation_modes(Entry *entry)
{
    bool is_hull = entry->point->stage == STAGE_HULL;
    if (is_hull) {
        entry->control_point_count = count_in(
            entry,
            expected_attribute(entry, ATTRIBUTE_OUTPUT_CONTROL_POINTS, "outputcontrolpoints"),
            MAX_CONTROL_POINTS);
        entry_add_counted_mode(entry, SpvExecutionModeOutputVertices, entry->control_point_count);
    }
    const Attribute *domain = entry_attribute(entry, ATTRIBUTE_DOMAIN);
    add_worded_mode(entry, domain);
    if (!is_hull && !entry->linker->rules->domain_shader_has_all_modes)
        return;
    const Attribute *topology =
        expected_attribute(entry, ATTRIBUTE_OUTPUT_TOPOLOGY, "outputtopology");
    add_worded_mode(entry, entry_attribute(entry, ATTRIBUTE_PARTITIONING));
    add_worded_mode(entry, topology);
    if (is_hull && !domain && topology && !entry_has_mode(entry, SpvExecutionModePointMode) &&
        entry->linker->rules->domain_shader_has_all_modes)
        entry_add_mode(entry, attribute_says(topology, "line") ? SpvExecutionModeIsolines
                                                               : SpvExecutionModeTriangles);
}

static void add_geometry_modes(Entry *entry)
{
    entry_add_counted_mode(entry, SpvExecutionModeInvocations,
                           count_in(entry, entry_attribute(entry, ATTRIBUTE_INSTANCE), INT32_MAX));
    entry_add_counted_mode(
        entry, SpvExecutionModeOutputVertices,
        count_in(entry, expected_attribute(entry, ATTRIBUTE_MAX_VERTEX_COUNT, "maxvertexcount"),
                 INT32_MAX));
}

static void add_inline_requests(Entry *entry)
{
    Linker *linker = entry->linker;
    for (const Attribute *list = entry->point->source->attributes; list; list = list->next) {
        if (list->kind == ATTRIBUTE_EXECUTION_MODE)
            entry_add_mode(entry, (SpvExecutionMode)attribute_integer(list, 0));
        else if (list->kind == ATTRIBUTE_EXT_CAPABILITY)
            VEC_PUSH(linker->arena, linker->interface->capabilities,
                     (uint32_t)attribute_integer(list, 0));
        else if (list->kind == ATTRIBUTE_EXT_EXTENSION)
            VEC_PUSH(linker->arena, linker->interface->extensions, attribute_string(list, 0));
    }
}

void declare_modes(Entry *entry)
{
    Stage stage = entry->point->stage;
    if (stage == STAGE_PIXEL)
        add_pixel_modes(entry);
    else if (stage == STAGE_HULL || stage == STAGE_DOMAIN)
        add_tessellation_modes(entry);
    else if (stage == STAGE_GEOMETRY)
        add_geometry_modes(entry);
    else if (stage >= STAGE_COMPUTE && stage <= STAGE_MESH)
        add_group_size(entry);
    if (stage == STAGE_MESH)
        add_worded_mode(entry,
                        expected_attribute(entry, ATTRIBUTE_OUTPUT_TOPOLOGY, "outputtopology"));
    add_inline_requests(entry);
}
