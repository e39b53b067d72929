/* What a program has to say, held back so that each job's messages stay together. */
#ifndef HLSLC_CLI_CONSOLE_H
#define HLSLC_CLI_CONSOLE_H

#include "memory.h"

typedef struct {
    const char *speaker; /* What starts each error: the program's name, or a place in a batch. */
    Buffer output, messages;
    bool has_failed;
} Console;

void console_error(Console *console, const char *format, ...) PRINTF_LIKE(2);
/* Writes both streams and empties them. Sets `has_failed` if the output cannot be written. */
void console_flush(Console *console);

#endif
