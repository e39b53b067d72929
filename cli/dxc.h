/* DXC's command line, which is hlslc's own. */
#ifndef HLSLC_CLI_DXC_H
#define HLSLC_CLI_DXC_H

#include "arguments.h"
#include "job.h"

/* What to do with many command lines at once. */
typedef struct {
    const char *path;
    const char *thread_count;
    bool watches, checks_pipeline;
} BatchSettings;

typedef struct {
    Parser parser; /* Holds the job's strings. */
    BatchSettings batch;
    Job job; /* Empty if there is a batch file. */
} DxcCommand;

/* Returns false if there is nothing to run. The command must be freed either way. */
bool dxc_parse(DxcCommand *command, Console *console, size_t count, const char *const *arguments);
void dxc_free(DxcCommand *command);

#endif
