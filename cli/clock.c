/* Clocks, on Windows and on POSIX systems. */
#include "clock.h"

#ifdef _WIN32
#include <windows.h>

static int64_t to_nanoseconds(FILETIME time)
{
    const int64_t ticks_before_1970 = 116444736000000000;
    return (((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - ticks_before_1970) * 100;
}

FileStamp file_stamp(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &status))
        return (FileStamp){0};
    return (FileStamp){to_nanoseconds(status.ftLastWriteTime), status.nFileSizeLow,
                       status.ftCreationTime.dwLowDateTime};
}

int64_t clock_now(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return to_nanoseconds(now);
}

void clock_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}
#else
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static int64_t to_nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000 * MILLISECOND + (uint64_t)time.tv_nsec);
}

FileStamp file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStamp){0};
    return (FileStamp){to_nanoseconds(status.st_mtim), (uint64_t)status.st_size, status.st_ino};
}

int64_t clock_now(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    return to_nanoseconds(now);
}

void clock_sleep(unsigned milliseconds)
{
    struct timespec span = {(time_t)(milliseconds / 1000),
                            (long)(milliseconds % 1000) * MILLISECOND};
    (void)nanosleep(&span, NULL);
}
#endif
