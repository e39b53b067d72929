/* Files through descriptors, which cost fewer system calls than stdio's streams. */
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#define O_BINARY 0
#endif

enum { LARGEST_TRANSFER = 1 << 30, STANDARD_INPUT = 0 };

#ifdef _WIN32
static void use_binary_mode(int descriptor)
{
    (void)_setmode(descriptor, O_BINARY);
}

static bool replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static char *find_replaceable(const char *path)
{
    const char *name = path_file_name(path);
    return _stricmp(name, "nul") && _stricmp(name, "con") ? string_copy(path) : NULL;
}

static char *resolve_folder(const char *path)
{
    return _fullpath(NULL, path, 0);
}

static char *fold_case(char *path)
{
    return _strlwr(path);
}
#else
static void use_binary_mode(int descriptor)
{
    (void)descriptor;
}

static bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

/* The regular file that `path` leads to, or would make. Null for what can only be written to. */
static char *find_replaceable(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return string_copy(path);
    bool leads_to_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return leads_to_file && strncmp(path, "/dev/", 5) != 0 ? realpath(path, NULL) : NULL;
}

static char *resolve_folder(const char *path)
{
    return realpath(path, NULL);
}

static char *fold_case(char *path)
{
    return path;
}
#endif

static bool write_all(int descriptor, const Buffer *bytes)
{
    for (size_t done = 0; done < bytes->count;) {
        size_t left = bytes->count - done;
        ssize_t size = write(descriptor, bytes->items + done,
                             (unsigned)(left < LARGEST_TRANSFER ? left : LARGEST_TRANSFER));
        if (size < 0 && errno != EINTR)
            return false;
        done += size > 0 ? (size_t)size : 0;
    }
    return true;
}

static bool write_and_close(int descriptor, const Buffer *bytes)
{
    bool is_written = write_all(descriptor, bytes);
    return close(descriptor) == 0 && is_written;
}

bool stream_write(Stream stream, const Buffer *bytes)
{
    use_binary_mode((int)stream);
    return write_all((int)stream, bytes);
}

bool stream_is_terminal(Stream stream)
{
    return isatty((int)stream);
}

bool path_is_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *path_file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_file_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_replace_extension(Pool *pool, const char *path, const char *extension)
{
    return pool_format(pool, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

const char *path_identity(Pool *pool, ResolvedFolder *last, const char *path)
{
    char *file = find_replaceable(path);
    if (!file)
        return NULL;
    const char *name = path_file_name(file);
    size_t length = (size_t)(name - file);
    if (!last->path || strlen(last->path) != length || strncmp(last->path, file, length) != 0) {
        last->path = pool_copy(pool, file, length);
        char *folder = resolve_folder(pool_format(pool, "%s.", last->path));
        last->resolved = folder ? pool_format(pool, "%s/", folder) : last->path;
        free(folder);
    }
    Buffer identity = {0};
    buffer_add(&identity, last->resolved);
    buffer_add(&identity, name);
    memory_free(file);
    return fold_case(pool_adopt(pool, &identity));
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_read(const char *path, Buffer *contents)
{
    int descriptor = path_is_stream(path) ? STANDARD_INPUT : open(path, O_RDONLY | O_BINARY);
    if (descriptor < 0)
        return false;
    use_binary_mode(descriptor);
    char block[16384];
    ssize_t size;
    while ((size = read(descriptor, block, sizeof block)) > 0 || (size < 0 && errno == EINTR))
        buffer_add_bytes(contents, block, size > 0 ? (size_t)size : 0);
    if (!path_is_stream(path))
        (void)close(descriptor);
    return size == 0;
}

/* Takes the first free name of `path`.tmpA, `path`.tmpB and so on: other processes may be writing
 * the same output, or may have been killed while they were. */
static int create_temporary(StagedFile *staged)
{
    Buffer name = {0};
    buffer_add(&name, staged->path);
    buffer_add(&name, ".tmpA");
    for (;;) {
        int descriptor = open(name.items, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
        if (descriptor >= 0) {
            staged->temporary = name.items;
            return descriptor;
        }
        if (errno != EEXIST) {
            buffer_free(&name);
            return -1;
        }
        if (name.items[name.count - 1] == 'Z')
            buffer_add(&name, "A");
        else
            name.items[name.count - 1]++;
    }
}

bool file_stage(const char *path, const Buffer *contents, StagedFile *staged)
{
    *staged = (StagedFile){.path = find_replaceable(path)};
    int descriptor = staged->path ? create_temporary(staged)
                                  : open(path, O_WRONLY | O_CREAT | O_APPEND | O_BINARY, 0666);
    if (descriptor >= 0 && write_and_close(descriptor, contents))
        return true;
    return file_settle(staged, false);
}

bool file_settle(StagedFile *staged, bool keep)
{
    bool is_replaced =
        keep && (!staged->temporary || replace_file(staged->temporary, staged->path));
    int reason = errno;
    if (!is_replaced && staged->temporary)
        (void)remove(staged->temporary);
    memory_free(staged->path);
    memory_free(staged->temporary);
    *staged = (StagedFile){0};
    errno = reason;
    return is_replaced;
}
