/* From a file as it was saved to text that the lexer can read. */
#ifndef HLSLC_PP_FILE_H
#define HLSLC_PP_FILE_H

#include "base/arena.h"

typedef enum { FILE_FOUND, FILE_ABSENT, FILE_UNREADABLE, FILE_TOO_LARGE } FileStatus;

enum {
    FILE_PADDING = 32,          /* Zero bytes after every text, so that scanning needs no bounds. */
    MAX_SOURCE_SIZE = 256 << 20 /* Of one file, and of all inclusions together. */
};

typedef struct {
    FileStatus status;
    uint32_t size;
    const char *text;  /* UTF-8, padded, with no token broken by a line splice. */
    uint64_t identity; /* The same for all paths to one file on the disk; 0 if unknown. */
} FileText;

FileText file_from_bytes(Arena *arena, const char *bytes, size_t size);
/* Decodes in place where it can. FILE_PADDING zeros must follow the bytes. */
FileText file_decode(Arena *arena, char *bytes, size_t size);

/* Gives the status, the size and the identity, with no text yet. */
FileText disk_find(const char *path);
/* Completes what `disk_find` found. */
FileText disk_read(Arena *arena, const char *path, FileText found);
/* The one existing path that differs from `path` only in letter case, or null. */
const char *disk_correct_case(Arena *arena, const char *path);

#endif
