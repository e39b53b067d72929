/* What attributes and options say of a texture or sampler: its format, its input attachment, and
 * whether it is combined. */
#include "link/linker.h"

/* By SpvImageFormat. */
static const char format_names[][12] = {
    "unknown", "rgba32f",    "rgba16f",     "r32f",      "rgba8",    "rgba8snorm", "rg32f",
    "rg16f",   "r11g11b10f", "r16f",        "rgba16",    "rgb10a2",  "rg16",       "rg8",
    "r16",     "r8",         "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm",   "r8snorm",
    "rgba32i", "rgba16i",    "rgba8i",      "r32i",      "rg32i",    "rg16i",      "rg8i",
    "r16i",    "r8i",        "rgba32ui",    "rgba16ui",  "rgba8ui",  "r32ui",      "rgb10a2ui",
    "rg32ui",  "rg16ui",     "rg8ui",       "r16ui",     "r8ui",     "r64ui",      "r64i",
};

static ScalarKind format_scalar(SpvImageFormat format)
{
    if (format >= SpvImageFormatR64ui)
        return format == SpvImageFormatR64ui ? SCALAR_UINT64 : SCALAR_INT64;
    if (format >= SpvImageFormatRgba32ui)
        return SCALAR_UINT;
    return format >= SpvImageFormatRgba32i ? SCALAR_INT : SCALAR_FLOAT;
}

static void read_format(Linker *linker, Global *global, const Attribute *attribute,
                        const Type *texel)
{
    const char *name = attribute_string(attribute, 0);
    uint32_t format = 0;
    while (format < COUNT_OF(format_names) && strcmp(format_names[format], name) != 0)
        format++;
    if (format == COUNT_OF(format_names)) {
        report_error(linker->compilation, attribute->loc, "unknown image format '%s'", name);
        return;
    }

    const ScalarInfo *wanted = &scalar_info[format_scalar(format)],
                     *given = &scalar_info[texel->scalar];
    bool is_exact = linker->rules->is_strict && global->type->kind != TYPE_ARRAY;
    if (format && type_has_scalars(texel) &&
        (given->is_float != wanted->is_float || (given->bits == 64) != (wanted->bits == 64) ||
         (is_exact && given->is_signed != wanted->is_signed)))
        report_error(linker->compilation, global->loc, "format '%s' needs texels of %s, not '%s'",
                     name, wanted->name, type_name(linker->arena, texel));
    global->format = format;
}

static void read_attachment(Linker *linker, Global *global, const Attribute *attributes,
                            const Type *type)
{
    const Attribute *index = attribute_find(attributes, ATTRIBUTE_INPUT_ATTACHMENT_INDEX);
    bool is_attachment = object_info[type->object].dimension == SpvDimSubpassData;
    if (is_attachment && type->element->kind == TYPE_STRUCT && linker->rules->is_strict)
        report_error(linker->compilation, global->loc,
                     "a subpass input must be of a scalar or vector type");
    else if (is_attachment && index)
        global_decorate(linker, global, SpvDecorationInputAttachmentIndex,
                        (uint32_t)attribute_integer(index, 0));
}

void describe_image(Linker *linker, Global *global, const Attribute *attributes)
{
    const Type *type = type_without_arrays(global->type);
    global->is_combined = linker->options->auto_sampled_textures ||
                          attribute_find(attributes, ATTRIBUTE_COMBINED_IMAGE_SAMPLER);
    if (type_is_object_of(type, CLASS_SAMPLER))
        return;
    const Attribute *format = attribute_find(attributes, ATTRIBUTE_IMAGE_FORMAT);
    if (format)
        read_format(linker, global, format, type->element);
    read_attachment(linker, global, attributes, type);
}
