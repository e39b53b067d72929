/* The lines above a tree: the stage and its execution modes. */
#include "dump/describe.h"

static const char stage_names[STAGE_COUNT][24] = {
    [STAGE_VERTEX] = "vertex",
    [STAGE_HULL] = "tessellation control",
    [STAGE_DOMAIN] = "tessellation evaluation",
    [STAGE_GEOMETRY] = "geometry",
    [STAGE_PIXEL] = "fragment",
    [STAGE_COMPUTE] = "compute",
    [STAGE_AMPLIFICATION] = "task",
    [STAGE_MESH] = "mesh",
    [STAGE_RAY_GENERATION] = "ray-generation",
    [STAGE_INTERSECTION] = "intersection",
    [STAGE_ANY_HIT] = "any-hit",
    [STAGE_CLOSEST_HIT] = "closest-hit",
    [STAGE_MISS] = "miss",
    [STAGE_CALLABLE] = "callable",
    [STAGE_LIBRARY] = "library",
};

static const Spelling input_primitives[] = {
    {SpvExecutionModeInputPoints, "points"},
    {SpvExecutionModeInputLines, "lines"},
    {SpvExecutionModeInputLinesAdjacency, "lines_adjacency"},
    {SpvExecutionModeTriangles, "triangles"},
    {SpvExecutionModeInputTrianglesAdjacency, "triangles_adjacency"},
    {SpvExecutionModeQuads, "quads"},
    {SpvExecutionModeIsolines, "isolines"},
};

static const Spelling output_primitives[] = {
    {SpvExecutionModeOutputPoints, "points"},
    {SpvExecutionModeOutputLineStrip, "line_strip"},
    {SpvExecutionModeOutputTriangleStrip, "triangle_strip"},
    {SpvExecutionModeOutputLinesEXT, "lines"},
    {SpvExecutionModeOutputTrianglesEXT, "triangles"},
};

static const Spelling spacings[] = {
    {SpvExecutionModeSpacingEqual, "equal_spacing"},
    {SpvExecutionModeSpacingFractionalEven, "fractional_even_spacing"},
    {SpvExecutionModeSpacingFractionalOdd, "fractional_odd_spacing"},
};

static const Spelling vertex_orders[] = {
    {SpvExecutionModeVertexOrderCw, "cw"},
    {SpvExecutionModeVertexOrderCcw, "ccw"},
};

static const Spelling fragment_tests[] = {
    {SpvExecutionModeEarlyFragmentTests, "early_fragment_tests"},
};

/* The first that applies is named. */
static const Spelling depth_layouts[] = {
    {SpvExecutionModeDepthGreater, "depth_greater"},
    {SpvExecutionModeDepthLess, "depth_less"},
    {SpvExecutionModeDepthUnchanged, "depth_unchanged"},
    {SpvExecutionModeDepthReplacing, "depth_any"},
};

const char *heading_stage(Stage stage)
{
    return stage_names[stage];
}

#define ADD_CHOICE(text, entry_point, heading, table, otherwise)                                   \
    add_choice(text, entry_point, heading, table, COUNT_OF(table), otherwise)

static void add_choice(Text *text, const EntryPoint *entry_point, const char *heading,
                       const Spelling *table, size_t count, const char *otherwise)
{
    const char *choice = otherwise;
    for (size_t i = count; i-- > 0;) {
        if (entry_point_find_mode(entry_point, table[i].key))
            choice = table[i].text;
    }
    if (choice)
        text_format(text, "%s %s\n", heading, choice);
}

static void add_count(Text *text, const EntryPoint *entry_point, const char *name,
                      SpvExecutionMode kind)
{
    const ExecutionMode *mode = entry_point_find_mode(entry_point, kind);
    if (mode && mode->literals.count)
        text_format(text, "%s = %u\n", name, mode->literals.items[0]);
}

static void add_tessellation(Text *text, const EntryPoint *entry_point)
{
    const char *otherwise = entry_point->stage == STAGE_DOMAIN ? "none" : NULL;
    if (entry_point->stage == STAGE_HULL)
        add_count(text, entry_point, "vertices", SpvExecutionModeOutputVertices);
    else
        ADD_CHOICE(text, entry_point, "input primitive =", input_primitives, otherwise);
    ADD_CHOICE(text, entry_point, "vertex spacing =", spacings, otherwise);
    ADD_CHOICE(text, entry_point, "triangle order =", vertex_orders, otherwise);
}

static void add_primitives(Text *text, const EntryPoint *entry_point, bool is_linked)
{
    if (attribute_find(entry_point->source->attributes, ATTRIBUTE_INSTANCE))
        add_count(text, entry_point, "invocations", SpvExecutionModeInvocations);
    else if (entry_point->stage == STAGE_GEOMETRY)
        text_add(text, is_linked ? "invocations = 1\n" : "invocations = -1\n");
    add_count(text, entry_point, "max_vertices", SpvExecutionModeOutputVertices);
    add_count(text, entry_point, "max_primitives", SpvExecutionModeOutputPrimitivesEXT);
    ADD_CHOICE(text, entry_point, "input primitive =", input_primitives, NULL);
    ADD_CHOICE(text, entry_point, "output primitive =", output_primitives, NULL);
}

void heading_add_modes(Text *text, const EntryPoint *entry_point, bool is_linked)
{
    if (entry_point->stage == STAGE_HULL || entry_point->stage == STAGE_DOMAIN)
        add_tessellation(text, entry_point);
    else
        add_primitives(text, entry_point, is_linked);
    if (entry_point->stage == STAGE_PIXEL)
        text_add(text, "gl_FragCoord origin is upper left\n");
    ADD_CHOICE(text, entry_point, "using", fragment_tests, NULL);
    ADD_CHOICE(text, entry_point, "using", depth_layouts, NULL);
    const ExecutionMode *size = entry_point_find_mode(entry_point, SpvExecutionModeLocalSize);
    if (size && size->literals.count == 3)
        text_format(text, "local_size = (%u, %u, %u)\n", size->literals.items[0],
                    size->literals.items[1], size->literals.items[2]);
}
