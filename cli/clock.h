/* The time of day and the times of files, in nanoseconds on one scale. */
#ifndef HLSLC_CLI_CLOCK_H
#define HLSLC_CLI_CLOCK_H

#include <stdint.h>

enum { MILLISECOND = 1000000 };

/* Differs after a file is saved, replaced or removed. All zero for an absent file. */
typedef struct {
    int64_t modified_at;
    uint64_t size, identity;
} FileStamp;

FileStamp file_stamp(const char *path);
int64_t clock_now(void);
void clock_sleep(unsigned milliseconds);

#endif
