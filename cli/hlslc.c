/* The hlslc program: one compilation, or a batch of them. */
#include "dxc.h"
#include "programs.h"

enum { EXIT_USAGE = 1, EXIT_COMPILATION = 5 }; /* As DXC's are on POSIX systems. */

int run_hlslc(Console *console, size_t count, const char *const *arguments)
{
    console->speaker = "hlslc";
    DxcCommand command;
    int status = 0;
    if (!dxc_parse(&command, console, count, arguments))
        status = console->has_failed ? EXIT_USAGE : 0;
    else if (!job_compile(&command.job, console))
        status = EXIT_COMPILATION;
    else if (!jobs_write(&command.job, 1, console))
        status = EXIT_USAGE;
    dxc_free(&command);
    return status;
}
