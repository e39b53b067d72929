/* Turns the link step's interface into the public structs. Whether something is used comes from the
 * optimised code. */
#include "reflect/reflect.h"

#include "link/layout.h"
#include "spirv/grammar.h"

enum { MAX_REFLECTED_MEMBERS = 1 << 20 };

_Static_assert((int)HLSLC_SCALAR_FLOAT64 == SCALAR_DOUBLE, "the scalars are in the same order");
_Static_assert((int)HLSLC_STAGE_LIBRARY == STAGE_LIBRARY, "the stages are in the same order");

typedef struct {
    hlslc_type type;
    uint64_t member_total; /* When every struct inside it is written out. */
} ReflectedType;

typedef struct {
    Arena *arena;
    const Interface *interface;
    Map used;      /* Globals. */
    Map types;     /* ReflectedTypes, by type, layout and majorness. */
    Map resources; /* By their Globals. */
} Reflector;

const char *reflection_stage_name(hlslc_stage stage)
{
    return stage_name((Stage)stage);
}

const char *reflection_descriptor_name(hlslc_descriptor_type type)
{
    static const char names[][24] = {
        "sampler",        "combined_image_sampler", "sampled_image",
        "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
        "uniform_buffer", "storage_buffer",
    };
    if (type < COUNT_OF(names))
        return names[type];
    return type == HLSLC_DESCRIPTOR_INPUT_ATTACHMENT ? "input_attachment"
                                                     : "acceleration_structure";
}

/* A name may belong to a precompiled header, which the result outlives. */
static const char *own_name(const Reflector *reflector, const char *name)
{
    return name ? arena_copy_string(reflector->arena, name) : "";
}

static uint32_t number_in(const Global *global, SpvDecoration kind)
{
    int64_t value = decoration_value(&global->decorations, kind);
    return value == UNSPECIFIED ? 0 : (uint32_t)value;
}

static bool has(const Global *global, SpvDecoration kind)
{
    return decoration_find(&global->decorations, kind) != NULL;
}

static bool is_used(const Reflector *reflector, const Global *global)
{
    return map_get(&reflector->used, pointer_key(global)) != NULL;
}

static void mark_used(Reflector *reflector, Global *global)
{
    if (global)
        map_put(reflector->arena, &reflector->used, pointer_key(global), global);
}

static void find_uses(Reflector *reflector, const Inst *inst)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *operand = inst->operands[i];
        if (operand->op >= IR_SPEC_CONSTANT && operand->op <= IR_RESOURCE)
            mark_used(reflector, operand->global);
    }
    if (inst->op != IR_BUFFER_COUNTER)
        return;
    const Inst *buffer = inst->operands[0];
    while (buffer->op == IR_INDEX || buffer->op == IR_NON_UNIFORM)
        buffer = buffer->operands[0];
    if (buffer->op == IR_RESOURCE)
        mark_used(reflector, buffer->global->counter);
}

static const ReflectedType *reflect_type(Reflector *reflector, const Type *type, Layout layout,
                                         Majorness majorness);

static void reflect_members(Reflector *reflector, ReflectedType *result, const Record *record,
                            const uint32_t *offsets, Layout layout)
{
    VEC(const hlslc_member *) members = {0};
    VEC_EACH (i, record->fields) {
        const Variable *field = record->fields.items[i];
        if (!type_takes_memory(field->type))
            continue;
        const ReflectedType *type = reflect_type(reflector, field->type, layout, field->majorness);
        hlslc_member *member = ARENA_NEW(reflector->arena, hlslc_member);
        *member =
            (hlslc_member){own_name(reflector, field->name), offsets ? offsets[i] : 0, &type->type};
        VEC_PUSH(reflector->arena, members, member);
        result->member_total += type->member_total + 1;
    }
    if (result->member_total > MAX_REFLECTED_MEMBERS)
        report_fatal(reflector->interface->tree->compilation, record->loc,
                     "the struct has more members than the limit of %d for reflection",
                     MAX_REFLECTED_MEMBERS);
    result->type.members = members.items;
    result->type.member_count = members.count;
}

static hlslc_type_kind kind_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_ENUM:
        return HLSLC_TYPE_SCALAR;
    case TYPE_VECTOR:
        return HLSLC_TYPE_VECTOR;
    case TYPE_MATRIX:
        return HLSLC_TYPE_MATRIX;
    case TYPE_ARRAY:
        return HLSLC_TYPE_ARRAY;
    case TYPE_STRUCT:
        return HLSLC_TYPE_STRUCT;
    default:
        return HLSLC_TYPE_OTHER;
    }
}

static const ReflectedType *reflect_type(Reflector *reflector, const Type *type, Layout layout,
                                         Majorness majorness)
{
    uint64_t key = ((uint64_t)type->id * LAYOUT_COUNT + layout) * 2 + majorness;
    ReflectedType *result = map_get(&reflector->types, key);
    if (result)
        return result;
    result = ARENA_NEW(reflector->arena, ReflectedType);
    map_put(reflector->arena, &reflector->types, key, result);

    TypeLayout measures =
        layout ? layout_of(reflector->interface->tree, type, layout, majorness) : (TypeLayout){0};
    hlslc_type *out = &result->type;
    *out = (hlslc_type){.name = type_name(reflector->arena, type),
                        .kind = kind_of(type),
                        .size = measures.size,
                        .stride = measures.array_stride};
    if (type_has_scalars(type)) {
        out->scalar = (hlslc_scalar)scalar_info[type->scalar].stored_as;
        out->rows = type->rows;
        out->columns = type->columns;
        out->is_row_major = type->kind == TYPE_MATRIX && matrix_is_stored_by_rows(type, majorness);
    } else if (type->kind == TYPE_ARRAY) {
        const ReflectedType *element = reflect_type(reflector, type->element, layout, majorness);
        out->length = type->length;
        out->element = &element->type;
        result->member_total = element->member_total;
    } else if (type->kind == TYPE_STRUCT) {
        reflect_members(reflector, result, type->record, measures.offsets, layout);
    }
    return result;
}

static const hlslc_type *reflect_contents(Reflector *reflector, const Global *global)
{
    const Type *contents = global_contents(reflector->interface->tree->types, global);
    return contents ? &reflect_type(reflector, contents, global->layout, global->majorness)->type
                    : NULL;
}

static const char *resource_type_name(const Reflector *reflector, const Global *global)
{
    if (!global->is_block)
        return type_name(reflector->arena, type_without_arrays(global->type));
    if (!global->is_read_only)
        return "counter";
    return global->is_storage_buffer ? "tbuffer" : "cbuffer";
}

/* A counter is asked for both by its buffer and by the list. */
static const hlslc_resource *reflect_resource(Reflector *reflector, const Global *global)
{
    hlslc_resource *resource = map_get(&reflector->resources, pointer_key(global));
    if (resource)
        return resource;
    resource = ARENA_NEW(reflector->arena, hlslc_resource);
    map_put(reflector->arena, &reflector->resources, pointer_key(global), resource);
    bool has_register = global->register_number != UNSPECIFIED;
    DescriptorType type = global_descriptor_type(global);
    *resource = (hlslc_resource){
        .name = own_name(reflector, global_name(global)),
        .type_name = resource_type_name(reflector, global),
        .register_letter = (char)(has_register ? global->register_letter : 0),
        .register_number = has_register ? (uint32_t)global->register_number : 0,
        .register_space =
            global->register_space == UNSPECIFIED ? 0 : (uint32_t)global->register_space,
        .set = number_in(global, SpvDecorationDescriptorSet),
        .binding = number_in(global, SpvDecorationBinding),
        .descriptor_type = (hlslc_descriptor_type)type,
        .count = global_descriptor_count(global),
        /* The texture of a combined pair carries the descriptor. */
        .is_used =
            is_used(reflector, global) && !(global->is_combined && type == DESCRIPTOR_SAMPLER),
        .is_writable = global_natural_register(global) == 'u',
        .input_attachment_index = number_in(global, SpvDecorationInputAttachmentIndex),
        .contents = reflect_contents(reflector, global),
        .counter = global->counter ? reflect_resource(reflector, global->counter) : NULL,
    };
    return resource;
}

static const hlslc_block *reflect_block(Reflector *reflector, const Global *global)
{
    hlslc_block *block = ARENA_NEW(reflector->arena, hlslc_block);
    *block = (hlslc_block){own_name(reflector, global_name(global)),
                           reflect_contents(reflector, global), is_used(reflector, global)};
    return block;
}

static const hlslc_spec_constant *reflect_spec_constant(Reflector *reflector, const Global *global)
{
    hlslc_spec_constant *constant = ARENA_NEW(reflector->arena, hlslc_spec_constant);
    *constant = (hlslc_spec_constant){
        .name = own_name(reflector, global_name(global)),
        .id = number_in(global, SpvDecorationSpecId),
        .type = &reflect_type(reflector, global->type, LAYOUT_SCALAR, MAJOR_COLUMN)->type,
        .default_bits =
            scalar_to_bits(global->source->initializer->scalars[0], global->type->scalar),
        .is_used = is_used(reflector, global),
    };
    return constant;
}

static const hlslc_stage_variable *reflect_variable(Reflector *reflector, const Global *global)
{
    bool is_builtin = has(global, SpvDecorationBuiltIn);
    const Type *type = global->vertex_count ? global->type->element : global->type;
    hlslc_stage_variable *variable = ARENA_NEW(reflector->arena, hlslc_stage_variable);
    *variable = (hlslc_stage_variable){
        .name = own_name(reflector, global->name),
        .semantic = own_name(reflector, global->semantic),
        .builtin = is_builtin ? spirv_enumerant_name(KIND_BUILT_IN,
                                                     number_in(global, SpvDecorationBuiltIn))
                              : "",
        .location = number_in(global, SpvDecorationLocation),
        .location_count = is_builtin ? 0 : global_location_count(global),
        .component = number_in(global, SpvDecorationComponent),
        .index = number_in(global, SpvDecorationIndex),
        .type = &reflect_type(reflector, type, LAYOUT_NONE, MAJOR_COLUMN)->type,
        .vertex_count = global->vertex_count,
        .is_per_patch = has(global, SpvDecorationPatch),
        .is_per_primitive = has(global, SpvDecorationPerPrimitiveEXT),
        .is_flat = has(global, SpvDecorationFlat),
        .is_used = is_used(reflector, global),
    };
    return variable;
}

/* Of integer arithmetic on constants and specialisation constants; else 0. */
static Scalar default_of(Reflector *reflector, const Expr *expr)
{
    Compilation *compilation = reflector->interface->tree->compilation;
    Scalar value = {0};
    nesting_enter(compilation, expr->loc);
    if (expr->kind == EXPR_CONSTANT) {
        value = expr->scalars[0];
    } else if (expr->kind == EXPR_VARIABLE && expr->variable->initializer) {
        mark_used(reflector, variable_global(expr->variable));
        value = default_of(reflector, expr->variable->initializer);
    } else if (expr->kind == EXPR_CONVERT) {
        value = scalar_convert(default_of(reflector, expr->operand), expr->operand->type->scalar,
                               expr->type->scalar);
    } else if (expr->kind == EXPR_BINARY) {
        Scalar left = default_of(reflector, expr->left), right = default_of(reflector, expr->right);
        scalar_evaluate(expr->op, expr->left->type->scalar, left, right, &value);
    }
    nesting_leave(compilation);
    return value;
}

static void reflect_workgroup(Reflector *reflector, const EntryPoint *point, uint32_t size[3])
{
    VEC_EACH (i, point->modes) {
        const ExecutionMode *mode = &point->modes.items[i];
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (mode->mode == SpvExecutionModeLocalSize && axis < mode->literals.count)
                size[axis] = mode->literals.items[axis];
            else if (mode->mode == SpvExecutionModeLocalSizeId && axis < mode->ids.count)
                size[axis] = (uint32_t)default_of(reflector, mode->ids.items[axis]).u;
        }
    }
}

static const hlslc_entry_point *reflect_entry_point(Reflector *reflector, const EntryPoint *point)
{
    VEC(const hlslc_stage_variable *) inputs = {0}, outputs = {0};
    VEC_EACH (i, point->stage_variables) {
        const Global *global = point->stage_variables.items[i];
        if (global->storage == SpvStorageClassInput)
            VEC_PUSH(reflector->arena, inputs, reflect_variable(reflector, global));
        else if (global->storage == SpvStorageClassOutput)
            VEC_PUSH(reflector->arena, outputs, reflect_variable(reflector, global));
    }
    hlslc_entry_point *entry = ARENA_NEW(reflector->arena, hlslc_entry_point);
    *entry = (hlslc_entry_point){.name = own_name(reflector, point->name),
                                 .stage = (hlslc_stage)point->stage,
                                 .inputs = inputs.items,
                                 .outputs = outputs.items,
                                 .input_count = inputs.count,
                                 .output_count = outputs.count};
    reflect_workgroup(reflector, point, entry->workgroup_size);
    return entry;
}

static void reflect_globals(Reflector *reflector, hlslc_reflection *reflection)
{
    Arena *arena = reflector->arena;
    VEC(const hlslc_resource *) resources = {0};
    VEC(const hlslc_block *) push_constants = {0}, records = {0};
    VEC(const hlslc_spec_constant *) constants = {0};
    VEC_EACH (i, reflector->interface->globals) {
        const Global *global = reflector->interface->globals.items[i];
        if (global->is_spec_constant)
            VEC_PUSH(arena, constants, reflect_spec_constant(reflector, global));
        else if (global->is_block && global->storage == SpvStorageClassPushConstant)
            VEC_PUSH(arena, push_constants, reflect_block(reflector, global));
        else if (global->is_block && global->storage == SpvStorageClassShaderRecordBufferKHR)
            VEC_PUSH(arena, records, reflect_block(reflector, global));
        else if (global->is_descriptor)
            VEC_PUSH(arena, resources, reflect_resource(reflector, global));
    }
    reflection->resources = resources.items;
    reflection->resource_count = resources.count;
    reflection->push_constants = push_constants.items;
    reflection->push_constant_count = push_constants.count;
    reflection->shader_records = records.items;
    reflection->shader_record_count = records.count;
    reflection->spec_constants = constants.items;
    reflection->spec_constant_count = constants.count;
}

const hlslc_reflection *reflect(const IrModule *module)
{
    Reflector reflector = {.arena = module->arena, .interface = module->interface};
    VEC_EACH (i, module->functions)
        VEC_EACH (j, module->functions.items[i]->body)
            find_uses(&reflector, module->functions.items[i]->body.items[j]);

    VEC(const hlslc_entry_point *) entry_points = {0};
    VEC_EACH (i, module->interface->entry_points)
        VEC_PUSH(module->arena, entry_points,
                 reflect_entry_point(&reflector, module->interface->entry_points.items[i]));
    hlslc_reflection *reflection = ARENA_NEW(module->arena, hlslc_reflection);
    reflection->entry_points = entry_points.items;
    reflection->entry_point_count = entry_points.count;
    reflect_globals(&reflector, reflection);
    return reflection;
}
