/* Writes reflection as JSON, one value a line. A field that does not apply is left out. */
#include "base/json.h"
#include "reflect/reflect.h"

#include <math.h>

enum { INDENT = 2 };

typedef struct {
    Text *text;
    uint32_t depth;
    bool is_empty; /* The innermost object or list has nothing yet. */
} Json;

static void new_line(Json *json)
{
    text_add_char(json->text, '\n');
    text_add_spaces(json->text, json->depth * INDENT);
}

/* `key` is null in a list. */
static void start_value(Json *json, const char *key)
{
    if (!json->is_empty)
        text_add_char(json->text, ',');
    if (json->depth)
        new_line(json);
    if (key)
        text_format(json->text, "\"%s\": ", key);
    json->is_empty = false;
}

static void begin(Json *json, const char *key, char bracket)
{
    start_value(json, key);
    text_add_char(json->text, bracket);
    json->depth++;
    json->is_empty = true;
}

static void end(Json *json, char bracket)
{
    json->depth--;
    if (!json->is_empty)
        new_line(json);
    text_add_char(json->text, bracket);
    json->is_empty = false;
}

static void write_string(Json *json, const char *key, const char *value)
{
    start_value(json, key);
    json_add_string(json->text, value);
}

static void write_number(Json *json, const char *key, uint64_t value)
{
    start_value(json, key);
    text_add_unsigned(json->text, value);
}

static void write_bool(Json *json, const char *key, bool value)
{
    start_value(json, key);
    text_add(json->text, value ? "true" : "false");
}

static void write_type(Json *json, const char *key, const hlslc_type *type);

static void write_members(Json *json, const hlslc_type *type)
{
    begin(json, "members", '[');
    for (size_t i = 0; i < type->member_count; i++) {
        begin(json, NULL, '{');
        write_string(json, "name", type->members[i]->name);
        write_number(json, "offset", type->members[i]->offset);
        write_type(json, "type", type->members[i]->type);
        end(json, '}');
    }
    end(json, ']');
}

static void write_type(Json *json, const char *key, const hlslc_type *type)
{
    static const char kinds[][8] = {"scalar", "vector", "matrix", "array", "struct", "other"};
    static const char scalars[][8] = {"bool",  "int16",  "uint16",  "int32",   "uint32",
                                      "int64", "uint64", "float16", "float32", "float64"};
    begin(json, key, '{');
    write_string(json, "name", type->name);
    write_string(json, "kind", kinds[type->kind]);
    if (type->kind <= HLSLC_TYPE_MATRIX)
        write_string(json, "scalar", scalars[type->scalar]);
    if (type->kind == HLSLC_TYPE_MATRIX)
        write_number(json, "rows", type->rows);
    if (type->kind == HLSLC_TYPE_VECTOR || type->kind == HLSLC_TYPE_MATRIX)
        write_number(json, "columns", type->columns);
    if (type->size)
        write_number(json, "size", type->size);
    if (type->stride)
        write_number(json, "stride", type->stride);
    if (type->kind == HLSLC_TYPE_MATRIX && type->size)
        write_bool(json, "row_major", type->is_row_major);
    if (type->kind == HLSLC_TYPE_ARRAY) {
        write_number(json, "length", type->length);
        write_type(json, "element", type->element);
    } else if (type->kind == HLSLC_TYPE_STRUCT) {
        write_members(json, type);
    }
    end(json, '}');
}

static void write_variable(Json *json, const hlslc_stage_variable *variable)
{
    begin(json, NULL, '{');
    write_string(json, "name", variable->name);
    write_string(json, "semantic", variable->semantic);
    if (*variable->builtin) {
        write_string(json, "builtin", variable->builtin);
    } else {
        write_number(json, "location", variable->location);
        write_number(json, "location_count", variable->location_count);
    }
    if (variable->component)
        write_number(json, "component", variable->component);
    if (variable->index)
        write_number(json, "index", variable->index);
    if (variable->vertex_count)
        write_number(json, "vertex_count", variable->vertex_count);
    if (variable->is_per_patch)
        write_bool(json, "per_patch", true);
    if (variable->is_per_primitive)
        write_bool(json, "per_primitive", true);
    if (variable->is_flat)
        write_bool(json, "flat", true);
    write_bool(json, "used", variable->is_used);
    write_type(json, "type", variable->type);
    end(json, '}');
}

static void write_variables(Json *json, const char *key,
                            const hlslc_stage_variable *const *variables, size_t count)
{
    begin(json, key, '[');
    for (size_t i = 0; i < count; i++)
        write_variable(json, variables[i]);
    end(json, ']');
}

static void write_entry_point(Json *json, const hlslc_entry_point *entry)
{
    const uint32_t *size = entry->workgroup_size;
    begin(json, NULL, '{');
    write_string(json, "name", entry->name);
    write_string(json, "stage", reflection_stage_name(entry->stage));
    if (size[0]) {
        start_value(json, "workgroup_size");
        text_format(json->text, "[%u, %u, %u]", size[0], size[1], size[2]);
    }
    write_variables(json, "inputs", entry->inputs, entry->input_count);
    write_variables(json, "outputs", entry->outputs, entry->output_count);
    end(json, '}');
}

static void write_resource(Json *json, const hlslc_resource *resource)
{
    begin(json, NULL, '{');
    write_string(json, "name", resource->name);
    write_string(json, "type", resource->type_name);
    if (resource->register_letter)
        write_string(json, "register",
                     arena_format(json->text->arena, "%c%u", resource->register_letter,
                                  resource->register_number));
    write_number(json, "space", resource->register_space);
    write_number(json, "set", resource->set);
    write_number(json, "binding", resource->binding);
    write_string(json, "descriptor_type", reflection_descriptor_name(resource->descriptor_type));
    write_number(json, "count", resource->count);
    write_bool(json, "used", resource->is_used);
    write_bool(json, "writable", resource->is_writable);
    if (resource->descriptor_type == HLSLC_DESCRIPTOR_INPUT_ATTACHMENT)
        write_number(json, "input_attachment_index", resource->input_attachment_index);
    if (resource->counter)
        write_string(json, "counter", resource->counter->name);
    if (resource->contents)
        write_type(json, "contents", resource->contents);
    end(json, '}');
}

static void write_blocks(Json *json, const char *key, const hlslc_block *const *blocks,
                         size_t count)
{
    begin(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        begin(json, NULL, '{');
        write_string(json, "name", blocks[i]->name);
        write_bool(json, "used", blocks[i]->is_used);
        write_type(json, "contents", blocks[i]->contents);
        end(json, '}');
    }
    end(json, ']');
}

/* JSON has no infinity or NaN, which become null. */
static void write_default(Json *json, const hlslc_spec_constant *constant)
{
    ScalarKind kind = (ScalarKind)constant->type->scalar;
    const ScalarInfo *info = &scalar_info[kind];
    Scalar value = scalar_from_bits(constant->default_bits, kind);
    start_value(json, "default");
    if (kind == SCALAR_BOOL) {
        text_add(json->text, value.u ? "true" : "false");
    } else if (!info->is_float) {
        bool is_negative = info->is_signed && value.i < 0;
        text_add(json->text, is_negative ? "-" : "");
        text_add_unsigned(json->text, is_negative ? 0 - value.u : value.u);
    } else if (isfinite(value.f)) {
        text_add_float(json->text, 'g', kind == SCALAR_DOUBLE ? 17 : 9, value.f);
    } else {
        text_add(json->text, "null");
    }
}

static void write_spec_constant(Json *json, const hlslc_spec_constant *constant)
{
    begin(json, NULL, '{');
    write_string(json, "name", constant->name);
    write_number(json, "id", constant->id);
    write_default(json, constant);
    write_bool(json, "used", constant->is_used);
    write_type(json, "type", constant->type);
    end(json, '}');
}

void reflection_write_json(Text *text, const hlslc_reflection *reflection)
{
    Json json = {.text = text, .is_empty = true};
    begin(&json, NULL, '{');
    begin(&json, "entry_points", '[');
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        write_entry_point(&json, reflection->entry_points[i]);
    end(&json, ']');
    begin(&json, "resources", '[');
    for (size_t i = 0; i < reflection->resource_count; i++)
        write_resource(&json, reflection->resources[i]);
    end(&json, ']');
    write_blocks(&json, "push_constants", reflection->push_constants,
                 reflection->push_constant_count);
    write_blocks(&json, "shader_records", reflection->shader_records,
                 reflection->shader_record_count);
    begin(&json, "spec_constants", '[');
    for (size_t i = 0; i < reflection->spec_constant_count; i++)
        write_spec_constant(&json, reflection->spec_constants[i]);
    end(&json, ']');
    end(&json, '}');
    text_add_char(text, '\n');
}
