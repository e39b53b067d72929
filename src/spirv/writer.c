/* Appends instructions to the module's sections, and keeps declarations unique. */
#include <string.h>

#include "spirv/emitter.h"

typedef struct {
    uint32_t position; /* In SECTION_DECLARATIONS. */
    uint32_t stride;
} Declared;

typedef struct {
    const char *text;
    Id id;
} DeclaredText;

Id spirv_recall(const Map *map, const void *key)
{
    const Id *id = map_get(map, pointer_key(key));
    return id ? *id : 0;
}

Id spirv_remember(Emitter *emitter, Map *map, const void *key, Id id)
{
    Id *stored = ARENA_NEW(emitter->arena, Id);
    *stored = id;
    map_put(emitter->arena, map, pointer_key(key), stored);
    return id;
}

void spirv_check_limit(Emitter *emitter, uint32_t count, uint32_t limit, const char *what)
{
    if (count > limit)
        report_fatal(emitter->compilation, emitter->loc, "SPIR-V has a limit of %u %s", limit,
                     what);
}

/* Writes the first word, and gives room for `count` more. */
static inline uint32_t *begin_instruction(Emitter *emitter, Section section, SpvOp op,
                                          uint32_t count)
{
    if (count >= SPIRV_MAX_INSTRUCTION_WORDS)
        report_fatal(emitter->compilation, emitter->loc,
                     "an %s here would be longer than SPIR-V's limit of %d words",
                     spirv_enumerant_name(KIND_OP, op), SPIRV_MAX_INSTRUCTION_WORDS);
    Words *words = &emitter->sections[section];
    VEC_RESERVE(emitter->arena, *words, count + 1);
    uint32_t *first = words->items + words->count;
    words->count += count + 1;
    *first = (count + 1) << 16 | op;
    return first + 1;
}

void spirv_write(Emitter *emitter, Section section, SpvOp op, const uint32_t *words, uint32_t count)
{
    uint32_t *next = begin_instruction(emitter, section, op, count);
    for (uint32_t i = 0; i < count; i++)
        next[i] = words[i];
}

Id spirv_define(Emitter *emitter, Section section, SpvOp op, Id type, const uint32_t *words,
                uint32_t count)
{
    uint32_t *next = begin_instruction(emitter, section, op, count + (type ? 2 : 1));
    if (type)
        *next++ = type;
    Id id = *next++ = spirv_new_id(emitter);
    for (uint32_t i = 0; i < count; i++)
        next[i] = words[i];
    return id;
}

static Id declare_with_stride(Emitter *emitter, SpvOp op, Id type, const uint32_t *words,
                              uint32_t count, uint32_t stride)
{
    uint64_t hash = hash_mix(op, (uint64_t)type << 32 | stride);
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, words[i]);

    const Words *section = &emitter->sections[SECTION_DECLARATIONS];
    uint32_t id_at = type ? 2 : 1;
    Declared *declared;
    for (MapProbe probe = map_probe(&emitter->declared, hash); (declared = map_next(&probe));) {
        const uint32_t *other = section->items + declared->position;
        if (other[0] == ((id_at + 1 + count) << 16 | op) && (!type || other[1] == type) &&
            declared->stride == stride &&
            (!count || memcmp(other + id_at + 1, words, count * sizeof *words) == 0))
            return other[id_at];
    }

    declared = ARENA_NEW(emitter->arena, Declared);
    *declared = (Declared){section->count, stride};
    map_add(emitter->arena, &emitter->declared, hash, declared);
    Id id = spirv_define(emitter, SECTION_DECLARATIONS, op, type, words, count);
    if (stride && stride != STRIDE_OF_DESCRIPTOR)
        spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationArrayStride, stride));
    return id;
}

Id spirv_declare(Emitter *emitter, SpvOp op, Id type, const uint32_t *words, uint32_t count)
{
    return declare_with_stride(emitter, op, type, words, count, 0);
}

Id spirv_declare_array(Emitter *emitter, Id element, Id length, uint32_t stride)
{
    if (!length)
        return declare_with_stride(emitter, SpvOpTypeRuntimeArray, 0, WORDS(element), stride);
    return declare_with_stride(emitter, SpvOpTypeArray, 0, WORDS(element, length), stride);
}

Id spirv_declare_text(Emitter *emitter, SpvOp op, const char *text)
{
    uint64_t hash = hash_bytes(text, strlen(text)) << 1 | (op == SpvOpString);
    DeclaredText *declared;
    for (MapProbe probe = map_probe(&emitter->strings, hash); (declared = map_next(&probe));)
        if (strcmp(declared->text, text) == 0)
            return declared->id;

    static const char non_semantic[] = "NonSemantic.";
    if (op == SpvOpExtInstImport && !spirv_is_at_least(emitter, 6) &&
        strncmp(text, non_semantic, sizeof non_semantic - 1) == 0)
        spirv_need_extension(emitter, "SPV_KHR_non_semantic_info", text);

    uint32_t base = emitter->operands.count;
    spirv_push_text(emitter, text);
    Section section = op == SpvOpString ? SECTION_SOURCES : SECTION_IMPORTS;
    declared = ARENA_NEW(emitter->arena, DeclaredText);
    *declared = (DeclaredText){text, spirv_define_pushed(emitter, section, op, 0, base)};
    map_add(emitter->arena, &emitter->strings, hash, declared);
    return declared->id;
}

void spirv_push_bytes(Emitter *emitter, const char *text, size_t size)
{
    uint32_t whole = (uint32_t)(size / 4);
    VEC_RESERVE(emitter->arena, emitter->operands, whole + 1);
    uint32_t *words = emitter->operands.items + emitter->operands.count;
    emitter->operands.count += whole + 1;

    const unsigned char *bytes = (const unsigned char *)text;
    for (uint32_t i = 0; i < whole; i++, bytes += 4)
        words[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    words[whole] = 0;
    for (uint32_t i = 0; i < size % 4; i++)
        words[whole] |= (uint32_t)bytes[i] << (8 * i);
}

void spirv_push_text(Emitter *emitter, const char *text)
{
    spirv_push_bytes(emitter, text, strlen(text));
}

/* The words stay in place until the next push. */
static inline uint32_t pop_to(Emitter *emitter, uint32_t base)
{
    uint32_t count = emitter->operands.count - base;
    emitter->operands.count = base;
    return count;
}

void spirv_write_pushed(Emitter *emitter, Section section, SpvOp op, uint32_t base)
{
    spirv_write(emitter, section, op, emitter->operands.items + base, pop_to(emitter, base));
}

Id spirv_define_pushed(Emitter *emitter, Section section, SpvOp op, Id type, uint32_t base)
{
    uint32_t count = pop_to(emitter, base);
    return spirv_define(emitter, section, op, type, emitter->operands.items + base, count);
}

Id spirv_declare_pushed(Emitter *emitter, SpvOp op, Id type, uint32_t base)
{
    return spirv_declare(emitter, op, type, emitter->operands.items + base, pop_to(emitter, base));
}
