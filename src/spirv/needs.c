/* Derives capabilities and extensions from what the module uses.
 *
 * The grammar often gives a choice, such as any of three capabilities. So needs are collected
 * first, and those with a choice are met last, when most already are. */
#include <string.h>

#include "spirv/emitter.h"

typedef struct {
    char name[32];
    uint8_t minor_version;
} ExtensionFloor;

/* Extensions that build on a version of SPIR-V, which the grammar does not say. */
static const ExtensionFloor extension_floors[] = {
    {"SPV_KHR_ray_tracing", 4},
    {"SPV_EXT_mesh_shader", 4},
};

static void add_need(Emitter *emitter, const GrammarEntry *entry, bool is_capability)
{
    if (!entry || (!is_capability && !entry->capabilities && !entry->core_since))
        return;
    VEC_EACH (i, emitter->needs)
        if (emitter->needs.items[i].entry == entry)
            return;
    VEC_PUSH(emitter->arena, emitter->needs, (Need){entry, is_capability, emitter->loc});
}

void spirv_need(Emitter *emitter, SpirvKind kind, uint32_t value)
{
    add_need(emitter, grammar_find(kind, value), false);
}

void spirv_need_capability(Emitter *emitter, SpvCapability capability)
{
    add_need(emitter, grammar_find(KIND_CAPABILITY, capability), true);
}

static void need_enumerants(Emitter *emitter, const Inst *inst)
{
    const GrammarEntry *entry = grammar_find(KIND_OP, inst->op);
    const uint16_t *kinds = &grammar_lists[entry ? entry->operands : 0];
    while (*kinds == KIND_ID_RESULT_TYPE || *kinds == KIND_ID_RESULT)
        kinds++;
    for (uint32_t i = 0; i < inst->count && kinds[i] && !(kinds[i] & OPERAND_REPEATS); i++) {
        if (inst->operands[i]->op != IR_LITERAL)
            continue;
        SpirvKind kind = kinds[i];
        uint32_t word = inst_literal(inst, i);
        if (grammar_kinds[kind].category == CATEGORY_VALUE)
            spirv_need(emitter, kind, word);
        if (kind == KIND_PACKED_VECTOR_FORMAT)
            spirv_need_capability(emitter, SpvCapabilityDotProductInput4x8BitPacked);
        if (grammar_kinds[kind].category == CATEGORY_MASK)
            for (uint32_t bit = 1; word; bit++, word >>= 1)
                if (word & 1)
                    spirv_need(emitter, kind, bit);
    }
}

void spirv_need_instruction(Emitter *emitter, const Inst *inst)
{
    IrOp op = inst->op;
    if (op / 64U >= COUNT_OF(emitter->seen_ops))
        return;
    uint64_t bit = (uint64_t)1 << (op % 64);
    if (!(emitter->seen_ops[op / 64] & bit)) {
        emitter->seen_ops[op / 64] |= bit;
        spirv_need(emitter, KIND_OP, op);
    }
    if (op >= SpvOpImageSparseSampleImplicitLod || spirv_is_image_op(op))
        need_enumerants(emitter, inst);
}

static bool contains(const Strings *strings, const char *text)
{
    VEC_EACH (i, *strings)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

void spirv_check_extension_options(Emitter *emitter)
{
    VEC_EACH (i, emitter->options->extensions) {
        const char *name = emitter->options->extensions.items[i];
        const uint16_t *known = &grammar_lists[grammar_extension_list];
        while (*known && strcmp(grammar_name(*known), name) != 0)
            known++;
        if (!*known && strcmp(name, "KHR") != 0)
            report_error(emitter->compilation, 0, "unknown SPIR-V extension '%s'", name);
    }
}

void spirv_add_extension(Emitter *emitter, const char *name)
{
    if (!contains(&emitter->extensions, name))
        VEC_PUSH(emitter->arena, emitter->extensions, name);
}

void spirv_need_version(Emitter *emitter, const char *purpose, uint32_t minor_version)
{
    static const char environments[][20] = {
        "vulkan1.0",         "vulkan1.1", "vulkan1.1", "vulkan1.1",
        "vulkan1.1spirv1.4", "vulkan1.2", "vulkan1.3",
    };
    if (spirv_is_at_least(emitter, minor_version))
        return;
    report_error(emitter->compilation, emitter->loc,
                 "%s needs SPIR-V 1.%u, but the target is SPIR-V 1.%u", purpose, minor_version,
                 emitter->version >> 8 & 0xFF);
    report_note(emitter->compilation, 0, "choose the target environment %s or a later one",
                environments[minor_version]);
}

void spirv_need_extension(Emitter *emitter, const char *name, const char *purpose)
{
    if (contains(&emitter->extensions, name))
        return;
    spirv_add_extension(emitter, name);
    if (!options_allow_extension(emitter->options, name))
        report_error(emitter->compilation, emitter->loc,
                     "%s needs the SPIR-V extension '%s', which -fspv-extension does not list",
                     purpose, name);
    for (size_t i = 0; i < COUNT_OF(extension_floors); i++)
        if (strcmp(extension_floors[i].name, name) == 0)
            spirv_need_version(emitter, purpose, extension_floors[i].minor_version);
}

/* Whether the target's version or a declared extension has it. */
static bool is_available(const Emitter *emitter, const GrammarEntry *entry)
{
    if (entry->core_since != GRAMMAR_NEVER_CORE && spirv_is_at_least(emitter, entry->core_since))
        return true;
    for (const uint16_t *name = &grammar_lists[entry->extensions]; *name; name++)
        if (contains(&emitter->extensions, grammar_name(*name)))
            return true;
    return false;
}

/* The first of its extensions that the options allow, or null. */
static const char *allowed_extension(const Emitter *emitter, const GrammarEntry *entry)
{
    for (const uint16_t *name = &grammar_lists[entry->extensions]; *name; name++)
        if (options_allow_extension(emitter->options, grammar_name(*name)))
            return grammar_name(*name);
    return NULL;
}

static void make_available(Emitter *emitter, const GrammarEntry *entry, const char *purpose)
{
    if (is_available(emitter, entry))
        return;
    if (entry->extensions) {
        const char *name = allowed_extension(emitter, entry);
        spirv_need_extension(emitter, name ? name : grammar_name(grammar_lists[entry->extensions]),
                             purpose);
    } else if (entry->core_since != GRAMMAR_NEVER_CORE) {
        spirv_need_version(emitter, purpose, entry->core_since);
    }
}

static bool implies(uint32_t capability, uint32_t wanted)
{
    const GrammarEntry *entry = grammar_find(KIND_CAPABILITY, capability);
    for (const uint16_t *next = &grammar_lists[entry ? entry->capabilities : 0]; *next; next++)
        if (implies(*next, wanted))
            return true;
    return capability == wanted;
}

static bool has_capability(const Emitter *emitter, uint32_t wanted)
{
    VEC_EACH (i, emitter->capabilities)
        if (implies(emitter->capabilities.items[i], wanted))
            return true;
    return false;
}

void spirv_add_capability(Emitter *emitter, uint32_t capability)
{
    VEC_EACH (i, emitter->capabilities)
        if (emitter->capabilities.items[i] == capability)
            return;
    VEC_PUSH(emitter->arena, emitter->capabilities, capability);
    emitter->has_vulkan_memory_model |= capability == SpvCapabilityVulkanMemoryModel;
    emitter->has_physical_pointers |= capability == SpvCapabilityPhysicalStorageBufferAddresses;
}

bool spirv_allows_capability(const Emitter *emitter, uint32_t capability)
{
    const GrammarEntry *entry = grammar_find(KIND_CAPABILITY, capability);
    return is_available(emitter, entry) || allowed_extension(emitter, entry);
}

static const GrammarEntry *choose_capability(const Emitter *emitter, const uint16_t *choices)
{
    for (const uint16_t *choice = choices; *choice; choice++)
        if (has_capability(emitter, *choice))
            return NULL;
    for (const uint16_t *choice = choices; *choice; choice++)
        if (spirv_allows_capability(emitter, *choice))
            return grammar_find(KIND_CAPABILITY, *choice);
    return grammar_find(KIND_CAPABILITY, choices[0]);
}

static void meet_need(Emitter *emitter, const Need *need)
{
    const GrammarEntry *entry = need->entry;
    const char *purpose = grammar_name(entry->name);
    emitter->loc = need->loc;
    if (!need->is_capability && !entry->capabilities) {
        make_available(emitter, entry, purpose);
        return;
    }
    if (!need->is_capability)
        entry = choose_capability(emitter, &grammar_lists[entry->capabilities]);
    if (entry) {
        spirv_add_capability(emitter, entry->value);
        make_available(emitter, entry, purpose);
    }
}

static bool has_choice(const Need *need)
{
    const GrammarEntry *entry = need->entry;
    uint16_t list =
        entry->capabilities && !need->is_capability ? entry->capabilities : entry->extensions;
    return list && grammar_lists[list + 1];
}

void spirv_write_needs(Emitter *emitter)
{
    /* So far there are only the capabilities that were asked for by name. */
    VEC_EACH (i, emitter->capabilities) {
        const GrammarEntry *entry = grammar_find(KIND_CAPABILITY, emitter->capabilities.items[i]);
        if (entry && entry->extensions && !is_available(emitter, entry))
            spirv_add_extension(emitter, grammar_name(grammar_lists[entry->extensions]));
    }
    for (int with_choice = 0; with_choice < 2; with_choice++)
        VEC_EACH (i, emitter->needs)
            if (has_choice(&emitter->needs.items[i]) == with_choice)
                meet_need(emitter, &emitter->needs.items[i]);

    VEC_EACH (i, emitter->capabilities)
        spirv_write(emitter, SECTION_CAPABILITIES, SpvOpCapability,
                    WORDS(emitter->capabilities.items[i]));
    VEC_EACH (i, emitter->extensions) {
        uint32_t base = emitter->operands.count;
        spirv_push_text(emitter, emitter->extensions.items[i]);
        spirv_write_pushed(emitter, SECTION_EXTENSIONS, SpvOpExtension, base);
    }
}
