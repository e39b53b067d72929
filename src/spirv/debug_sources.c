/* Source files in debug information: their names, their text, and positions in them. */
#include <string.h>

#include "spirv/debug_info.h"

/* What fits in one instruction beside its other operands. */
enum { MAX_TEXT_BYTES = 4 * (SPIRV_MAX_INSTRUCTION_WORDS - 8) };

Id debug_string(Emitter *emitter, const char *text)
{
    return spirv_declare_text(emitter, SpvOpString, text ? text : "");
}

uint32_t debug_number(Emitter *emitter, uint32_t value)
{
    return emitter->debug->is_non_semantic ? spirv_uint(emitter, value) : value;
}

uint32_t debug_begin(Emitter *emitter, SpvDebugOp op)
{
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, emitter->debug->set);
    spirv_push(emitter, op);
    return base;
}

Id debug_declare(Emitter *emitter, uint32_t base)
{
    return spirv_declare_pushed(emitter, SpvOpExtInst, emitter->debug->void_type, base);
}

/* Pushes as much of `*text` as one instruction holds, in whole characters, and moves past it. */
static void push_piece(Emitter *emitter, const char **text, const char *end)
{
    size_t size = (size_t)(end - *text);
    if (size > MAX_TEXT_BYTES) {
        size = MAX_TEXT_BYTES;
        while (size > MAX_TEXT_BYTES - 3 && ((*text)[size] & 0xC0) == 0x80)
            size--;
    }
    spirv_push_bytes(emitter, *text, size);
    *text += size;
}

static void write_source(Emitter *emitter, Id name, const char *text)
{
    uint32_t version = emitter->rules->source_version;
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, SpvSourceLanguageHLSL);
    spirv_push(emitter, version ? version : emitter->options->shader_model * 10);
    if (name)
        spirv_push(emitter, name);
    const char *end = text ? text + strlen(text) : NULL;
    if (text)
        push_piece(emitter, &text, end);
    spirv_write_pushed(emitter, SECTION_SOURCES, SpvOpSource, base);
    while (text != end) {
        push_piece(emitter, &text, end);
        spirv_write_pushed(emitter, SECTION_SOURCES, SpvOpSourceContinued, base);
    }
}

static Id declare_piece(Emitter *emitter, const char **text, const char *end)
{
    uint32_t base = emitter->operands.count;
    push_piece(emitter, text, end);
    return spirv_define_pushed(emitter, SECTION_SOURCES, SpvOpString, 0, base);
}

static Id declare_source(Emitter *emitter, Id name, const char *text)
{
    const char *end = text ? text + strlen(text) : NULL;
    uint32_t base = debug_begin(emitter, SpvDebugSource);
    spirv_push(emitter, name);
    if (text)
        spirv_push(emitter, declare_piece(emitter, &text, end));
    Id source = debug_declare(emitter, base);
    while (text != end && emitter->debug->is_non_semantic) {
        base = debug_begin(emitter, SpvDebugSourceContinued);
        spirv_push(emitter, declare_piece(emitter, &text, end));
        debug_declare(emitter, base);
    }
    return source;
}

/* A comment may hold a zero byte, but a string cannot. */
static const char *text_of(Emitter *emitter, const SourceFile *file)
{
    if (strlen(file->text) == file->size)
        return file->text;
    char *text = arena_copy(emitter->arena, file->text, file->size);
    for (uint32_t i = 0; i < file->size; i++)
        if (!text[i])
            text[i] = ' ';
    return text;
}

/* `path` is not the file's own after a #line that names another. */
static const DebugPosition *find_file(Emitter *emitter, const SourceFile *file, const char *path)
{
    DebugInfo *debug = emitter->debug;
    DebugPosition *found = map_get(&debug->files, pointer_key(path));
    if (found)
        return found;
    Id name = debug_string(emitter, path);
    found = map_get(&debug->files, name); /* No address is as low as an id. */
    if (!found) {
        found = ARENA_NEW(emitter->arena, DebugPosition);
        found->file = name;
        const char *text =
            debug->has_text && strcmp(path, file->path) == 0 ? text_of(emitter, file) : NULL;
        if (debug->set)
            found->source = declare_source(emitter, name, text);
        if (!debug->is_non_semantic)
            write_source(emitter, name, text);
        map_put(emitter->arena, &debug->files, name, found);
    }
    map_put(emitter->arena, &debug->files, pointer_key(path), found);
    return found;
}

DebugPosition debug_position(Emitter *emitter, SourceLoc loc)
{
    Sources *sources = &emitter->compilation->sources;
    SourcePosition resolved = sources_resolve(sources, loc);
    if (!resolved.file)
        return *find_file(emitter, sources->files.items[0], sources->files.items[0]->path);
    /* These sets' positions must lie within the text that they embed, so #line cannot move them. */
    bool is_physical = emitter->debug->set && emitter->debug->has_text;
    DebugPosition position =
        *find_file(emitter, resolved.file, is_physical ? resolved.file->path : resolved.path);
    position.line = is_physical ? resolved.file_line : resolved.line;
    position.column = resolved.column;
    return position;
}

void debug_push_position(Emitter *emitter, SourceLoc loc)
{
    DebugPosition position = debug_position(emitter, loc);
    spirv_push(emitter, position.source);
    spirv_push(emitter, debug_number(emitter, position.line));
    spirv_push(emitter, debug_number(emitter, position.column));
}

static void declare_unit(Emitter *emitter)
{
    enum { VERSION = 1, DWARF_VERSION = 4 };
    uint32_t base = debug_begin(emitter, SpvDebugCompilationUnit);
    spirv_push(emitter, debug_number(emitter, VERSION));
    spirv_push(emitter, debug_number(emitter, DWARF_VERSION));
    spirv_push(emitter, debug_position(emitter, 0).source);
    spirv_push(emitter, debug_number(emitter, SpvSourceLanguageHLSL));
    emitter->debug->unit = debug_declare(emitter, base);
}

static void write_command_line(Emitter *emitter)
{
    uint32_t base = emitter->operands.count;
    const char *text = arena_format(emitter->arena, "hlslc %s", emitter->options->command_line);
    push_piece(emitter, &text, text + strlen(text));
    spirv_write_pushed(emitter, SECTION_PROCESSES, SpvOpModuleProcessed, base);
}

void spirv_write_sources(Emitter *emitter)
{
    uint32_t flags = emitter->options->debug;
    if (flags & DEBUG_TOOL && emitter->options->command_line && spirv_is_at_least(emitter, 1))
        write_command_line(emitter);
    if (!(flags & ~(uint32_t)DEBUG_TOOL)) {
        if (!emitter->options->strip_names)
            write_source(emitter, 0, NULL);
        return;
    }

    DebugInfo *debug = emitter->debug = ARENA_NEW(emitter->arena, DebugInfo);
    debug->is_non_semantic = flags & DEBUG_VULKAN;
    debug->has_lines = flags & (DEBUG_LINE | DEBUG_SCOPES);
    debug->has_text = flags & DEBUG_SOURCE;
    emitter->loc = 0;
    if (flags & DEBUG_SCOPES) {
        SpirvKind set = debug->is_non_semantic ? KIND_SHADER_DEBUG_SET : KIND_OPENCL_DEBUG_SET;
        debug->set =
            spirv_declare_text(emitter, SpvOpExtInstImport, grammar_name(grammar_kinds[set].name));
        debug->void_type = spirv_declare(emitter, SpvOpTypeVoid, 0, NO_WORDS);
        declare_unit(emitter);
    }
    if (debug->is_non_semantic)
        write_source(emitter, 0, NULL);

    /* A debugger that compiles the shader again needs every file, even one that made no code. */
    const Sources *sources = &emitter->compilation->sources;
    for (uint32_t i = 0; i < (debug->has_text ? sources->files.count : 1); i++)
        find_file(emitter, sources->files.items[i], sources->files.items[i]->path);
}
