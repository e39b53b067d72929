/* The library's only use of the file system. Nothing is allocated while a file or a folder is
 * open, since an allocation that fails does not return. */
#define _POSIX_C_SOURCE 200809L

#include "base/map.h"
#include "pp/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define OPEN_FLAGS (O_RDONLY | O_BINARY | O_NOINHERIT)
#else
#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC)
#endif

FileText disk_find(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return (FileText){.status = FILE_ABSENT};
    if (!S_ISREG(status.st_mode))
        return (FileText){.status = FILE_UNREADABLE};
    if (status.st_size > MAX_SOURCE_SIZE)
        return (FileText){.status = FILE_TOO_LARGE};
    uint64_t device = hash_mix(0, (uint64_t)status.st_dev);
    return (FileText){.status = FILE_FOUND,
                      .size = (uint32_t)status.st_size,
                      .identity = status.st_ino ? device ^ (uint64_t)status.st_ino : 0};
}

/* Shortens `size` if the file ends early. */
static bool read_fully(int descriptor, char *bytes, uint32_t *size)
{
    for (uint32_t done = 0; done < *size;) {
        ssize_t count = read(descriptor, bytes + done, *size - done);
        if (count > 0)
            done += (uint32_t)count;
        else if (!count)
            *size = done;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

FileText disk_read(Arena *arena, const char *path, FileText found)
{
    char *bytes = arena_alloc(arena, (size_t)found.size + FILE_PADDING);
    int descriptor = open(path, OPEN_FLAGS);
    if (descriptor < 0)
        return (FileText){.status = FILE_UNREADABLE};
    bool is_read = read_fully(descriptor, bytes, &found.size);
    close(descriptor);
    if (!is_read)
        return (FileText){.status = FILE_UNREADABLE};
    FileText file = file_decode(arena, bytes, found.size);
    file.identity = found.identity;
    return file;
}

/* Respells `name` as the one entry of `folder` that matches it in any case. */
static bool correct_name(const char *folder, char *name)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    unsigned match_count = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (!strcasecmp(entry->d_name, name)) {
            memcpy(name, entry->d_name, strlen(name));
            match_count++;
        }
    }
    closedir(entries);
    return match_count == 1;
}

const char *disk_correct_case(Arena *arena, const char *path)
{
    char *corrected = arena_copy_string(arena, path);
    char *folder = arena_alloc(arena, strlen(path) + 1);
    for (char *name = corrected + strspn(corrected, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = '\0';
        memcpy(folder, corrected, (size_t)(name - corrected));
        struct stat status;
        if (stat(corrected, &status) != 0 && !correct_name(*folder ? folder : ".", name))
            return NULL;
        *end = separator;
        name = end;
    }
    return corrected;
}
