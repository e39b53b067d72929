/* Numbers a module's ids in the order in which they first appear. An assembler does the same, so a
 * listing can call ids by their names and still assemble to the very same words. */
#include "spirv/decoder.h"
#include "spirv/emitter.h"

void spirv_renumber(Arena *arena, Words *module)
{
    Decoder *decoder = decoder_new(arena, module->items, module->count);
    if (!decoder)
        return;
    Id *new_ids = ARENA_ARRAY(arena, Id, decoder->bound);
    Id bound = 1;
    while (decoder_next(decoder)) {
        uint32_t *words = module->items + (decoder->words - module->items);
        VEC_EACH (i, decoder->operands) {
            DecodedOperand operand = decoder->operands.items[i];
            if (!operand_is_id(operand))
                continue;
            Id *id = &new_ids[words[operand.first]];
            if (!*id)
                *id = bound++;
            words[operand.first] = *id;
        }
    }
    module->items[3] = bound;
}
