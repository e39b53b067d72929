/* The entry point of each program. The build defines PROGRAM as the function to run. */
#include "programs.h"

#include <stdlib.h>

#ifdef READS_CODE_AHEAD
int main(int argc, char **argv);
extern const char etext[]; /* The linker's: the end of the code. What is before `main` is rare. */

/* A small shader runs two thousand cache lines of code once each, and waits for memory at every
 * one. Reading all of the code in order first is faster, since those reads overlap. */
static void read_code_ahead(void)
{
    enum { CACHE_LINE_SIZE = 64 };
    const volatile char *line = etext - ((uintptr_t)etext - (uintptr_t)main);
    for (; line < etext; line += CACHE_LINE_SIZE)
        (void)*line;
}
#else
static void read_code_ahead(void)
{
}
#endif

int main(int argc, char **argv)
{
    read_code_ahead();
    Console console = {0};
    int status = PROGRAM(&console, argc ? (size_t)argc - 1 : 0, (const char *const *)argv + 1);
    console_flush(&console);
    return !status && console.has_failed ? EXIT_FAILURE : status;
}
