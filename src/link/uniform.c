/* Decides what each global variable is to the host: a loose uniform, a block, push constants, a
 * specialisation constant, a resource, or a variable that inline SPIR-V describes. */
#include "link/layout.h"
#include "link/linker.h"

static void name_block(Linker *linker, Global *global)
{
    if (linker->rules->abbreviates_keyword_names && strcmp(global->name, "ConstantBuffer") == 0)
        global->name = "C";
    global->block_name = ARENA_JOIN(linker->arena, linker->rules->block_type_prefix, global->name);
    if (linker->rules->hides_block_names)
        global->name = "";
}

/* An unused block is not worth keeping if it needs a feature of the device, or if it holds a matrix
 * that SPIR-V lacks, which glslang declares in no valid way. */
static void check_block(Linker *linker, Global *global)
{
    layout_check(linker->tree, global->type, global->layout, MAJOR_COLUMN, global->loc);
    if (!linker->rules->keeps_unused || !global->is_preserved)
        return;
    global->is_preserved =
        !layout_of(linker->tree, global->type, global->layout, MAJOR_COLUMN).fills_padding;
    VEC_EACH (i, global->type->record->fields) {
        const Type *type = type_without_arrays(global->type->record->fields.items[i]->type);
        if (type->kind == TYPE_MATRIX && type->value->kind != TYPE_MATRIX)
            global->is_preserved = false;
    }
}

static Variable *start_loose_block(Linker *linker, SourceLoc loc)
{
    const char *name = linker->rules->loose_block_name;
    Variable *block =
        variable_make(linker, VARIABLE_CBUFFER, name, struct_new(linker, name, loc), loc);
    Global *global = global_for(linker, block, SpvStorageClassUniform);
    describe_buffer(linker, global, false, false);
    describe_user_type(linker, global, "cbuffer");
    name_block(linker, global);
    linker->loose_resource = resource_add(linker, global, NULL);
    return block;
}

void declare_loose_uniform(Linker *linker, Variable *variable)
{
    Interface *interface = linker->interface;
    if (!interface->loose_block)
        interface->loose_block = start_loose_block(linker, variable->loc);
    variable->block = interface->loose_block;
    struct_add_field(linker, variable->block->type, variable);

    const Attribute *binding = attribute_find(variable->attributes, ATTRIBUTE_BINDING);
    if (binding && linker->rules->is_strict)
        report_error(linker->compilation, binding->loc,
                     "'%s' is a member of %s, so it cannot have a binding of its own",
                     variable->name, variable->block->name);
    binding = attribute_find(variable->attributes, ATTRIBUTE_GLOBAL_CBUFFER_BINDING);
    if (binding) {
        Global *global = linker->loose_resource->global;
        global->declared_binding = attribute_integer(binding, 0);
        global->declared_set = binding->arguments.count > 1 ? attribute_integer(binding, 1) : 0;
    }
}

void finish_loose_block(Linker *linker)
{
    const Variable *block = linker->interface->loose_block;
    if (!block)
        return;
    type_complete_struct(block->type);
    check_block(linker, block->linkage->global);
}

/* Push constants and shader records have no descriptor. Gives 0 for any other block. */
static SpvStorageClass unbound_storage(const Variable *variable)
{
    for (const Attribute *attribute = variable->attributes; attribute;
         attribute = attribute->next) {
        if (attribute->kind == ATTRIBUTE_PUSH_CONSTANT)
            return SpvStorageClassPushConstant;
        if (attribute->kind == ATTRIBUTE_SHADER_RECORD_EXT ||
            attribute->kind == ATTRIBUTE_SHADER_RECORD_NV)
            return SpvStorageClassShaderRecordBufferKHR;
    }
    return 0;
}

/* glslang's layout(std140) and its like. */
static Layout packing_of(const Variable *block, Layout otherwise)
{
    const Attribute *packing = attribute_find(block->attributes, ATTRIBUTE_LAYOUT_PACKING);
    const char *name = packing ? attribute_string(packing, 0) : "";
    if (strcmp(name, "std140") == 0)
        return LAYOUT_STD140;
    if (strcmp(name, "std430") == 0)
        return LAYOUT_STD430;
    return strcmp(name, "scalar") == 0 ? LAYOUT_SCALAR : otherwise;
}

void check_unbound_blocks(Linker *linker)
{
    Stage stage = linker->options->stage;
    const Global *first = NULL;
    VEC_EACH (i, linker->interface->globals) {
        const Global *global = linker->interface->globals.items[i];
        if (global->storage == SpvStorageClassShaderRecordBufferKHR && global->is_reached &&
            stage < STAGE_RAY_GENERATION)
            report_error(linker->compilation, global->loc,
                         "only a ray tracing shader has a shader record");
        if (global->storage != SpvStorageClassPushConstant ||
            !(global->is_reached || linker->rules->is_strict))
            continue;
        if (first) {
            report_error(linker->compilation, global->loc,
                         "a shader can have only one block of push constants");
            report_note(linker->compilation, first->loc, "the first is here");
        }
        first = first ? first : global;
    }
}

static void declare_unbound_block(Linker *linker, Variable *variable, SpvStorageClass storage)
{
    bool is_push = storage == SpvStorageClassPushConstant;
    bool is_object =
        variable->type->kind == TYPE_OBJECT && variable->type->object == OBJECT_CONSTANT_BUFFER;
    const Type *contents = is_object ? variable->type->element : variable->type;
    const char *what = is_push ? "push constants" : "a shader record";
    if (contents->kind != TYPE_STRUCT || variable->kind == VARIABLE_TBUFFER ||
        (contents->flags & TYPE_HOLDS_RESOURCE && variable->kind != VARIABLE_CBUFFER) ||
        (!is_push && !is_object && variable->kind != VARIABLE_CBUFFER)) {
        report_error(linker->compilation, variable->loc,
                     "only %sa cbuffer or a ConstantBuffer can be %s",
                     is_push ? "a struct of data, " : "", what);
        return;
    }
    if (attribute_find(variable->attributes, ATTRIBUTE_BINDING) && linker->rules->is_strict)
        report_error(linker->compilation, variable->loc, "%s cannot have a binding", what);

    Global *global = global_for(linker, variable, storage);
    global->type = contents;
    global->is_block = true;
    global->is_read_only = true;
    global->layout = packing_of(variable, is_push && linker->rules->push_constants_unpacked
                                              ? LAYOUT_STD430
                                              : layout_for_storage(linker->compilation));
    name_block(linker, global);
    if (variable->kind != VARIABLE_CBUFFER)
        global->name = variable->name;
    check_block(linker, global);
}

/* Returns whether the block has any data left. */
static bool declare_members(Linker *linker, const Variable *block)
{
    bool has_data = false;
    VEC_EACH (i, block->type->record->fields) {
        Variable *member = block->type->record->fields.items[i];
        has_data |= type_takes_memory(member->type);
        if (member->type->flags & TYPE_HOLDS_RESOURCE)
            declare_resources(linker, member, arena_copy(linker->arena, member, sizeof *member));
    }
    return has_data;
}

static void declare_block(Linker *linker, Variable *block)
{
    bool has_data = declare_members(linker, block);
    SpvStorageClass storage = unbound_storage(block);
    if (storage) {
        declare_unbound_block(linker, block, storage);
    } else if (has_data) {
        bool is_storage = block->kind == VARIABLE_TBUFFER;
        Global *global = global_for(linker, block, SpvStorageClassUniform);
        describe_buffer(linker, global, is_storage, false);
        describe_user_type(linker, global, is_storage ? "tbuffer" : "cbuffer");
        global->layout = packing_of(block, global->layout);
        name_block(linker, global);
        check_block(linker, global);
        resource_add(linker, global, block->attributes);
    }
}

static void declare_spec_constant(Linker *linker, Variable *variable, const Attribute *id)
{
    const char *problem = NULL;
    if (variable->qualifiers & QUALIFIER_STATIC && linker->rules->is_strict)
        problem = "cannot be static";
    else if (variable->type->kind != TYPE_SCALAR && variable->type->kind != TYPE_ENUM)
        problem = "must be a scalar";
    else if (linker->rules->is_strict && scalar_info[variable->type->scalar].bits != 32)
        problem = "must be a bool, an int, a uint or a float";
    else if (!variable->initializer)
        problem = "needs a default value";
    else if (!(variable->initializer = sema_evaluate(&linker->sema, variable->initializer)))
        problem = "needs a constant as its default value";
    if (problem) {
        report_error(linker->compilation, variable->loc, "specialisation constant '%s' %s",
                     variable->name, problem);
        return;
    }
    Global *global = global_for(linker, variable, SpvStorageClassPrivate);
    global->is_spec_constant = true;
    global_decorate(linker, global, SpvDecorationSpecId, (uint32_t)attribute_integer(id, 0));
}

static void declare_inline_builtin(Linker *linker, Variable *variable, const Attribute *input,
                                   const Attribute *output)
{
    SpvBuiltIn builtin = (SpvBuiltIn)attribute_integer(input ? input : output, 0);
    const char *problem = NULL;
    if (input && output)
        problem = "cannot be both an input and an output";
    else if (variable->kind != VARIABLE_STATIC)
        problem = "must be static";
    else if (input && !(variable->qualifiers & QUALIFIER_CONST))
        problem = "must be const, since it is an input";
    else if (*global_shared(linker, input ? SpvStorageClassOutput : SpvStorageClassInput, builtin,
                            variable->type->value))
        problem = input ? "is already declared as an output" : "is already declared as an input";
    if (problem) {
        report_error(linker->compilation, variable->loc, "built-in variable '%s' %s",
                     variable->name, problem);
        return;
    }
    Global *global = global_builtin(
        linker, builtin, input ? SpvStorageClassInput : SpvStorageClassOutput, variable->type);
    if (!global->source) {
        global->source = variable;
        global->loc = variable->loc;
        decorations_add_inline(linker->arena, &global->decorations, variable->attributes);
    }
    linkage_new(linker, variable, global);
}

static bool declare_if_unbound(Linker *linker, Variable *variable)
{
    SpvStorageClass storage = variable->kind == VARIABLE_UNIFORM ? unbound_storage(variable) : 0;
    if (storage && variable->type->kind != TYPE_OBJECT && linker->rules->pushes_only_blocks) {
        report_warning(linker->compilation, WARNING_IGNORED_ATTRIBUTES, variable->loc,
                       "'%s' stays an ordinary uniform; in this dialect only a cbuffer or a "
                       "ConstantBuffer can be push constants",
                       variable->name);
        return false;
    }
    if (storage)
        declare_unbound_block(linker, variable, storage);
    return storage != 0;
}

/* Returns false if no attribute gives the variable a place of its own. */
static bool declare_by_attribute(Linker *linker, Variable *variable)
{
    const Attribute *list = variable->attributes;
    const Attribute *id = attribute_find(list, ATTRIBUTE_CONSTANT_ID);
    const Attribute *input = attribute_find(list, ATTRIBUTE_EXT_BUILTIN_INPUT);
    const Attribute *output = attribute_find(list, ATTRIBUTE_EXT_BUILTIN_OUTPUT);
    const Attribute *storage = attribute_find(list, ATTRIBUTE_EXT_STORAGE_CLASS);
    if (id)
        declare_spec_constant(linker, variable, id);
    else if (input || output)
        declare_inline_builtin(linker, variable, input, output);
    else if (storage && !(variable->type->flags & TYPE_HOLDS_RESOURCE))
        global_for(linker, variable, (SpvStorageClass)attribute_integer(storage, 0));
    else
        return declare_if_unbound(linker, variable);
    return true;
}

/* Attributes that describe a descriptor need one of the right kind. */
static void check_descriptor_attributes(Linker *linker, const Variable *variable)
{
    bool is_resource = variable->kind == VARIABLE_UNIFORM && type_is_resources(variable->type);
    const ObjectInfo *info = &object_info[type_without_arrays(variable->type)->object];
    for (const Attribute *attribute = variable->attributes; attribute;
         attribute = attribute->next) {
        const char *subject = NULL;
        if (attribute->kind == ATTRIBUTE_INPUT_ATTACHMENT_INDEX &&
            !(is_resource && info->dimension == SpvDimSubpassData))
            subject = "a SubpassInput that is not static";
        else if (attribute->kind == ATTRIBUTE_COUNTER_BINDING &&
                 !(is_resource && info->flags & OBJECT_IS_COUNTED))
            subject = "a structured buffer that has a counter";
        else if (attribute->kind == ATTRIBUTE_COMBINED_IMAGE_SAMPLER &&
                 !(is_resource && info->object_class <= CLASS_SAMPLER))
            subject = "a texture or a sampler";
        if (subject)
            report_error(linker->compilation, attribute->loc, "this attribute applies only to %s",
                         subject);
    }
}

void declare_global_variable(Linker *linker, Variable *variable)
{
    if (variable->attributes && linker->rules->is_strict)
        check_descriptor_attributes(linker, variable);
    if (variable->kind == VARIABLE_CBUFFER || variable->kind == VARIABLE_TBUFFER) {
        declare_block(linker, variable);
        return;
    }
    const Type *type = variable->type;
    if ((variable->attributes && declare_by_attribute(linker, variable)) ||
        variable->kind != VARIABLE_UNIFORM || variable->block ||
        type_without_arrays(type)->kind == TYPE_STRING)
        return;
    if (type->flags & TYPE_HOLDS_RAY_QUERY)
        report_error(linker->compilation, variable->loc, "a global RayQuery must be static");
    else if (type->flags & TYPE_HOLDS_RESOURCE)
        declare_resources(linker, variable, NULL);
    else if (type->flags & TYPE_HOLDS_DATA || !linker->rules->is_strict)
        declare_loose_uniform(linker, variable);
    else
        linkage_new(linker, variable, NULL);
}
