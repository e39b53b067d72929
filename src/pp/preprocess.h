/* The preprocessor: from a main file and the options' macros to tokens. */
#ifndef HLSLC_PP_PREPROCESS_H
#define HLSLC_PP_PREPROCESS_H

#include "base/compilation.h"
#include "base/text.h"
#include "pp/file.h"
#include "pp/token.h"

typedef struct {
    const char *bytes; /* As saved: any line ends, UTF-8, or UTF-16 with its mark. */
    size_t size;
} FileBytes;

/* Where included files come from. With a null `read`, from the disk. */
typedef struct {
    /* Called for each place where an #include may be, until one is not FILE_ABSENT, and never
     * twice for one path. The bytes are copied before the next call. */
    FileStatus (*read)(void *user, const char *path, FileBytes *contents);
    void *user;
    struct FileCache *cache; /* Optional: see pp/file_cache.h. */
} FileReader;

typedef struct {
    const char *path;
    FileBytes contents; /* With null `bytes`, `reader` reads `path`. */
    FileReader reader;
} MainFile;

typedef struct Preprocessor Preprocessor;

typedef enum { PURPOSE_COMPILE, PURPOSE_PRINT, PURPOSE_FIND_STAGE } Purpose;

/* A file that is included before the first token. */
typedef struct {
    const char *path;
    uint32_t token_count; /* With all that it includes; set when it ends. */
} LeadingHeader;

Preprocessor *preprocessor_start(Compilation *compilation, const MainFile *main_file,
                                 Purpose purpose);
/* Optional: goes on until it has just entered a leading header. Null if there are no more. */
const LeadingHeader *preprocessor_next_header(Preprocessor *pp);
/* The tokens end with a TOKEN_END. Afterwards `compilation->sources.files` lists the files that
 * were read, which are the compilation's dependencies. */
Tokens preprocessor_finish(Preprocessor *pp);

/* Preprocesses to text that compiles to the same result: what -E and -P print. */
void preprocess_to_text(Compilation *compilation, const MainFile *main_file, Text *text);

/* The stage that glslc's `#pragma shader_stage(...)` names, or STAGE_NONE. Predefined macros
 * depend on the stage, so this is a run of its own, to be made before the real one. */
Stage preprocess_find_stage(Compilation *compilation, const MainFile *main_file);

#endif
