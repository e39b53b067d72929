/* Checks the shaders of one pipeline against each other. Vulkan joins stages by location and shares
 * descriptors by binding, so HLSL that Direct3D would join by semantic can silently come apart. */
#include "link/semantic.h"
#include "reflect/reflect.h"

typedef struct {
    const hlslc_entry_point *entry;
    const char *path;
} Shader;

typedef struct {
    const hlslc_resource *resource;
    const char *path;
} Owner;

static bool same_semantic(Arena *arena, const char *left, const char *right)
{
    Semantic first = semantic_parse(left, 0), second = semantic_parse(right, 0);
    return first.index == second.index &&
           text_equals_any_case(left, first.name_length,
                                arena_copy(arena, right, second.name_length));
}

static const char *label(const hlslc_stage_variable *variable)
{
    return *variable->semantic ? variable->semantic : variable->name;
}

static bool fills(const hlslc_stage_variable *output, const hlslc_stage_variable *input)
{
    return !*output->builtin && output->component == input->component &&
           input->location - output->location < output->location_count;
}

static const hlslc_type *innermost(const hlslc_type *type)
{
    while (type->element)
        type = type->element;
    return type;
}

/* An output may have more components than are read, and a bool passes as a uint. */
static bool is_readable_as(const hlslc_type *output, const hlslc_type *input)
{
    output = innermost(output);
    input = innermost(input);
    return output->columns >= input->columns &&
           (output->scalar ? output->scalar : HLSLC_SCALAR_UINT32) ==
               (input->scalar ? input->scalar : HLSLC_SCALAR_UINT32);
}

static void check_input(Compilation *compilation, const Shader *from, const Shader *to,
                        const hlslc_stage_variable *input)
{
    const hlslc_stage_variable *placed = NULL, *named = NULL;
    for (size_t i = 0; i < from->entry->output_count; i++) {
        const hlslc_stage_variable *output = from->entry->outputs[i];
        if (fills(output, input))
            placed = output;
        /* The elements of a split array share its semantic. */
        if (!*output->builtin && *input->semantic && (!named || output == placed) &&
            same_semantic(compilation->arena, input->semantic, output->semantic))
            named = output;
    }
    const char *problem = NULL;
    Arena *arena = compilation->arena;
    if (named && !fills(named, input))
        problem = arena_format(arena, "writes that at location %u", named->location);
    else if (!placed)
        problem = "writes nothing there";
    else if (!named && *input->semantic && *placed->semantic && placed->location == input->location)
        problem = arena_format(arena, "writes '%s' there", placed->semantic);
    else if (!is_readable_as(placed->type, input->type))
        problem = arena_format(arena, "writes a %s there", placed->type->name);
    else if (placed->is_per_patch != input->is_per_patch ||
             placed->is_per_primitive != input->is_per_primitive)
        problem = placed->is_per_patch       ? "writes it once a patch"
                  : placed->is_per_primitive ? "writes it once a primitive"
                                             : "writes it for each vertex";
    if (problem)
        report_error(compilation, 0, "%s reads %s '%s' at location %u, but %s %s", to->path,
                     input->type->name, label(input), input->location, from->path, problem);
}

static void check_stages(Compilation *compilation, const hlslc_reflection *const *shaders,
                         const char *const *paths, size_t count)
{
    static const hlslc_stage order[] = {HLSLC_STAGE_MESH,     HLSLC_STAGE_VERTEX,
                                        HLSLC_STAGE_HULL,     HLSLC_STAGE_DOMAIN,
                                        HLSLC_STAGE_GEOMETRY, HLSLC_STAGE_PIXEL};
    Shader stages[HLSLC_STAGE_LIBRARY] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < shaders[i]->entry_point_count; j++) {
            const hlslc_entry_point *entry = shaders[i]->entry_points[j];
            if (stages[entry->stage].entry && entry->stage <= HLSLC_STAGE_MESH)
                report_error(compilation, 0, "%s and %s both have a %s shader",
                             stages[entry->stage].path, paths[i],
                             reflection_stage_name(entry->stage));
            stages[entry->stage] = (Shader){entry, paths[i]};
        }
    }
    const Shader *from = NULL;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const Shader *to = &stages[order[i]];
        if (!to->entry)
            continue;
        if (from && from->entry->stage == HLSLC_STAGE_MESH && order[i] != HLSLC_STAGE_PIXEL)
            report_error(compilation, 0,
                         "%s is a mesh shader, so the pipeline cannot have %s, a %s shader",
                         from->path, to->path, reflection_stage_name(order[i]));
        else if (from)
            for (size_t j = 0; j < to->entry->input_count; j++)
                if (to->entry->inputs[j]->is_used && !*to->entry->inputs[j]->builtin)
                    check_input(compilation, from, to, to->entry->inputs[j]);
        from = to;
    }
}

static bool same_layout(const hlslc_type *left, const hlslc_type *right);

/* The first member that the two structs both have but place differently, or null. A shader may
 * leave out the members that it does not need. */
static const hlslc_member *moved_member(const hlslc_type *left, const hlslc_type *right)
{
    for (size_t i = 0; i < left->member_count; i++) {
        const hlslc_member *member = left->members[i];
        for (size_t step = 0; step < right->member_count; step++) {
            const hlslc_member *other = right->members[(i + step) % right->member_count];
            if (strcmp(member->name, other->name) != 0)
                continue;
            if (member->offset != other->offset || !same_layout(member->type, other->type))
                return member;
            break;
        }
    }
    return NULL;
}

static bool same_layout(const hlslc_type *left, const hlslc_type *right)
{
    return left->kind == right->kind && left->scalar == right->scalar &&
           left->rows == right->rows && left->columns == right->columns &&
           left->stride == right->stride && left->is_row_major == right->is_row_major &&
           (!left->element || same_layout(left->element, right->element)) &&
           !moved_member(left, right);
}

static void check_layouts(Compilation *compilation, const char *name, const hlslc_type *left,
                          const char *left_path, const hlslc_type *right, const char *right_path)
{
    if (same_layout(left, right))
        return;
    const hlslc_member *member = moved_member(innermost(left), innermost(right));
    report_error(compilation, 0, "%s and %s lay out '%s%s%s' differently", left_path, right_path,
                 name, member ? "." : "", member ? member->name : "");
}

/* A combined image sampler serves as a sampler and as a sampled image. */
static bool can_share_descriptor(const hlslc_resource *left, const hlslc_resource *right)
{
    return left->descriptor_type == right->descriptor_type ||
           (left->descriptor_type <= HLSLC_DESCRIPTOR_SAMPLED_IMAGE &&
            right->descriptor_type <= HLSLC_DESCRIPTOR_SAMPLED_IMAGE);
}

static void check_owners(Compilation *compilation, const Owner *first, const Owner *second)
{
    const hlslc_resource *left = first->resource, *right = second->resource;
    bool are_namesakes = strcmp(left->name, right->name) == 0;
    if (!left->count && !right->count && left->descriptor_type != right->descriptor_type)
        return; /* A heap of mutable descriptors. */
    if (!can_share_descriptor(left, right))
        report_error(compilation, 0,
                     "set %u, binding %u is the %s '%s' in %s, but the %s '%s' in %s", left->set,
                     left->binding, reflection_descriptor_name(left->descriptor_type), left->name,
                     first->path, reflection_descriptor_name(right->descriptor_type), right->name,
                     second->path);
    else if (!left->count || !right->count || left->descriptor_type != right->descriptor_type)
        return;
    else if (!are_namesakes)
        report_warning(compilation, WARNING_BINDING_OVERLAP, 0,
                       "set %u, binding %u is '%s' in %s, but '%s' in %s", left->set, left->binding,
                       left->name, first->path, right->name, second->path);
    else if (left->contents && right->contents)
        check_layouts(compilation, left->name, left->contents, first->path, right->contents,
                      second->path);
}

static uint64_t slot_of(const hlslc_resource *resource)
{
    return (uint64_t)resource->set << 32 | resource->binding;
}

static void check_bindings(Compilation *compilation, const hlslc_reflection *const *shaders,
                           const char *const *paths, size_t count)
{
    Map owners = {0}; /* Of the shaders before this one, by slot. */
    for (size_t i = 0; i < count; i++) {
        VEC(Owner) used = {0};
        for (size_t j = 0; j < shaders[i]->resource_count; j++)
            if (shaders[i]->resources[j]->is_used)
                VEC_PUSH(compilation->arena, used, (Owner){shaders[i]->resources[j], paths[i]});
        VEC_EACH (j, used) {
            const Owner *owner;
            for (MapProbe probe = map_probe(&owners, slot_of(used.items[j].resource));
                 (owner = map_next(&probe));)
                check_owners(compilation, owner, &used.items[j]);
        }
        VEC_EACH (j, used)
            map_add(compilation->arena, &owners, slot_of(used.items[j].resource), &used.items[j]);
    }
}

static void check_push_constants(Compilation *compilation, const hlslc_reflection *const *shaders,
                                 const char *const *paths, size_t count)
{
    const hlslc_block *first = NULL;
    const char *first_path = NULL;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < shaders[i]->push_constant_count; j++) {
            const hlslc_block *block = shaders[i]->push_constants[j];
            if (block->is_used && first) {
                check_layouts(compilation, block->name, first->contents, first_path,
                              block->contents, paths[i]);
            } else if (block->is_used) {
                first = block;
                first_path = paths[i];
            }
        }
    }
}

void pipeline_check(Compilation *compilation, const hlslc_reflection *const *shaders,
                    const char *const *paths, size_t count)
{
    check_stages(compilation, shaders, paths, count);
    check_bindings(compilation, shaders, paths, count);
    check_push_constants(compilation, shaders, paths, count);
}
