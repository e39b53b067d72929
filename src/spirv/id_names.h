/* Readable names for a module's ids, as spirv-dis gives them: %main, %v4float, %uint_0. */
#ifndef HLSLC_SPIRV_ID_NAMES_H
#define HLSLC_SPIRV_ID_NAMES_H

#include "base/text.h"
#include "spirv/decoder.h"

/* By id: a unique name, or null. All are null unless an assembler, which numbers names in order of
 * appearance, would give each id its own number again. */
const char **spirv_name_ids(Arena *arena, const uint32_t *words, uint32_t count);

/* Writes a KIND_LITERAL_CONTEXT_DEPENDENT_NUMBER so that it assembles to the same bits. */
void spirv_add_number(Text *text, const Decoder *decoder, DecodedOperand operand);

#endif
