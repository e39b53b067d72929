/* Files, paths and the standard streams. After a failure, `errno` says why. */
#ifndef HLSLC_CLI_FILES_H
#define HLSLC_CLI_FILES_H

#include "memory.h"

typedef enum { STREAM_OUTPUT = 1, STREAM_ERROR = 2 } Stream;

bool stream_write(Stream stream, const Buffer *bytes);
bool stream_is_terminal(Stream stream);

/* The path "-" stands for standard input or output. */
bool path_is_stream(const char *path);
const char *path_file_name(const char *path);
/* From the last dot of the file's name; the empty end of `path` if it has none. */
const char *path_extension(const char *path);
const char *path_replace_extension(Pool *pool, const char *path, const char *extension);

/* Most outputs share a folder, and resolving one takes a system call for each of its names. */
typedef struct {
    const char *path, *resolved;
} ResolvedFolder;

/* The same text for every spelling of a path, whether or not the file exists. Null for a device. */
const char *path_identity(Pool *pool, ResolvedFolder *last, const char *path);

bool file_exists(const char *path);
bool file_read(const char *path, Buffer *contents);

/* New contents that wait beside the file that they are to replace. */
typedef struct {
    char *path;
    char *temporary; /* Null if `path` is a device or a pipe, which was written at once. */
} StagedFile;

bool file_stage(const char *path, const Buffer *contents, StagedFile *staged);
/* Replaces the file in one step, or with `keep` false, leaves it as it was. Frees `staged`. */
bool file_settle(StagedFile *staged, bool keep);

#endif
