/* The header has its own table of names, and imports the includer's macro for each name as it first
 * meets it. So the table is the list of all that the header depends on. An includer has only macros
 * and open files so far, so adopting moves those few into the header's table, not the other way. */
#include "pp/header.h"

#include "pp/preprocessor.h"

/* A header's locations follow those of any includer. */
#define FIRST_HEADER_LOC (FIRST_MACRO_LOC / 2)
#define FIRST_HEADER_MACRO_LOC (FIRST_MACRO_LOC + (1U << 24))

typedef struct {
    Name *name;
    Macro *macro;
} Import;

struct Header {
    Preprocessor pp;
    Names *includer_names; /* Only while it is made. */
    VEC(Import) imports;
    Map imported_names; /* By where the first includer defined them. */
};

/* If both the includer and the header are, then together they pass no limit. */
static bool is_far_from_limits(const Preprocessor *pp)
{
    return pp->deepest_inclusion < MAX_INCLUDE_DEPTH / 2 &&
           pp->inclusion_count < MAX_INCLUSIONS / 2 && pp->included_size < MAX_SOURCE_SIZE / 2 &&
           pp->expanded_count < MAX_EXPANDED_TOKENS / 2 && pp->output.count < MAX_TOKENS / 2;
}

/* The folders of the files that are open around the header, innermost first and each once. */
static Strings outer_folders(const Preprocessor *includer, Arena *arena)
{
    Strings folders = {0};
    for (uint32_t i = includer->inclusions.count - 1; i--;) {
        const char *path = includer->inclusions.items[i].file->source.path;
        const char *folder = arena_copy(arena, path, path_folder_length(path));
        bool is_new = true;
        VEC_EACH (j, folders)
            is_new &= strcmp(folders.items[j], folder) != 0;
        if (is_new)
            VEC_PUSH(arena, folders, folder);
    }
    return folders;
}

static void describe_folders(Text *context, Strings folders)
{
    text_add_bytes(context, (const char *)&folders.count, sizeof folders.count);
    VEC_EACH (i, folders)
        text_add_bytes(context, folders.items[i], strlen(folders.items[i]) + 1);
}

bool header_describe_context(Preprocessor *includer, Text *context)
{
    const Compilation *compilation = includer->compilation;
    const Options *options = compilation->options;
    if (compilation->error_count || includer->pushed_warning_levels.count ||
        includer->next_macro_loc > FIRST_HEADER_MACRO_LOC || !is_far_from_limits(includer))
        return false;
    /* Every option that src/pp, src/parse and src/sema read, other than for predefined macros. */
    const uint32_t settings[] = {options->dialect,
                                 options->hlsl_version,
                                 options->shader_model,
                                 options->enable_16bit_types,
                                 options->row_major,
                                 options->dx9_compatible,
                                 options->ignore_line_directives,
                                 options->legacy_macro_expansion,
                                 options->no_warnings,
                                 compilation->warnings_are_errors,
                                 includer->reader.read != NULL,
                                 includer->packing,
                                 includer->counter};
    text_add_bytes(context, (const char *)settings, sizeof settings);
    text_add_bytes(context, (const char *)VEC_LAST(compilation->warning_levels).levels,
                   WARNING_COUNT);
    describe_folders(context, outer_folders(includer, includer->arena));
    describe_folders(context, options->include_folders);
    predefine_all_macros(includer);
    return true;
}

/* Macros. */

static Name *same_name(Names *names, const Name *name)
{
    return name ? names_intern(names, name->text, name->length) : NULL;
}

/* Makes a macro of another table refer to `names`. */
static void move_macro(Macro *macro, Names *names)
{
    Name **parameters = ARENA_ARRAY(names->arena, Name *, macro->parameter_count);
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        parameters[i] = same_name(names, macro->parameters[i]);
    macro->parameters = parameters;
    macro->body = NULL;
}

static void import_macro(void *user, Name *name)
{
    Header *header = user;
    Compilation *compilation = header->pp.compilation;
    const Name *outer = names_find(header->includer_names, name);
    if (!outer || !outer->macro)
        return;
    Macro *macro = arena_copy(compilation->arena, outer->macro, sizeof *macro);
    char *text = arena_alloc(compilation->arena, (size_t)macro->size + FILE_PADDING);
    macro->text = memcpy(text, macro->text, macro->size);
    /* A parameter's name may be another macro's. */
    nesting_enter(compilation, 0);
    move_macro(macro, &compilation->names);
    nesting_leave(compilation);
    name->macro = macro;
    VEC_PUSH(compilation->arena, header->imports, (Import){name, macro});
    map_put(compilation->arena, &header->imported_names, macro->loc, name);
}

static bool macros_are_identical(const Macro *macro, const Macro *other)
{
    return other && macro->kind == other->kind && !macro->loc == !other->loc &&
           macro->size == other->size && !memcmp(macro->text, other->text, macro->size);
}

static bool macros_fit(const Header *header, const Names *includer_names)
{
    VEC_EACH (i, header->imports) {
        const Import *import = &header->imports.items[i];
        const Name *outer = names_find(includer_names, import->name);
        if (!outer || !macros_are_identical(import->macro, outer->macro))
            return false;
    }
    uint32_t met_count = 0;
    for (const Name *name = includer_names->newest; name; name = name->older)
        met_count += name->macro && names_find(&header->pp.compilation->names, name);
    return met_count == header->imports.count;
}

/* Files. */

static File *own_file(const Header *header)
{
    return header->pp.inclusions.items[0].file;
}

/* A file that the includer has met may have `#pragma once`, or be known there by another path. */
static bool files_fit(const Header *header, const Preprocessor *includer)
{
    const File *entered = VEC_LAST(includer->inclusions).file;
    VEC_EACH (i, header->pp.known_paths) {
        const KnownPath *known = header->pp.known_paths.items[i];
        const File *met = include_known_file(includer, known->path, known->file->identity);
        bool is_the_header = met == entered && known->file == own_file(header);
        if (met && met->status != FILE_ABSENT && !is_the_header)
            return false;
    }
    return true;
}

bool header_fits(const Header *header, Preprocessor *includer)
{
    return macros_fit(header, &includer->compilation->names) && files_fit(header, includer);
}

Header *header_preprocess(Preprocessor *includer, Compilation *compilation, Arena *token_arena,
                          uint32_t token_count)
{
    Header *header = ARENA_NEW(compilation->arena, Header);
    header->includer_names = &includer->compilation->names;
    names_watch(&compilation->names, import_macro, header);
    VEC_LAST(compilation->warning_levels) = VEC_LAST(includer->compilation->warning_levels);
    VEC_LAST(compilation->warning_levels).from = 0;

    Preprocessor *pp = &header->pp;
    preprocessor_init(pp, compilation, includer->reader, PURPOSE_COMPILE);
    pp->outer_folders = outer_folders(includer, pp->arena);
    pp->lexer.start_loc = FIRST_HEADER_LOC;
    pp->next_macro_loc = FIRST_HEADER_MACRO_LOC;
    pp->packing = includer->packing;
    pp->counter = includer->counter;
    pp->token_arena = token_arena;
    preprocessor_reserve(pp, token_count + token_count / 8);
    const char *path = VEC_LAST(includer->inclusions).file->source.path;
    include_main_file(pp, &(MainFile){.path = arena_copy_string(pp->arena, path)});
    preprocessor_finish(pp);
    /* The checker adds names too, and `macros_fit` takes each for one that was looked up. */
    names_watch(&compilation->names, import_macro, header);
    bool is_usable =
        !compilation->diagnostics.count && is_far_from_limits(pp) && files_fit(header, includer);
    return is_usable ? header : NULL;
}

const Tokens *header_tokens(const Header *header)
{
    return &header->pp.output;
}

/* Adopting. */

static SourceLoc includer_definition(const Header *header, const Names *names, SourceLoc imported)
{
    return names_find(names, map_get(&header->imported_names, imported))->macro->loc;
}

static void adopt_sources(const Header *header, Preprocessor *includer)
{
    Arena *arena = includer->arena;
    Sources *sources = &includer->compilation->sources;
    const Sources *own = &header->pp.compilation->sources;
    SourceLoc included_at = VEC_LAST(includer->inclusions).span.included_at;
    for (uint32_t i = 1; i < own->files.count; i++)
        VEC_PUSH(arena, sources->files, own->files.items[i]);
    VEC_EACH (i, own->spans) {
        SourceSpan span = own->spans.items[i];
        span.included_at = span.included_at ? span.included_at : included_at;
        VEC_PUSH(arena, sources->spans, span);
    }
    VEC_RESERVE(arena, sources->macro_uses, 2 * own->macro_uses.count);
    VEC_EACH (i, own->macro_uses) {
        MacroUse use = own->macro_uses.items[i];
        if (use.definition < FIRST_HEADER_LOC)
            use.definition =
                includer_definition(header, &includer->compilation->names, use.definition);
        VEC_PUSH(arena, sources->macro_uses, use);
    }
}

static void adopt_names(const Header *header, Preprocessor *includer)
{
    Names *names = &includer->compilation->names;
    const Names *own = &header->pp.compilation->names;
    Name *newest = names->newest;
    /* What the header has made of an import stands. */
    VEC_EACH (i, header->imports) {
        const Import *import = &header->imports.items[i];
        if (import->name->macro != import->macro)
            names_find(names, import->name)->macro = NULL;
    }
    *names = *own;
    names->arena = includer->arena;
    names_watch(names, NULL, NULL);
    for (const Name *old = newest; old; old = old->older) {
        if (old->macro) {
            move_macro(old->macro, names);
            same_name(names, old)->macro = old->macro;
        }
    }
    VEC_EACH (i, includer->inclusions)
        includer->inclusions.items[i].guard = same_name(names, includer->inclusions.items[i].guard);
    VEC_EACH (i, includer->known_paths) {
        File *file = includer->known_paths.items[i]->file;
        file->guard = same_name(names, file->guard);
    }
}

static void adopt_files(const Header *header, Preprocessor *includer)
{
    File *entered = VEC_LAST(includer->inclusions).file;
    entered->guard = own_file(header)->guard;
    entered->is_once |= own_file(header)->is_once;
    VEC_EACH (i, header->pp.known_paths) {
        const KnownPath *known = header->pp.known_paths.items[i];
        include_remember(includer, known->path,
                         known->file == own_file(header) ? entered : known->file);
    }
}

void header_adopt(const Header *header, Preprocessor *includer)
{
    const Preprocessor *own = &header->pp;
    adopt_sources(header, includer);
    adopt_names(header, includer);
    adopt_files(header, includer);
    for (uint32_t i = 1; i < own->compilation->warning_levels.count; i++)
        VEC_PUSH(includer->arena, includer->compilation->warning_levels,
                 own->compilation->warning_levels.items[i]);
    includer->pushed_warning_levels = own->pushed_warning_levels;
    includer->packing = own->packing;
    includer->counter = own->counter;
    includer->next_macro_loc = own->next_macro_loc;
    includer->inclusion_count += own->inclusion_count;
    includer->included_size += own->included_size - own_file(header)->source.size;
    includer->expanded_count += own->expanded_count;
    includer->adopted_token_count = own->output.count - 1;
    /* The includer's lexer now stands at the header's end. */
    includer->lexer = own->lexer;
    includer->lexer.compilation = includer->compilation;
}
