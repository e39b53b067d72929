/* The layout, storage and other qualifiers that glslang's notation gives each declaration. */
#include "dump/describe.h"

static const Spelling builtin_names[] = {
    {SpvBuiltInPosition, "Position"},
    {SpvBuiltInPointSize, "PointSize"},
    {SpvBuiltInClipDistance, "ClipDistance"},
    {SpvBuiltInCullDistance, "CullDistance"},
    {SpvBuiltInPrimitiveId, "PrimitiveID"},
    {SpvBuiltInInvocationId, "InvocationID"},
    {SpvBuiltInLayer, "Layer"},
    {SpvBuiltInViewportIndex, "ViewportIndex"},
    {SpvBuiltInTessLevelOuter, "TessLevelOuter"},
    {SpvBuiltInTessLevelInner, "TessLevelInner"},
    {SpvBuiltInTessCoord, "TessCoord"},
    {SpvBuiltInFragCoord, "FragCoord"},
    {SpvBuiltInFrontFacing, "Face"},
    {SpvBuiltInSampleId, "SampleId"},
    {SpvBuiltInSampleMask, "SampleMaskIn"},
    {SpvBuiltInFragDepth, "FragDepth"},
    {SpvBuiltInHelperInvocation, "HelperInvocation"},
    {SpvBuiltInWorkgroupId, "WorkGroupID"},
    {SpvBuiltInLocalInvocationId, "LocalInvocationID"},
    {SpvBuiltInGlobalInvocationId, "GlobalInvocationID"},
    {SpvBuiltInLocalInvocationIndex, "LocalInvocationIndex"},
    {SpvBuiltInSubgroupSize, "SubgroupSize"},
    {SpvBuiltInSubgroupLocalInvocationId, "SubgroupInvocationID"},
    {SpvBuiltInVertexIndex, "VertexIndex"},
    {SpvBuiltInInstanceIndex, "InstanceIndex"},
    {SpvBuiltInBaseVertex, "BaseVertex"},
    {SpvBuiltInBaseInstance, "BaseInstance"},
    {SpvBuiltInDrawIndex, "DrawId"},
    {SpvBuiltInDeviceIndex, "DeviceIndex"},
    {SpvBuiltInViewIndex, "ViewIndex"},
    {SpvBuiltInFragStencilRefEXT, "FragStencilRef"},
};

/* By SpvImageFormat. */
static const char format_names[][16] = {
    "",          "rgba32f",      "rgba16f",
    "r32f",      "rgba8",        "rgba8_snorm",
    "rg32f",     "rg16f",        "r11f_g11f_b10f",
    "r16f",      "rgba16",       "rgb10_a2",
    "rg16",      "rg8",          "r16",
    "r8",        "rgba16_snorm", "rg16_snorm",
    "rg8_snorm", "r16_snorm",    "r8_snorm",
    "rgba32i",   "rgba16i",      "rgba8i",
    "r32i",      "rg32i",        "rg16i",
    "rg8i",      "r16i",         "r8i",
    "rgba32ui",  "rgba16ui",     "rgba8ui",
    "r32ui",     "rgb10_a2ui",   "rg32ui",
    "rg16ui",    "rg8ui",        "r16ui",
    "r8ui",      "r64ui",        "r64i",
};

static const Spelling stage_layouts[] = {
    {SpvDecorationLocation, "location"},
    {SpvDecorationComponent, "component"},
    {SpvDecorationIndex, "index"},
    {SpvDecorationStream, "stream"},
};

static const Spelling stage_flags[] = {
    {SpvDecorationInvariant, " invariant"}, {SpvDecorationCentroid, " centroid"},
    {SpvDecorationFlat, " flat"},           {SpvDecorationNoPerspective, " noperspective"},
    {SpvDecorationPatch, " patch"},         {SpvDecorationSample, " sample"},
};

const char *builtin_name(SpvBuiltIn builtin)
{
    const char *name = SPELLING_FIND(builtin_names, builtin);
    return name ? name : "unknown built-in variable";
}

static const char *words_or_null(Text *text)
{
    return text->bytes.count ? text_string(text) : NULL;
}

Members members_of(const Type *type, const Qualification *qualification)
{
    if (qualification && qualification->members)
        return qualification->members;
    if (type_is_object_of(type, CLASS_BLOCK))
        return type->object == OBJECT_CONSTANT_BUFFER ? MEMBERS_CONSTANT : MEMBERS_STORAGE;
    return MEMBERS_PLAIN;
}

Qualification buffer_member_qualification(void)
{
    return (Qualification){.layout = " row_major std430", .storage = " buffer"};
}

/* glslang's matrices are the transposes of HLSL's. */
static const char *majorness_word(Majorness majorness)
{
    return majorness == MAJOR_ROW ? " column_major" : " row_major";
}

static void add_register(Text *layout, const Attribute *attributes)
{
    const Attribute *place = attribute_find(attributes, ATTRIBUTE_REGISTER);
    if (place && attribute_integer(place, 0) != 'c' && attribute_integer(place, 1) >= 0)
        text_format(layout, " binding=%d", (int)attribute_integer(place, 1));
}

Qualification field_qualification(Dumper *dumper, Members members, const Variable *field)
{
    Text layout = {.arena = dumper->arena};
    if (members == MEMBERS_LOOSE)
        add_register(&layout, field->attributes);
    if (members >= MEMBERS_CONSTANT ||
        field->qualifiers & (QUALIFIER_ROW_MAJOR | QUALIFIER_COLUMN_MAJOR))
        text_add(&layout, majorness_word(field->majorness));
    if (members >= MEMBERS_CONSTANT)
        text_add(&layout, members == MEMBERS_CONSTANT ? " std140" : " std430");
    const Attribute *offset = attribute_find(field->attributes, ATTRIBUTE_PACK_OFFSET);
    if (offset || (offset = attribute_find(field->attributes, ATTRIBUTE_OFFSET)))
        text_format(&layout, " offset=%d", (int)attribute_integer(offset, 0));

    Qualification qualification = {.layout = words_or_null(&layout)};
    if (members != MEMBERS_PLAIN)
        qualification.storage = members == MEMBERS_STORAGE ? " buffer" : " uniform";
    if (field->qualifiers & QUALIFIER_PRECISE)
        qualification.flags = " noContraction";
    return qualification;
}

static Qualification stage_qualification(Dumper *dumper, const Global *global)
{
    const Decorations *decorations = &global->decorations;
    Text layout = {.arena = dumper->arena}, flags = {.arena = dumper->arena};
    for (size_t i = 0; i < COUNT_OF(stage_layouts); i++) {
        int64_t value = decoration_value(decorations, stage_layouts[i].key);
        if (value != UNSPECIFIED)
            text_format(&layout, " %s=%u", stage_layouts[i].text, (uint32_t)value);
    }
    for (size_t i = 0; i < COUNT_OF(stage_flags); i++) {
        if (decoration_find(decorations, stage_flags[i].key))
            text_add(&flags, stage_flags[i].text);
    }
    int64_t builtin = decoration_value(decorations, SpvDecorationBuiltIn);
    if (builtin == SpvBuiltInTessCoord)
        text_add(&flags, " patch");
    return (Qualification){
        .layout = words_or_null(&layout),
        .flags = words_or_null(&flags),
        .storage = global->storage == SpvStorageClassInput ? " in" : " out",
        .builtin = builtin == UNSPECIFIED ? NULL : builtin_name((SpvBuiltIn)builtin),
    };
}

static bool is_storage_block(const Type *type)
{
    return type_is_buffer(type) ||
           (type->kind == TYPE_OBJECT && type->object == OBJECT_TEXTURE_BUFFER);
}

static void add_access(Text *flags, const Variable *source, bool is_read_only)
{
    const Attribute *attributes = source ? source->attributes : NULL;
    if (source && source->qualifiers & QUALIFIER_COHERENT)
        text_add(flags, " coherent");
    if (is_read_only || attribute_find(attributes, ATTRIBUTE_NON_WRITABLE))
        text_add(flags, " readonly");
    if (attribute_find(attributes, ATTRIBUTE_NON_READABLE))
        text_add(flags, " writeonly");
}

static bool is_writable(const Type *type)
{
    return type->kind == TYPE_OBJECT && image_is(type, OBJECT_IS_WRITABLE);
}

/* The format that a storage image or texel buffer has by its texel type, or null. */
static const char *implied_format(Dumper *dumper, const Type *type)
{
    if (!type_is_object_of(type, CLASS_IMAGE) ||
        dumper->compilation->options->unknown_image_format ||
        (!is_writable(type) && type->object != OBJECT_BUFFER))
        return NULL;
    const ScalarInfo *scalar = &scalar_info[image_texel_scalar(type)];
    uint32_t count = type->element->components;
    const char *kind = scalar->is_signed ? "i" : "ui";
    return arena_format(dumper->arena, " %.*s32%s", count == 3 ? 4 : (int)count, "rgba",
                        scalar->is_float ? "f" : kind);
}

static void add_resource_layout(Dumper *dumper, Text *layout, const Global *global, bool is_storage)
{
    if (global->declared_set != UNSPECIFIED)
        text_format(layout, " set=%d", (int)global->declared_set);
    if (global->declared_binding != UNSPECIFIED)
        text_format(layout, " binding=%d", (int)global->declared_binding);
    bool is_push_constant = global->storage == SpvStorageClassPushConstant;
    const Type *type = type_without_arrays(global->type);
    if (is_storage || type->kind == TYPE_STRUCT || type_is_object_of(type, CLASS_BLOCK))
        text_add(layout,
                 is_storage || is_push_constant ? " row_major std430" : " row_major std140");
    const char *implied = implied_format(dumper, type);
    if (global->format)
        text_format(layout, " %s", format_names[global->format]);
    else if (implied)
        text_add(layout, implied);
    int64_t attachment = decoration_value(&global->decorations, SpvDecorationInputAttachmentIndex);
    if (attachment != UNSPECIFIED)
        text_format(layout, " input_attachment_index=%u", (uint32_t)attachment);
    if (is_push_constant)
        text_add(layout, " push_constant");
}

Qualification global_qualification(Dumper *dumper, const Global *global)
{
    if (global->is_spec_constant)
        return (Qualification){.flags = " specialization-constant", .storage = " const"};
    if (global->storage == SpvStorageClassInput || global->storage == SpvStorageClassOutput)
        return stage_qualification(dumper, global);

    const Type *type = type_without_arrays(global->type);
    const Variable *source = global->source;
    bool is_storage = is_storage_block(type) || (source && source->kind == VARIABLE_TBUFFER);
    Text layout = {.arena = dumper->arena}, flags = {.arena = dumper->arena};
    add_resource_layout(dumper, &layout, global, is_storage);
    add_access(&flags, source, is_storage && !is_writable(type));
    Qualification qualification = {
        .layout = words_or_null(&layout),
        .flags = words_or_null(&flags),
        .storage = is_storage ? " buffer" : " uniform",
    };
    if (global->is_block && source == dumper->interface->loose_block)
        qualification.members = MEMBERS_LOOSE;
    else if (global->storage == SpvStorageClassPushConstant)
        qualification.members = MEMBERS_PUSHED;
    else if (global->is_block)
        qualification.members = is_storage ? MEMBERS_STORAGE : MEMBERS_CONSTANT;
    return qualification;
}

static const char *parameter_storage(const Variable *parameter)
{
    if (parameter->qualifiers & QUALIFIER_OUT)
        return parameter->qualifiers & QUALIFIER_IN &&
                       !type_is_object_of(parameter->type, CLASS_STREAM)
                   ? " inout"
                   : " out";
    return parameter->qualifiers & QUALIFIER_CONST ? " const (read only)" : " in";
}

static const char *variable_storage(const Dumper *dumper, const Variable *variable)
{
    if (variable_is_named_constant(variable))
        return " const";
    switch (variable->kind) {
    case VARIABLE_PARAMETER:
        return parameter_is_this(dumper->function, variable) ? NULL : parameter_storage(variable);
    case VARIABLE_STATIC:
        return " global";
    case VARIABLE_GROUPSHARED:
        return " shared";
    case VARIABLE_UNIFORM:
        return " uniform";
    default:
        return NULL;
    }
}

Qualification variable_qualification(Dumper *dumper, const Variable *variable)
{
    const Global *global = variable_global(variable);
    if (global)
        return global_qualification(dumper, global);
    const Type *type = type_without_arrays(variable->type);
    Qualification qualification = {.storage = variable_storage(dumper, variable)};
    if (type_is_buffer(type)) {
        qualification = buffer_member_qualification();
        qualification.flags = is_writable(type) ? NULL : " readonly";
    } else if (type_is_object_of(type, CLASS_IMAGE)) {
        qualification.layout = implied_format(dumper, type);
    } else if (variable->qualifiers & QUALIFIER_PRECISE) {
        qualification.flags = " noContraction";
    }
    return qualification;
}

Qualification *result_qualification(Dumper *dumper, const Function *function)
{
    if (!(function->qualifiers & QUALIFIER_STATIC))
        return NULL;
    return qualification_new(dumper, (Qualification){.storage = " global"});
}
