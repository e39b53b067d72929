/* Recording diagnostics, and deciding what each warning becomes. */
#include "base/compilation.h"

#include <string.h>

enum { MAX_ERRORS = 100, MAX_WARNINGS = 1000 };

static const struct {
    char name[40];
    bool in_dxc;
} warnings[WARNING_COUNT] = {
#define WARNING(identifier, name, in_dxc) {name, in_dxc},
#include "base/warnings.def"
#undef WARNING
};

/* As in DXC, "conversion" also names "literal-conversion" and its like. */
static bool warning_has_name(Warning warning, const char *name)
{
    const char *last_word = strrchr(warnings[warning].name, '-');
    if (last_word && !strcmp(last_word, "-conversion") && !strcmp(name, "conversion"))
        return true;
    return !strcmp(name, warnings[warning].name) || !strcmp(name, "everything");
}

bool warning_levels_set(WarningLevels *levels, const char *name, WarningLevel level)
{
    bool found = false;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (warning_has_name(warning, name)) {
            levels->levels[warning] = (uint8_t)level;
            found = true;
        }
    }
    return found;
}

static void apply_warning_switch(WarningLevels *levels, const char *text)
{
    static const struct {
        char prefix[10];
        WarningLevel level;
    } forms[] = {{"no-error=", WARNING_LEVEL_WARNING},
                 {"error=", WARNING_LEVEL_ERROR},
                 {"no-", WARNING_LEVEL_IGNORED},
                 {"", WARNING_LEVEL_DEFAULT}};
    size_t form = 0;
    while (strncmp(text, forms[form].prefix, strlen(forms[form].prefix)) != 0)
        form++;
    warning_levels_set(levels, text + strlen(forms[form].prefix), forms[form].level);
}

void compilation_init(Compilation *compilation, Arena *arena, const Options *options)
{
    *compilation = (Compilation){.arena = arena,
                                 .options = options,
                                 .dialect = options->dialect,
                                 .names = {.arena = arena},
                                 .sources = {.arena = arena},
                                 .warnings_are_errors = options->warnings_are_errors};
    WarningLevels levels = {0};
    VEC_EACH (i, options->warning_switches) {
        const char *text = options->warning_switches.items[i];
        if (!strcmp(text, "error") || !strcmp(text, "no-error"))
            compilation->warnings_are_errors = text[0] == 'e';
        else
            apply_warning_switch(&levels, text);
    }
    VEC_PUSH(arena, compilation->warning_levels, levels);
}

static WarningLevel warning_level_at(const Compilation *compilation, Warning warning, SourceLoc loc)
{
    SourceLoc place = sources_outermost(&compilation->sources, loc);
    WarningLevel level = WARNING_LEVEL_DEFAULT;
    for (uint32_t i = compilation->warning_levels.count; i--;) {
        if (compilation->warning_levels.items[i].from <= place) {
            level = compilation->warning_levels.items[i].levels[warning];
            break;
        }
    }
    if (level == WARNING_LEVEL_ERROR || level == WARNING_LEVEL_IGNORED)
        return level;
    if (compilation->options->no_warnings)
        return WARNING_LEVEL_IGNORED;
    bool promoted = level == WARNING_LEVEL_DEFAULT && compilation->warnings_are_errors &&
                    warnings[warning].in_dxc;
    return promoted ? WARNING_LEVEL_ERROR : WARNING_LEVEL_WARNING;
}

/* Templates, inlining and unrolling visit one piece of source many times. */
static bool is_repeated(Compilation *compilation, const Diagnostic *diagnostic)
{
    uint64_t key = hash_bytes(diagnostic->message, strlen(diagnostic->message));
    key = hash_mix(key, diagnostic->loc);
    if (map_get(&compilation->reported, key))
        return true;
    map_add(compilation->arena, &compilation->reported, key, compilation);
    return false;
}

static void record_formatted(Compilation *compilation, Diagnostic diagnostic)
{
    /* Even a repeated error counts, since stages compare counts to see whether a step failed. */
    compilation->error_count += diagnostic.severity == SEVERITY_ERROR;
    compilation->warning_count += diagnostic.severity == SEVERITY_WARNING;
    compilation->dropping_notes =
        diagnostic.severity != SEVERITY_NOTE && is_repeated(compilation, &diagnostic);
    if (!compilation->dropping_notes)
        VEC_PUSH(compilation->arena, compilation->diagnostics, diagnostic);
}

static void record(Compilation *compilation, Diagnostic diagnostic, const char *format,
                   va_list arguments)
{
    diagnostic.message = arena_vformat(compilation->arena, format, arguments);
    record_formatted(compilation, diagnostic);
}

void report_again(Compilation *compilation, Diagnostic diagnostic)
{
    if (diagnostic.severity != SEVERITY_NOTE)
        compilation->dropping_notes = compilation->warning_count >= MAX_WARNINGS;
    if (!compilation->dropping_notes)
        record_formatted(compilation, diagnostic);
}

static void check_error_limit(Compilation *compilation)
{
    if (compilation->error_count >= MAX_ERRORS)
        report_fatal(compilation, 0, "stopping at the limit of %d errors", MAX_ERRORS);
}

void report_error(Compilation *compilation, SourceLoc loc, const char *format, ...)
{
    if (compilation->mute_depth) {
        compilation->muted_error_count++;
        compilation->dropping_notes = true;
        return;
    }
    check_error_limit(compilation);
    va_list arguments;
    va_start(arguments, format);
    record(compilation, (Diagnostic){.severity = SEVERITY_ERROR, .loc = loc}, format, arguments);
    va_end(arguments);
}

void report_warning(Compilation *compilation, Warning warning, SourceLoc loc, const char *format,
                    ...)
{
    compilation->dropping_notes = true;
    if (compilation->mute_depth)
        return;
    WarningLevel level = warning_level_at(compilation, warning, loc);
    if (level == WARNING_LEVEL_ERROR)
        check_error_limit(compilation);
    else if (level == WARNING_LEVEL_IGNORED || compilation->warning_count >= MAX_WARNINGS)
        return;
    Diagnostic diagnostic = {.severity =
                                 level == WARNING_LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING,
                             .loc = loc,
                             .warning_name = warnings[warning].name};
    va_list arguments;
    va_start(arguments, format);
    record(compilation, diagnostic, format, arguments);
    va_end(arguments);
}

void report_note(Compilation *compilation, SourceLoc loc, const char *format, ...)
{
    if (compilation->dropping_notes || compilation->mute_depth)
        return;
    va_list arguments;
    va_start(arguments, format);
    record(compilation, (Diagnostic){.severity = SEVERITY_NOTE, .loc = loc}, format, arguments);
    va_end(arguments);
}

_Noreturn void report_fatal(Compilation *compilation, SourceLoc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(compilation, (Diagnostic){.severity = SEVERITY_ERROR, .loc = loc}, format, arguments);
    va_end(arguments);
    longjmp(*compilation->arena->escape, ESCAPE_FATAL_ERROR);
}
