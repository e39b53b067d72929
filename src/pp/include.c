/* #include: finding files, reading each once, and the stack of those that are open. A file that
 * has `#pragma once`, or whose guard is defined, is not even scanned a second time. */
#include "pp/file_cache.h"
#include "pp/preprocessor.h"
#include "pp/scan.h"

typedef struct {
    const char *name; /* Null after an error. */
    SourceLoc loc;
    bool is_angled;
} HeaderName;

/* Reading. */

static File *new_file(Preprocessor *pp, const char *path, FileText text)
{
    File *file = ARENA_NEW(pp->arena, File);
    file->source = (SourceFile){.path = path, .text = text.text, .size = text.size};
    file->status = text.status;
    file->identity = text.identity;
    return file;
}

static FileText ask_reader(Preprocessor *pp, const char *path)
{
    FileBytes contents = {0};
    FileStatus status = pp->reader.read(pp->reader.user, path, &contents);
    if (status != FILE_FOUND)
        return (FileText){.status = status};
    return file_from_bytes(pp->arena, contents.bytes, contents.size);
}

static File *file_with_identity(const Preprocessor *pp, uint64_t identity)
{
    return identity ? map_get(&pp->files_by_identity, identity) : NULL;
}

static File *read_file(Preprocessor *pp, const char *path)
{
    FileCache *cache = pp->reader.cache;
    const FileText *cached = cache ? file_cache_find(cache, path) : NULL;
    FileText text = cached ? *cached : pp->reader.read ? ask_reader(pp, path) : disk_find(path);
    File *same = file_with_identity(pp, text.identity);
    if (same)
        return same;
    if (text.status == FILE_FOUND && !text.text)
        text = disk_read(pp->arena, path, text);
    if (cache && !cached && text.status != FILE_UNREADABLE)
        file_cache_add(cache, path, &text);
    return new_file(pp, path, text);
}

static uint64_t hash_path(const char *path)
{
    return hash_bytes(path, strlen(path));
}

void include_remember(Preprocessor *pp, const char *path, File *file)
{
    KnownPath *known = ARENA_NEW(pp->arena, KnownPath);
    *known = (KnownPath){path, file};
    VEC_PUSH(pp->arena, pp->known_paths, known);
    map_add(pp->arena, &pp->files_by_path, hash_path(path), known);
    if (file->identity)
        map_put(pp->arena, &pp->files_by_identity, file->identity, file);
}

File *include_known_file(const Preprocessor *pp, const char *path, uint64_t identity)
{
    MapProbe probe = map_probe(&pp->files_by_path, hash_path(path));
    for (const KnownPath *known; (known = map_next(&probe));)
        if (!strcmp(known->path, path))
            return known->file;
    return file_with_identity(pp, identity);
}

static File *file_at(Preprocessor *pp, const char *path)
{
    File *file = include_known_file(pp, path, 0);
    if (file)
        return file;
    path = arena_copy_string(pp->arena, path);
    file = read_file(pp, path);
    include_remember(pp, path, file);
    return file;
}

/* Searching. */

/* On the disk `..` is the system's to resolve, since a folder may be a link. */
static const char *candidate_path(Preprocessor *pp, const char *folder, size_t folder_length,
                                  const char *name)
{
    const char *path = path_join(&pp->scratch, folder, folder_length, name);
    return pp->reader.read ? path_collapse(&pp->scratch) : path;
}

static uint32_t place_count(const Preprocessor *pp)
{
    return pp->inclusions.count + pp->outer_folders.count +
           pp->compilation->options->include_folders.count;
}

/* The places are the open files' folders, innermost first, and the include folders. Angle brackets
 * put the include folders first. */
static const char *path_in_place(Preprocessor *pp, HeaderName header, uint32_t place)
{
    const Strings *folders = &pp->compilation->options->include_folders;
    uint32_t own_count = pp->inclusions.count;
    uint32_t open_count = own_count + pp->outer_folders.count;
    if (header.is_angled)
        place = (place + open_count) % place_count(pp);
    if (place >= own_count) {
        const char *folder = place < open_count ? pp->outer_folders.items[place - own_count]
                                                : folders->items[place - open_count];
        return candidate_path(pp, folder, strlen(folder), header.name);
    }
    const char *includer = pp->inclusions.items[own_count - 1 - place].file->source.path;
    return candidate_path(pp, includer, path_folder_length(includer), header.name);
}

static File *search(Preprocessor *pp, HeaderName header, bool in_any_case)
{
    for (uint32_t place = 0; place < place_count(pp); place++) {
        const char *path = path_in_place(pp, header, place);
        if (in_any_case)
            path = disk_correct_case(pp->arena, path);
        File *file = path ? file_at(pp, path) : NULL;
        if (file && file->status != FILE_ABSENT)
            return file;
    }
    return NULL;
}

static File *find_header(Preprocessor *pp, HeaderName header)
{
    File *file = search(pp, header, false);
    if (file || pp->reader.read)
        return file;
    file = search(pp, header, true);
    if (file)
        report_warning(pp->compilation, WARNING_INCLUDE_CASE, header.loc,
                       "'%s' differs in letter case from the file '%s'", header.name,
                       file->source.path);
    return file;
}

/* Written out, a name between angle brackets is not tokens: it may hold `//` or a macro's name. */
static const char *read_angled_text(Preprocessor *pp)
{
    const char *start = pp->lexer.next;
    const char *end = scan_to(start, ANY_OF('>', '\n'));
    if (*end != '>')
        return NULL;
    pp->lexer.next = end + 1;
    return arena_copy(pp->arena, start, (size_t)(end - start));
}

static const char *read_angled_tokens(Preprocessor *pp)
{
    Text text = {.arena = pp->arena};
    for (Token token; (token = expand_next(pp)).kind != TOKEN_GREATER;) {
        if (token.kind == TOKEN_END)
            return NULL;
        if (text.bytes.count && (token.flags & TOKEN_AFTER_SPACE))
            text_add_char(&text, ' ');
        token_write(&text, &token);
    }
    return text_string(&text);
}

static HeaderName read_header_name(Preprocessor *pp)
{
    Token token = expand_next(pp);
    HeaderName header = {.loc = token.loc, .is_angled = token.kind == TOKEN_LESS};
    if (token.kind == TOKEN_STRING)
        header.name = arena_copy(pp->arena, token.text + 1, token.length - 2U);
    else if (header.is_angled)
        header.name = pp->expansions.count ? read_angled_tokens(pp) : read_angled_text(pp);
    if (!header.name || !*header.name) {
        report_error(pp->compilation, token.loc, "expected \"FILE\" or <FILE>");
        header.name = NULL;
    }
    return header;
}

bool include_exists(Preprocessor *pp)
{
    Token parenthesis = expand_next_raw(pp);
    HeaderName header = {0};
    if (parenthesis.kind == TOKEN_LEFT_PAREN) {
        header = read_header_name(pp);
        if (!header.name)
            return false;
        parenthesis = expand_next(pp);
    }
    if (header.name && parenthesis.kind == TOKEN_RIGHT_PAREN)
        return find_header(pp, header) != NULL;
    report_error(pp->compilation, parenthesis.loc, "'__has_include' needs parentheses");
    return false;
}

/* The stack of open files. */

/* Locations go on from where the lexer stands, at `offset` in the innermost file. */
static void start_span(Preprocessor *pp, uint32_t offset)
{
    Inclusion *inclusion = &VEC_LAST(pp->inclusions);
    const SourceFile *source = &inclusion->file->source;
    SourceLoc first =
        1 + (pp->lexer.start ? lexer_loc(&pp->lexer, pp->lexer.next) : pp->lexer.start_loc);
    inclusion->span.first = first;
    inclusion->span.offset = offset;
    VEC_PUSH(pp->arena, pp->compilation->sources.spans, inclusion->span);
    pp->lexer = (Lexer){.compilation = pp->compilation,
                        .start = source->text,
                        .next = source->text + offset,
                        .end = source->text + source->size,
                        .start_loc = first - offset,
                        .flags = TOKEN_STARTS_LINE};
}

static uint32_t current_offset(const Preprocessor *pp)
{
    return (uint32_t)(pp->lexer.next - pp->lexer.start);
}

static void check_limits(Preprocessor *pp, const File *file, SourceLoc loc)
{
    if (pp->inclusions.count > MAX_INCLUDE_DEPTH)
        report_fatal(pp->compilation, loc, "includes nest deeper than the limit of %d",
                     MAX_INCLUDE_DEPTH);
    if (pp->deepest_inclusion < pp->inclusions.count)
        pp->deepest_inclusion = pp->inclusions.count;
    pp->included_size += file->source.size;
    if (file->status == FILE_TOO_LARGE || pp->included_size > MAX_SOURCE_SIZE)
        report_fatal(pp->compilation, loc, "the source is larger than the limit of %d MiB",
                     MAX_SOURCE_SIZE >> 20);
}

static void enter(Preprocessor *pp, File *file, SourceLoc loc)
{
    check_limits(pp, file, loc);
    if (file->status != FILE_FOUND)
        report_fatal(pp->compilation, loc, "cannot %s '%s'",
                     file->status == FILE_ABSENT ? "find" : "read", file->source.path);
    if (!file->is_listed)
        VEC_PUSH(pp->arena, pp->compilation->sources.files, &file->source);
    file->is_listed = true;
    if (pp->inclusions.count)
        VEC_LAST(pp->inclusions).resume_offset = current_offset(pp);
    VEC_PUSH(
        pp->arena, pp->inclusions,
        (Inclusion){.file = file,
                    .span = {.file = &file->source, .path = file->source.path, .included_at = loc},
                    .outer_conditions = pp->conditions.count,
                    .progress_at_start = preprocessor_progress(pp)});
    start_span(pp, 0);
}

void include_main_file(Preprocessor *pp, const MainFile *main_file)
{
    const FileBytes *contents = &main_file->contents;
    File *file = contents->bytes
                     ? new_file(pp, main_file->path,
                                file_from_bytes(pp->arena, contents->bytes, contents->size))
                     : read_file(pp, main_file->path);
    const char *path = candidate_path(pp, "", 0, main_file->path);
    include_remember(pp, arena_copy_string(pp->arena, path), file);
    enter(pp, file, 0);
}

void include_text(Preprocessor *pp, const char *name, Text *text)
{
    File *file =
        new_file(pp, name, file_from_bytes(pp->arena, text->bytes.items, text->bytes.count));
    file->is_listed = true;
    enter(pp, file, 0);
}

void include_directive(Preprocessor *pp, SourceLoc loc)
{
    if (pp->is_amid_arguments) {
        report_error(pp->compilation, loc, "#include cannot be among a macro's arguments");
        return;
    }
    if (++pp->inclusion_count > MAX_INCLUSIONS)
        report_fatal(pp->compilation, loc, "there are more than the limit of %d includes",
                     MAX_INCLUSIONS);
    HeaderName header = read_header_name(pp);
    if (!header.name)
        return;
    directive_expect_end(pp, "include");
    lexer_skip_line(&pp->lexer);
    File *file = find_header(pp, header);
    if (!file)
        report_fatal(pp->compilation, header.loc, "cannot find the included file '%s'",
                     header.name);
    if (!file->is_once && !(file->guard && file->guard->macro))
        enter(pp, file, header.loc);
}

bool include_leave(Preprocessor *pp)
{
    directive_close_conditions(pp);
    const Inclusion *inclusion = &VEC_LAST(pp->inclusions);
    if (inclusion->progress_at_guard_end == preprocessor_progress(pp))
        inclusion->file->guard = inclusion->guard;
    if (inclusion->leading)
        inclusion->leading->token_count = pp->adopted_token_count + pp->output.count;
    if (pp->inclusions.count == 1)
        return false;
    pp->inclusions.count--;
    start_span(pp, VEC_LAST(pp->inclusions).resume_offset);
    return true;
}

void include_renumber(Preprocessor *pp, uint32_t line, const char *path)
{
    SourceSpan *span = &VEC_LAST(pp->inclusions).span;
    SourceLoc line_end = lexer_loc(&pp->lexer, pp->lexer.next);
    span->line_shift += line - 1 - sources_resolve(&pp->compilation->sources, line_end).line;
    if (path)
        span->path = path;
    start_span(pp, current_offset(pp));
}
