/* The constants and types that HLSL declares for its intrinsics. They are looked up only for names
 * that the source has not declared. */
#include "sema/intrinsic.h"

#include <string.h>

typedef struct {
    char name[44];
    uint32_t value;
} PredefinedConstant;

static const PredefinedConstant constants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},
    {"UAV_MEMORY", BARRIER_DEVICE_MEMORY},
    {"GROUP_SHARED_MEMORY", BARRIER_GROUP_MEMORY},
    {"NODE_INPUT_MEMORY", 0x4},
    {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xF},
    {"GROUP_SYNC", BARRIER_GROUP_SYNC},
    {"GROUP_SCOPE", BARRIER_GROUP_SCOPE},
    {"DEVICE_SCOPE", BARRIER_DEVICE_SCOPE},
    {"vk::CrossDeviceScope", SpvScopeCrossDevice},
    {"vk::DeviceScope", SpvScopeDevice},
    {"vk::WorkgroupScope", SpvScopeWorkgroup},
    {"vk::SubgroupScope", SpvScopeSubgroup},
    {"vk::InvocationScope", SpvScopeInvocation},
    {"vk::QueueFamilyScope", SpvScopeQueueFamily},
};

/* Names for uint. */
static const char flag_types[][24] = {"RAY_FLAG",         "RAYQUERY_FLAG",
                                      "COMMITTED_STATUS", "CANDIDATE_TYPE",
                                      "MEMORY_TYPE_FLAG", "BARRIER_SEMANTIC_FLAG"};

/* Their fields are all floats. */
typedef struct {
    char name[40];
    struct {
        char name[15];
        uint8_t size;
    } fields[4];
} PredefinedStruct;

static const PredefinedStruct structs[] = {
    {"RayDesc", {{"Origin", 3}, {"TMin", 1}, {"Direction", 3}, {"TMax", 1}}},
    {"BuiltInTriangleIntersectionAttributes", {{"barycentrics", 2}}},
};

static bool is_named(const Name *name, const char *text)
{
    return name->text[0] == text[0] && strcmp(name->text, text) == 0;
}

static Expr *descriptor_heap(Sema *sema, SourceLoc loc, ObjectKind kind)
{
    if (sema->compilation->options->shader_model < 66)
        return sema_error(sema, loc, "'%s' needs shader model 6.6", object_info[kind].name);
    Variable *heap = ARENA_NEW(sema->arena, Variable);
    heap->name = object_info[kind].name;
    heap->type = type_intern(sema->types, (Type){.kind = TYPE_OBJECT, .object = (uint8_t)kind});
    heap->loc = loc;
    heap->kind = VARIABLE_UNIFORM;
    return expr_variable(sema->arena, loc, heap);
}

Expr *sema_builtin_value(Sema *sema, SourceLoc loc, Name *name)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (is_named(name, constants[i].name))
            return sema_integer(sema, loc, SCALAR_UINT, constants[i].value);
    for (ObjectKind kind = OBJECT_RESOURCE_HEAP; kind <= OBJECT_SAMPLER_HEAP; kind++)
        if (is_named(name, object_info[kind].name))
            return descriptor_heap(sema, loc, kind);
    return NULL;
}

static const Type *declare_struct(Sema *sema, const PredefinedStruct *row)
{
    Record *record = ARENA_NEW(sema->arena, Record);
    record->name = row->name;
    const Type *type = type_new_struct(sema->types, record);
    for (uint32_t i = 0; i < COUNT_OF(row->fields) && row->fields[i].size; i++) {
        Variable *field = ARENA_NEW(sema->arena, Variable);
        field->name = names_intern_string(&sema->compilation->names, row->fields[i].name)->text;
        field->type = type_scalar_or_vector(sema->types, SCALAR_FLOAT, row->fields[i].size);
        field->kind = VARIABLE_FIELD;
        field->field = i;
        VEC_PUSH(sema->arena, record->fields, field);
    }
    type_complete_struct(type);
    return type;
}

const Type *sema_builtin_type(Sema *sema, Name *name)
{
    for (size_t i = 0; i < COUNT_OF(flag_types); i++)
        if (is_named(name, flag_types[i]))
            return type_scalar(sema->types, SCALAR_UINT);
    for (size_t i = 0; i < COUNT_OF(structs); i++) {
        if (!is_named(name, structs[i].name))
            continue;
        if (!sema->predefined_structs[i])
            sema->predefined_structs[i] = declare_struct(sema, &structs[i]);
        return sema->predefined_structs[i];
    }
    return NULL;
}
