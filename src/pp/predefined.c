/* The macros that exist before the main file. Few shaders use any of a peer's, so each is defined
 * only when its name is first met. The options' are written out as #define lines, so that messages
 * can show them like any others. */
#include "pp/preprocessor.h"

typedef enum {
    FROM_TABLE,
    FROM_STAGE, /* Defined only for the row's stage. */
    FROM_16BIT_TYPES,
    FROM_HLSL_VERSION,
    FROM_TARGET_STAGE,
    FROM_MODEL_MAJOR,
    FROM_MODEL_MINOR,
    FROM_SPIRV_MAJOR,
    FROM_SPIRV_MINOR
} ValueSource;

typedef struct {
    char name[35], value[24];
    uint8_t dialects; /* A bit for each. */
    uint8_t kind;     /* MacroKind */
    uint8_t source;   /* ValueSource */
    uint8_t stage;
} Predefined;

enum { DXC = 1 << DIALECT_DXC, GLSLANG = 1 << DIALECT_GLSLANG, BOTH = DXC | GLSLANG };

static const Predefined predefined[] = {
#define CONSTANT(dialects, name, value) {{name}, {value}, dialects, MACRO_OBJECT, FROM_TABLE, 0},
#define OPTION(name, source) {{name}, "1", DXC, MACRO_OBJECT, FROM_##source, 0},
#define STAGE(name, stage) {{name}, "1", GLSLANG, MACRO_OBJECT, FROM_STAGE, STAGE_##stage},
#define COMPUTED(dialects, name, kind) {{name}, "", dialects, MACRO_##kind, FROM_TABLE, 0},
#include "pp/predefined.def"
#undef CONSTANT
#undef OPTION
#undef STAGE
#undef COMPUTED
};

static uint32_t dxc_stage_number(Stage stage)
{
    enum { LIBRARY = 6 };
    static const uint8_t numbers[] = {
        [STAGE_NONE] = LIBRARY, [STAGE_PIXEL] = 0, [STAGE_VERTEX] = 1,
        [STAGE_GEOMETRY] = 2,   [STAGE_HULL] = 3,  [STAGE_DOMAIN] = 4,
        [STAGE_COMPUTE] = 5,    [STAGE_MESH] = 13, [STAGE_AMPLIFICATION] = 14};
    return stage < COUNT_OF(numbers) ? numbers[stage] : LIBRARY;
}

/* Returns false if these options leave the macro undefined. */
static bool write_value(Text *text, const Predefined *row, const Options *options)
{
    const uint32_t numbers[] = {[FROM_HLSL_VERSION] = options->hlsl_version,
                                [FROM_TARGET_STAGE] = dxc_stage_number(options->stage),
                                [FROM_MODEL_MAJOR] = options->shader_model / 10,
                                [FROM_MODEL_MINOR] = options->shader_model % 10,
                                [FROM_SPIRV_MAJOR] = options->spirv_version >> 16,
                                [FROM_SPIRV_MINOR] = options->spirv_version >> 8 & 0xFF};
    if (row->source >= FROM_HLSL_VERSION)
        text_add_unsigned(text, numbers[row->source]);
    else
        text_add(text, row->value);
    if (row->source == FROM_STAGE)
        return options->stage == row->stage;
    return row->source != FROM_16BIT_TYPES || options->enable_16bit_types;
}

static void define(Compilation *compilation, Name *name, const Predefined *row)
{
    Text text = {.arena = compilation->arena};
    VEC_RESERVE(text.arena, text.bytes, sizeof row->value + FILE_PADDING);
    if (!write_value(&text, row, compilation->options))
        return;
    name->macro = ARENA_NEW(compilation->arena, Macro);
    *name->macro = (Macro){.text = text.bytes.items, .size = text.bytes.count, .kind = row->kind};
}

static void define_if_predefined(void *user, Name *name)
{
    Compilation *compilation = user;
    const char *text = name->text;
    if (memcmp(text, "__", 2) != 0 && memcmp(text, "_P", 2) != 0 && memcmp(text, "GL", 2) != 0 &&
        memcmp(text, "VU", 2) != 0)
        return;
    for (const Predefined *row = predefined; row < predefined + COUNT_OF(predefined); row++)
        if (!memcmp(row->name, text, 4) && (row->dialects >> compilation->dialect & 1) &&
            !strcmp(row->name, text))
            define(compilation, name, row);
}

void predefine_all_macros(Preprocessor *pp)
{
    Compilation *compilation = pp->compilation;
    names_watch(&compilation->names, NULL, NULL);
    for (const Predefined *row = predefined; row < predefined + COUNT_OF(predefined); row++) {
        if (!(row->dialects >> compilation->dialect & 1))
            continue;
        uint32_t name_count = compilation->names.count;
        Name *name = names_intern_string(&compilation->names, row->name);
        if (compilation->names.count > name_count)
            define(compilation, name, row);
    }
}

/* An option defines one macro, whatever it holds: it ends at a line end. */
static void add_first_line(Text *text, const char *string)
{
    text_add_bytes(text, string, strcspn(string, "\r\n"));
}

static void add_option(Text *text, MacroOption option)
{
    text_add(text, option.value ? "#define " : "#undef ");
    add_first_line(text, option.name);
    text_add_char(text, ' ');
    add_first_line(text, option.value ? option.value : "");
    /* A final backslash has an empty line to join. */
    text_add(text, "\n\n");
}

void predefine_macros(Preprocessor *pp)
{
    Compilation *compilation = pp->compilation;
    const Options *options = compilation->options;
    names_watch(&compilation->names, define_if_predefined, compilation);
    Text *text = &pp->scratch;
    text->bytes.count = 0;
    VEC_EACH (i, options->macros)
        add_option(text, options->macros.items[i]);
    if (options->preamble)
        text_add(text, options->preamble);
    if (text->bytes.count)
        include_text(pp, "<command line>", text);
}
