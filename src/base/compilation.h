/* What every stage of one compilation shares, and how a stage reports a problem. */
#ifndef HLSLC_BASE_COMPILATION_H
#define HLSLC_BASE_COMPILATION_H

#include "base/dialect.h"
#include "base/name.h"
#include "base/options.h"
#include "base/source.h"

typedef enum {
#define WARNING(identifier, name, in_dxc) WARNING_##identifier,
#include "base/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    SourceLoc loc;
    const char *message;
    const char *warning_name; /* Null unless it began as a warning. */
} Diagnostic;

typedef enum {
    WARNING_LEVEL_DEFAULT, /* A warning, which -WX may make an error. */
    WARNING_LEVEL_IGNORED,
    WARNING_LEVEL_WARNING,
    WARNING_LEVEL_ERROR
} WarningLevel;

/* How warnings are treated from one place in the source on. */
typedef struct {
    SourceLoc from;
    uint8_t levels[WARNING_COUNT]; /* WarningLevel */
} WarningLevels;

typedef struct Compilation {
    Arena *arena;
    const Options *options;
    Dialect dialect;
    Names names;
    Sources sources;
    VEC(Diagnostic) diagnostics;
    VEC(WarningLevels) warning_levels; /* The command line's, then one for each pragma. */
    Map reported;                      /* Hashes of the diagnostics. */
    bool warnings_are_errors, dropping_notes;
    uint32_t error_count, warning_count;
    /* While positive, errors are counted in `muted_error_count` and not recorded: a template's
     * substitution fails silently. */
    uint32_t mute_depth, muted_error_count;
    uint32_t depth; /* Of all recursion that input controls. */
} Compilation;

void compilation_init(Compilation *compilation, Arena *arena, const Options *options);

/* `name` is what follows -W. Returns false if no warning has that name. */
bool warning_levels_set(WarningLevels *levels, const char *name, WarningLevel level);

RARELY_CALLED void report_error(Compilation *compilation, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(3);
RARELY_CALLED void report_warning(Compilation *compilation, Warning warning, SourceLoc loc,
                                  const char *format, ...) PRINTF_LIKE(4);
/* Belongs to the error or warning before it, and is dropped if that was. */
RARELY_CALLED void report_note(Compilation *compilation, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(3);
/* A warning or a note that another compilation has recorded. */
void report_again(Compilation *compilation, Diagnostic diagnostic);
/* For a limit that input has passed: reports, even when muted, and abandons the compilation. */
RARELY_CALLED _Noreturn void report_fatal(Compilation *compilation, SourceLoc loc,
                                          const char *format, ...) PRINTF_LIKE(3);

/* With this many levels, the deepest stage fits a 256 KB stack. */
enum { MAX_NESTING_DEPTH = 256 };

static inline void nesting_enter(Compilation *compilation, SourceLoc loc)
{
    if (++compilation->depth > MAX_NESTING_DEPTH)
        report_fatal(compilation, loc, "nesting is deeper than the limit of %d", MAX_NESTING_DEPTH);
}

static inline void nesting_leave(Compilation *compilation)
{
    compilation->depth--;
}

#endif
