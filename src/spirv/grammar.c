/* Look-ups in the generated grammar. */
#include "spirv/grammar.h"

#include <string.h>

const GrammarEntry *grammar_find(SpirvKind kind, uint32_t value)
{
    const GrammarEntry *entries = &grammar_entries[grammar_kinds[kind].first];
    uint32_t count = grammar_kinds[kind].count;
    /* Values are distinct and ascend, so an entry that is off by n stands at most n places away.
     * The common values are nearly dense, and are found in two or three steps. */
    uint32_t low = 0;
    uint32_t high = value < count ? value + 1 : count;
    for (uint32_t place = high - 1; low < high; place = (low + high) / 2) {
        uint32_t found = entries[place].value;
        if (found == value)
            return &entries[place];
        if (found < value) {
            low = place + 1;
            high = value - found < high - low ? low + (value - found) : high;
        } else {
            high = place;
            low = found - value < high - low ? high - (found - value) : low;
        }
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
