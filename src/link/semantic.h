/* Semantics, and the system values among them. */
#ifndef HLSLC_LINK_SEMANTIC_H
#define HLSLC_LINK_SEMANTIC_H

#include "ast/tree.h"
#include "base/character.h"

/* Where a value enters or leaves a stage. Each is a bit, so they make sets. */
typedef enum {
    SITE_VERTEX_IN = 1 << 0,
    SITE_HULL_IN = 1 << 1,
    SITE_HULL_POINT_IN = 1 << 2,
    SITE_PATCH_IN = 1 << 3, /* Of the patch constant function. */
    SITE_DOMAIN_IN = 1 << 4,
    SITE_DOMAIN_POINT_IN = 1 << 5,
    SITE_GEOMETRY_IN = 1 << 6,
    SITE_GEOMETRY_VERTEX_IN = 1 << 7,
    SITE_PIXEL_IN = 1 << 8,
    SITE_COMPUTE_IN = 1 << 9,
    SITE_AMPLIFICATION_IN = 1 << 10,
    SITE_MESH_IN = 1 << 11,
    SITE_VERTEX_OUT = 1 << 12,
    SITE_HULL_POINT_OUT = 1 << 13,
    SITE_PATCH_OUT = 1 << 14,
    SITE_DOMAIN_OUT = 1 << 15,
    SITE_GEOMETRY_OUT = 1 << 16,
    SITE_PIXEL_OUT = 1 << 17,
    SITE_MESH_VERTEX_OUT = 1 << 18,
    SITE_MESH_PRIMITIVE_OUT = 1 << 19,
    SITE_NOWHERE = 1 << 20, /* The outputs of a stage that has none. */

    SITES_IN = SITE_VERTEX_OUT - 1,
    SITES_PER_PATCH = SITE_PATCH_OUT | SITE_DOMAIN_IN,
    SITES_GROUP = SITE_COMPUTE_IN | SITE_AMPLIFICATION_IN | SITE_MESH_IN,
    /* The vertices between the vertex shader and the rasteriser, and those that may be the last. */
    SITES_PASSING =
        SITE_HULL_POINT_IN | SITE_HULL_POINT_OUT | SITE_DOMAIN_POINT_IN | SITE_GEOMETRY_VERTEX_IN,
    SITES_RASTERIZED = SITE_VERTEX_OUT | SITE_DOMAIN_OUT | SITE_GEOMETRY_OUT,
    SITES_VERTEX = SITES_PASSING | SITES_RASTERIZED | SITE_MESH_VERTEX_OUT,
} Site;

typedef enum {
    VALUE_USER,
#define SYSTEM_VALUE(identifier, ...) VALUE_##identifier,
#include "link/system_values.def"
#undef SYSTEM_VALUE
    VALUE_COUNT,
    FIRST_VULKAN_VALUE = VALUE_POINT_SIZE /* From here on, [[vk::builtin]] names them. */
} SystemValue;

typedef struct {
    char name[26];
    uint16_t builtin; /* SpvBuiltIn */
    uint8_t scalar;   /* ScalarKind */
    uint8_t size, array_length;
    uint8_t shader_model;
    uint32_t builtin_sites, plain_sites; /* Where it is a built-in, and where it has a location. */
} SystemValueInfo;

extern const SystemValueInfo system_values[VALUE_COUNT];

typedef struct {
    const char *text; /* As written; null for none. */
    SourceLoc loc;
    uint32_t name_length; /* Without the index. */
    uint32_t index;
    SystemValue value;
} Semantic;

Semantic semantic_parse(const char *text, SourceLoc loc);
Semantic semantic_of(const Variable *variable);
/* What a Direct3D 9 semantic means at `site`. */
SystemValue semantic_legacy_value(const Semantic *semantic, Site site);
/* The value that [[vk::builtin(name)]] asks for, or VALUE_USER. */
SystemValue semantic_vulkan_value(const char *name);
bool semantic_is_reserved(const Semantic *semantic); /* It starts with SV_. */
/* As "; did you mean 'SV_Target'?", or empty if no other system value is close. */
const char *semantic_suggestion(Arena *arena, const Semantic *semantic);
/* As a phrase, such as "a pixel shader's input". */
const char *site_name(Site site);

/* Whether its first argument is `word`, in any case. False for null. */
bool attribute_says(const Attribute *attribute, const char *word);

#endif
