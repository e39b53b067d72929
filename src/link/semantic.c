/* Reads semantics: a name in any letter case, and an index. */
#include "link/semantic.h"

#include "base/spelling.h"

const SystemValueInfo system_values[VALUE_COUNT] = {
    [VALUE_USER] = {.plain_sites = SITE_VERTEX_IN | SITES_VERTEX | SITES_PER_PATCH | SITE_PIXEL_IN |
                                   SITE_MESH_PRIMITIVE_OUT},
#define SYSTEM_VALUE(identifier, name, builtin, scalar, ...)                                       \
    {name, SpvBuiltIn##builtin, SCALAR_##scalar, __VA_ARGS__},
#include "link/system_values.def"
#undef SYSTEM_VALUE
};

bool attribute_says(const Attribute *attribute, const char *word)
{
    if (!attribute)
        return false;
    const char *text = attribute_string(attribute, 0);
    return text_equals_any_case(text, strlen(text), word);
}

static bool has_name(const Semantic *semantic, const char *name)
{
    return text_equals_any_case(semantic->text, semantic->name_length, name);
}

bool semantic_is_reserved(const Semantic *semantic)
{
    return semantic->name_length >= 3 && text_equals_any_case(semantic->text, 3, "SV_");
}

Semantic semantic_parse(const char *text, SourceLoc loc)
{
    Semantic semantic = {.text = text, .loc = loc, .name_length = (uint32_t)strlen(text)};
    while (semantic.name_length && is_digit(text[semantic.name_length - 1]))
        semantic.name_length--;
    for (const char *digit = text + semantic.name_length; *digit; digit++)
        semantic.index = semantic.index < INT32_MAX / 10
                             ? semantic.index * 10 + (uint32_t)(*digit - '0')
                             : INT32_MAX;
    if (semantic_is_reserved(&semantic))
        for (SystemValue value = 1; value < FIRST_VULKAN_VALUE && !semantic.value; value++)
            if (has_name(&semantic, system_values[value].name))
                semantic.value = value;
    return semantic;
}

Semantic semantic_of(const Variable *variable)
{
    const Attribute *attribute = attribute_find(variable->attributes, ATTRIBUTE_SEMANTIC);
    return attribute ? semantic_parse(attribute_string(attribute, 0), attribute->loc)
                     : (Semantic){.loc = variable->loc};
}

SystemValue semantic_legacy_value(const Semantic *semantic, Site site)
{
    static const struct {
        char name[12];
        Site site;
        SystemValue value;
    } names[] = {
        {"POSITION", SITE_VERTEX_OUT, VALUE_POSITION}, {"PSIZE", SITE_VERTEX_OUT, VALUE_POINT_SIZE},
        {"VPOS", SITE_PIXEL_IN, VALUE_POSITION},       {"COLOR", SITE_PIXEL_OUT, VALUE_TARGET},
        {"DEPTH", SITE_PIXEL_OUT, VALUE_DEPTH},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].site == site && has_name(semantic, names[i].name) &&
            (!semantic->index || names[i].value == VALUE_TARGET))
            return names[i].value;
    return VALUE_USER;
}

SystemValue semantic_vulkan_value(const char *name)
{
    for (SystemValue value = FIRST_VULKAN_VALUE; value < VALUE_COUNT; value++)
        if (strcmp(system_values[value].name, name) == 0)
            return value;
    return VALUE_USER;
}

const char *semantic_suggestion(Arena *arena, const Semantic *semantic)
{
    Suggestion suggestion = {.written = arena_copy(arena, semantic->text, semantic->name_length)};
    for (SystemValue value = 1; value < FIRST_VULKAN_VALUE; value++)
        suggestion_consider(&suggestion, system_values[value].name);
    return suggestion.best && !has_name(semantic, suggestion.best)
               ? arena_format(arena, "; did you mean '%s'?", suggestion.best)
               : "";
}

const char *site_name(Site site)
{
    static const char names[][44] = {
        "a vertex shader's input",
        "a hull shader's input",
        "a hull shader's input control point",
        "a patch constant function's input",
        "a domain shader's input",
        "a domain shader's input control point",
        "a geometry shader's input",
        "a geometry shader's input vertex",
        "a pixel shader's input",
        "a compute shader's input",
        "an amplification shader's input",
        "a mesh shader's input",
        "a vertex shader's output",
        "a hull shader's output",
        "a patch constant function's output",
        "a domain shader's output",
        "a geometry shader's output",
        "a pixel shader's output",
        "a mesh shader's vertex",
        "a mesh shader's primitive",
        "an output of this stage, which has none",
    };
    uint32_t index = 0;
    while (!(site >> index & 1))
        index++;
    return names[index];
}
