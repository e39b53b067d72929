/* The entry point of each program. The build defines PROGRAM as the function to run. */
#include "programs.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Console console = {0};
    int status = PROGRAM(&console, argc ? (size_t)argc - 1 : 0, (const char *const *)argv + 1);
    console_flush(&console);
    return !status && console.has_failed ? EXIT_FAILURE : status;
}
