/* Look-ups in the generated grammar. */
#include "spirv/grammar.h"

#include <string.h>

const GrammarEntry *grammar_find(SpirvKind kind, uint32_t value)
{
    const GrammarEntry *entries = &grammar_entries[grammar_kinds[kind].first];
    uint32_t count = grammar_kinds[kind].count;
    /* Values are distinct and ascend, so none stands after its own position. The common ones are
     * nearly dense, and stand only a little before it. */
    uint32_t high = value < count ? value + 1 : count;
    enum { NEAR = 32 };
    uint32_t low = high > NEAR && entries[high - NEAR].value <= value ? high - NEAR : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (entries[middle].value == value)
            return &entries[middle];
        if (entries[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

SpirvKind grammar_find_set(const char *name)
{
    for (SpirvKind kind = KIND_GLSL_SET; kind < KIND_COUNT; kind++)
        if (strcmp(grammar_name(grammar_kinds[kind].name), name) == 0)
            return kind;
    return KIND_NONE;
}

const char *spirv_enumerant_name(SpirvKind kind, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(kind, value);
    return entry ? grammar_name(entry->name) : "";
}
