/* SPIR-V's grammar: the name, operands and needs of every instruction and enumerant. Opcodes and
 * the instructions of extended sets are kinds like any other, KIND_OP and KIND_..._SET. */
#ifndef HLSLC_SPIRV_GRAMMAR_H
#define HLSLC_SPIRV_GRAMMAR_H

#include <stdbool.h>
#include <stdint.h>

#include "spirv/kinds_generated.h"
#include "spirv/spirv_generated.h"

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_WORDS = 5,
    SPIRV_MAX_INSTRUCTION_WORDS = 0xFFFF,
    SPIRV_MAX_IDS = 0x3FFFFF,
    SPIRV_MAX_GLOBALS = 0xFFFF,
    SPIRV_MAX_MEMBERS = 0x3FFF,
    SPIRV_MAX_CASES = 0x3FFF,
    SPIRV_MAX_PARAMETERS = 255,
    GRAMMAR_PAGE_SIZE = 2048,
    GRAMMAR_NEVER_CORE = 0xFF,
    OPERAND_REPEATS = 0x100, /* With an SpirvKind in a list of operands. */
};

typedef enum {
    CATEGORY_ID,
    CATEGORY_LITERAL,
    CATEGORY_VALUE,
    CATEGORY_MASK,
    CATEGORY_PAIR, /* Its one entry has the two parts as operands. */
} GrammarCategory;

typedef struct {
    uint16_t name;         /* For an extended set, the name that imports it. */
    uint16_t first, count; /* Its entries, in order of value. */
    uint8_t category;      /* GrammarCategory */
} GrammarKind;

/* Lists are offsets into `grammar_lists`, and end with 0. */
typedef struct {
    uint16_t value; /* In a mask, the position of its bit, counted from 1. */
    uint16_t name;
    uint16_t operands;
    /* Any one of these enables it, the most portable first. A capability lists those it implies. */
    uint16_t capabilities;
    uint16_t extensions; /* Names, of which any one brings it to versions before `core_since`. */
    uint8_t core_since;  /* A minor version of SPIR-V 1, or GRAMMAR_NEVER_CORE. */
} GrammarEntry;

extern const GrammarKind grammar_kinds[KIND_COUNT];
extern const GrammarEntry grammar_entries[];
extern const uint16_t grammar_lists[];
extern const uint16_t grammar_extension_list; /* The names of all extensions. */
extern const char grammar_name_pages[][GRAMMAR_PAGE_SIZE];

static inline const char *grammar_name(uint16_t offset)
{
    return &grammar_name_pages[offset / GRAMMAR_PAGE_SIZE][offset % GRAMMAR_PAGE_SIZE];
}

/* Null if the grammar has no such value. */
const GrammarEntry *grammar_find(SpirvKind kind, uint32_t value);
/* The kind that lists the instructions of the set with that name, or KIND_NONE. */
SpirvKind grammar_find_set(const char *name);
/* "" if the grammar has no such value. */
const char *spirv_enumerant_name(SpirvKind kind, uint32_t value);

#endif
