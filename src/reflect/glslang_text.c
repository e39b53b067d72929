/* Reflection as `glslang -q` prints it, after OpenGL's program queries: the variables and members
 * that the code names, in the order of their first use. */
#include "link/layout.h"
#include "link/path.h"
#include "reflect/gl_type.h"
#include "reflect/reflect.h"
#include "sema/intrinsic_table.h"

#include <string.h>

enum { MAX_ROWS = 1 << 16, MAX_STEPS = 1 << 22, NONE = -1 };

typedef enum {
    LIST_UNIFORMS,
    LIST_BLOCKS,
    LIST_BUFFER_VARIABLES,
    LIST_BUFFERS,
    LIST_INPUTS,
    LIST_OUTPUTS,
    LIST_COUNT
} List;

typedef struct {
    const char *name;
    List list;
    const Global *global; /* Of a block. */
    bool is_active;
    int64_t offset, index, binding, member_count;
    uint32_t type, size, array_stride, top_stride;
} Row;

typedef struct {
    const Interface *interface;
    Compilation *compilation;
    Arena *arena;
    VEC(Row *) lists[LIST_COUNT];
    Map rows; /* By name. */
    uint32_t step_count;
    uint32_t flags; /* QueryFlags */
    Stage stage;
    bool is_active; /* What is listed now is named by the code. */
    bool compares;  /* The next texture is sampled with a comparison. */
} Query;

/* A place inside a block, or a resource. */
typedef struct {
    const char *name;
    const Type *type;
    Majorness majorness;
    const Global *global;
    int64_t offset, block; /* NONE outside a block. */
    uint32_t top_stride;
    bool names_indices;
} Cursor;

static Row *find_row(const Query *query, List list, const char *name)
{
    Row *row;
    for (MapProbe probe = map_probe(&query->rows, hash_bytes(name, strlen(name)));
         (row = map_next(&probe));)
        if (row->list == list && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

static Row *add_row(Query *query, Row row)
{
    Row *known = find_row(query, row.list, row.name);
    row.is_active = query->is_active;
    if (known) {
        known->is_active |= row.is_active;
        known->type = query->compares ? row.type : known->type;
        known->size = row.size > known->size ? row.size : known->size;
        return known;
    }
    known = arena_copy(query->arena, &row, sizeof row);
    if (row.global)
        known->index = query->lists[row.list].count;
    VEC_PUSH(query->arena, query->lists[row.list], known);
    map_add(query->arena, &query->rows, hash_bytes(row.name, strlen(row.name)), known);
    return known;
}

static bool is_set_apart(const Query *query, const Global *global)
{
    return query->flags & QUERY_SEPARATE_BUFFERS && global->is_storage_buffer;
}

static int64_t binding_of(const Global *global)
{
    return global->is_bound ? decoration_value(&global->decorations, SpvDecorationBinding) : NONE;
}

static uint32_t array_size(const Type *type)
{
    return type->kind == TYPE_ARRAY ? type->length : 1;
}

static TypeLayout measure(const Query *query, const Cursor *cursor)
{
    return cursor->offset == NONE ? (TypeLayout){0}
                                  : layout_of(query->interface->tree, cursor->type,
                                              cursor->global->layout, cursor->majorness);
}

static Cursor enter_field(const Query *query, Cursor cursor, uint32_t index)
{
    const Variable *field = cursor.type->record->fields.items[index];
    if (cursor.offset != NONE)
        cursor.offset += measure(query, &cursor).offsets[index];
    if (field->name)
        cursor.name =
            arena_format(query->arena, "%s%s%s", cursor.name, *cursor.name ? "." : "", field->name);
    cursor.type = field->type;
    cursor.majorness = field->majorness;
    return cursor;
}

static Cursor enter_element(const Query *query, Cursor cursor, uint32_t index, bool is_named)
{
    uint32_t stride = measure(query, &cursor).array_stride;
    if (is_named)
        cursor.name = arena_format(query->arena, "%s[%u]", cursor.name, index);
    cursor.offset += (int64_t)stride * index;
    cursor.top_stride = cursor.top_stride ? cursor.top_stride : stride;
    cursor.type = cursor.type->element;
    return cursor;
}

static bool is_listed_whole(const Type *type)
{
    const Type *element = type->kind == TYPE_ARRAY ? type->element : type;
    return element->kind != TYPE_STRUCT && element->kind != TYPE_ARRAY;
}

static void list_leaf(Query *query, const Cursor *cursor, Path path)
{
    uint32_t size = array_size(cursor->type), stride = 0;
    if (cursor->type->kind == TYPE_ARRAY) {
        stride = cursor->block == NONE ? sizeof(uint32_t) : measure(query, cursor).array_stride;
        const Expr *step = path_first(path);
        if (step && step->right->kind == EXPR_CONSTANT)
            size = (uint32_t)step->right->scalars[0].u + 1;
    }
    bool has_suffix = cursor->type->kind == TYPE_ARRAY && query->flags & QUERY_BASIC_ARRAY_SUFFIX;
    add_row(
        query,
        (Row){.name = has_suffix ? arena_format(query->arena, "%s[0]", cursor->name) : cursor->name,
              .list = is_set_apart(query, cursor->global) ? LIST_BUFFER_VARIABLES : LIST_UNIFORMS,
              .offset = cursor->offset,
              .index = cursor->block,
              .binding = cursor->block == NONE ? binding_of(cursor->global) : NONE,
              .member_count = NONE,
              .type = gl_type(cursor->type, query->compares),
              .size = size,
              .array_stride = stride,
              .top_stride = cursor->top_stride ? cursor->top_stride : stride});
}

/* Follows `path`, and then lists all that lies below. */
static void list_members(Query *query, Cursor cursor, Path path)
{
    if (++query->step_count > MAX_STEPS)
        report_fatal(query->compilation, cursor.global->loc,
                     "the reflection has more members than the limit of %d", MAX_STEPS);
    const Expr *step = path_first(path);
    const Type *type = cursor.type;
    if (is_listed_whole(type)) {
        if (type_takes_memory(type) || cursor.block == NONE)
            list_leaf(query, &cursor, path);
    } else if (type->kind == TYPE_STRUCT && step) {
        list_members(query, enter_field(query, cursor, step->member.field), path_rest(path));
    } else if (type->kind == TYPE_STRUCT) {
        VEC_EACH (i, type->record->fields)
            list_members(query, enter_field(query, cursor, i), path);
    } else if (!type->length && query->flags & QUERY_STRICT_ARRAY_SUFFIX) {
        list_members(query, enter_element(query, cursor, 0, true), path_rest(path));
    } else if (step && step->right->kind == EXPR_CONSTANT) {
        uint32_t index = cursor.names_indices ? (uint32_t)step->right->scalars[0].u : 0;
        list_members(query, enter_element(query, cursor, index, cursor.names_indices),
                     path_rest(path));
    } else {
        bool is_named = cursor.names_indices || !step;
        cursor.names_indices |= step != NULL;
        for (uint32_t i = 0; i < (is_named && type->length ? type->length : 1); i++)
            list_members(query, enter_element(query, cursor, i, is_named), path_rest(path));
    }
}

static int64_t count_members(const Type *type)
{
    int64_t copies = 1, count = 0;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        copies *= type->length ? type->length : 1;
    if (type->kind != TYPE_STRUCT)
        return 1;
    for (uint32_t i = 0; i < type->record->fields.count && count < MAX_ROWS; i++)
        count += count_members(type->record->fields.items[i]->type);
    return count * copies;
}

/* Up to the end of its last member. */
static uint32_t block_size(const Query *query, const Cursor *block)
{
    const Type *type = block->type;
    if (type->kind == TYPE_ARRAY)
        return measure(query, block).array_stride;
    if (type->kind != TYPE_STRUCT || !type->record->fields.count)
        return 0;
    Cursor last = enter_field(query, *block, type->record->fields.count - 1);
    return (uint32_t)last.offset + measure(query, &last).size;
}

/* An array of blocks has a row for each. Gives the index of the first. */
static int64_t list_block(Query *query, const Cursor *block)
{
    const Global *global = block->global;
    Row row = {.name = global_name(global),
               .list = is_set_apart(query, global) ? LIST_BUFFERS : LIST_BLOCKS,
               .global = global,
               .offset = NONE,
               .binding = binding_of(global),
               .member_count = count_members(block->type),
               .type = UINT32_MAX,
               .size = block_size(query, block)};
    if (global->type->kind != TYPE_ARRAY)
        return add_row(query, row)->index;
    int64_t first = 0;
    for (uint32_t i = 0; i < global->type->length && i < MAX_ROWS; i++) {
        row.name = arena_format(query->arena, "%s[%u]", global_name(global), i);
        int64_t index = add_row(query, row)->index;
        first = i ? first : index;
    }
    return first;
}

static Cursor open_block(Query *query, const Global *global, const Type *contents)
{
    Cursor cursor = {
        .name = global->name, .type = contents, .majorness = global->majorness, .global = global};
    cursor.block = list_block(query, &cursor);
    if (contents->kind != TYPE_STRUCT)
        cursor.name = arena_format(query->arena, "%s.%s", global->name,
                                   global->data_name ? global->data_name : "@data");
    cursor.names_indices = query->flags & QUERY_STRICT_ARRAY_SUFFIX;
    if (query->flags & QUERY_ALL_BLOCK_VARIABLES || !query->is_active) {
        bool is_active = query->is_active;
        query->is_active = false;
        list_members(query, cursor, (Path){0});
        query->is_active = is_active;
    }
    return cursor;
}

static Cursor open_variable(Query *query, const Variable *variable, const Global *global)
{
    if (!variable_global(variable))
        return enter_field(query, open_variable(query, variable->block, global), variable->field);
    const Type *contents = global_contents(query->interface->tree->types, global);
    if (contents)
        return open_block(query, global, contents);
    return (Cursor){.name = global->name,
                    .type = global->type,
                    .global = global,
                    .offset = NONE,
                    .block = NONE,
                    .names_indices = true};
}

/* Only the two ends of a pipeline count, unless the options say otherwise. */
static void list_stage_variable(Query *query, const Global *global)
{
    bool is_input = global->storage == SpvStorageClassInput;
    if (query->stage != (is_input ? STAGE_VERTEX : STAGE_PIXEL) &&
        !(query->flags & QUERY_INTERMEDIATE_IO))
        return;
    add_row(query, (Row){.name = global_name(global),
                         .list = is_input ? LIST_INPUTS : LIST_OUTPUTS,
                         .binding = NONE,
                         .member_count = NONE,
                         .type = gl_type(global->type, false),
                         .size = array_size(global->type)});
}

static void list_variable(Query *query, const Variable *variable, Path path)
{
    const Variable *home = variable;
    while (!home->linkage && home->block)
        home = home->block;
    if (!home->linkage)
        return;
    const Global *global = home->linkage->global;
    if (!global) {
        VEC_EACH (i, home->linkage->parts)
            if (path_may_enter(path, i))
                list_variable(query, home->linkage->parts.items[i], path_rest(path));
    } else if (global->storage == SpvStorageClassInput ||
               global->storage == SpvStorageClassOutput) {
        list_stage_variable(query, global);
    } else if (global->is_descriptor || global->is_block) {
        Cursor cursor = open_variable(query, variable, global);
        for (const Type *type = global->type; cursor.block != NONE && type->kind == TYPE_ARRAY;
             type = type->element)
            path = path_rest(path);
        list_members(query, cursor, path);
    }
}

static void list_counter(Query *query, const Expr *buffer)
{
    while (buffer->kind == EXPR_INDEX)
        buffer = buffer->left;
    const Global *global = buffer->kind == EXPR_VARIABLE ? variable_global(buffer->variable) : NULL;
    const Global *counter = global ? global->counter : NULL;
    if (counter)
        list_members(query, open_block(query, counter, type_without_arrays(counter->type)),
                     (Path){0});
}

static bool samples_with_comparison(const Expr *expr)
{
    const ExprList *arguments = &expr->call.arguments;
    return expr->kind == EXPR_INTRINSIC && arguments->count > 1 &&
           arguments->items[1]->type->kind == TYPE_OBJECT &&
           arguments->items[1]->type->object == OBJECT_COMPARISON_SAMPLER;
}

static void list_statements(Query *query, const Stmt *list)
{
    Walk walk = {.arena = query->arena};
    walk_add_statements(&walk, list);
    Path path = {0};
    const Expr *counted = NULL;
    bool only_counts = false;
    for (const Expr *expr; (expr = walk_next(&walk));) {
        if (expr_is_path_step(expr)) {
            VEC_PUSH(query->arena, path, expr);
            continue;
        }
        if (expr->kind == EXPR_VARIABLE && !only_counts)
            list_variable(query, expr->variable, path);
        if (counted)
            list_counter(query, counted);
        counted = expr_steps_counter(expr) ? expr->call.arguments.items[0] : NULL;
        only_counts = counted && expr->call.intrinsic->owner == OWNER_COUNTED;
        query->compares = samples_with_comparison(expr);
        path.count = 0;
    }
}

static bool names_its_stage(const Query *query, const Row *row)
{
    if (row->is_active || row->list >= LIST_INPUTS)
        return true;
    return row->list != LIST_BLOCKS && row->list != LIST_BUFFERS &&
           !(query->flags & QUERY_ALL_BLOCK_VARIABLES);
}

static void write_row(Text *text, const Query *query, const Row *row, uint32_t stages)
{
    text_format(text, "%s: offset %d, type %x, size %d, index %d, binding %d, stages %u", row->name,
                (int)row->offset, row->type, (int)row->size, (int)row->index, (int)row->binding,
                names_its_stage(query, row) ? stages : 0);
    const Row *counter = row->global && row->global->counter
                             ? find_row(query, row->list, global_name(row->global->counter))
                             : NULL;
    if (counter)
        text_format(text, ", counter %d", (int)counter->index);
    if (row->member_count != NONE)
        text_format(text, ", numMembers %d", (int)row->member_count);
    if (row->array_stride)
        text_format(text, ", arrayStride %u", row->array_stride);
    if (row->top_stride)
        text_format(text, ", topLevelArrayStride %u", row->top_stride);
    text_add_char(text, '\n');
}

static void write_local_size(Text *text, const EntryPoint *point)
{
    const ExecutionMode *mode = entry_point_find_mode(point, SpvExecutionModeLocalSize);
    if (!mode || !mode->literals.count || mode->literals.items[0] <= 1)
        return;
    VEC_EACH (axis, mode->literals) {
        uint32_t size = mode->literals.items[axis];
        if (size > 1)
            text_format(text, "Local size %c: %u\n", "XYZ"[axis], size);
    }
    text_add_char(text, '\n');
}

static void list_uses(Query *query, const EntryPoint *point)
{
    const Tree *tree = query->interface->tree;
    VEC_EACH (i, tree->declarations) {
        const Function *function = tree->declarations.items[i].function;
        Variable *variable = tree->declarations.items[i].variable;
        if (variable && variable->kind == VARIABLE_STATIC)
            list_statements(query, &(Stmt){.kind = STMT_DECLARATION, .variable = variable});
        if (function && (query->compilation->options->keep_uncalled ||
                         interface_reaches(query->interface, function)))
            list_statements(query, function->body);
        if (function == point->source) {
            VEC_EACH (j, point->streams)
                list_statements(query, point->streams.items[j].store_vertex->body);
            list_statements(query, point->wrapper->body);
        }
    }
}

static void list_unused(Query *query)
{
    query->is_active = false;
    VEC_EACH (i, query->interface->globals) {
        const Global *global = query->interface->globals.items[i];
        const Type *contents = global_contents(query->interface->tree->types, global);
        bool is_std140 =
            global->layout == LAYOUT_STD140 || global->layout == LAYOUT_HLSL_OFFSETS_STD140;
        if (contents && is_std140 &&
            query->flags & (global->is_storage_buffer ? QUERY_UNUSED_STORAGE_BLOCKS
                                                      : QUERY_UNUSED_UNIFORM_BLOCKS))
            open_block(query, global, contents);
        else if (query->flags & QUERY_ALL_IO_VARIABLES &&
                 (global->storage == SpvStorageClassInput ||
                  global->storage == SpvStorageClassOutput))
            list_stage_variable(query, global);
    }
}

void reflection_write_glslang(Text *text, const Interface *interface, QueryFlags flags)
{
    static const char headings[LIST_COUNT][16] = {"Uniform",         "Uniform block",
                                                  "Buffer variable", "Buffer block",
                                                  "Pipeline input",  "Pipeline output"};
    /* The bits of glslang's EShLanguageMask. */
    static const uint8_t stage_bits[STAGE_LIBRARY] = {0,  0, 1, 2, 3, 4,  5, 12,
                                                      13, 6, 7, 8, 9, 10, 11};
    if (!interface->entry_points.count)
        return;
    const EntryPoint *point = interface->entry_points.items[0];
    Query query = {.interface = interface,
                   .compilation = interface->tree->compilation,
                   .arena = text->arena,
                   .flags = flags,
                   .stage = point->stage,
                   .is_active = true};
    list_uses(&query, point);
    list_unused(&query);
    for (List list = 0; list < LIST_COUNT; list++) {
        text_format(text, "%s reflection:\n", headings[list]);
        VEC_EACH (i, query.lists[list])
            write_row(text, &query, query.lists[list].items[i], 1U << stage_bits[point->stage]);
        text_add_char(text, '\n');
    }
    if (point->stage == STAGE_COMPUTE)
        write_local_size(text, point);
}
