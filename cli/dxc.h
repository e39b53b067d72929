/* DXC's command line, which is hlslc's own. */
#ifndef HLSLC_CLI_DXC_H
#define HLSLC_CLI_DXC_H

#include "arguments.h"
#include "job.h"
#include "permutation.h"

/* What to do with many command lines at once. */
typedef struct {
    const char *path;
    size_t thread_count; /* 0 for one a core. */
    bool watches, checks_pipeline;
} BatchSettings;

typedef struct {
    Parser parser; /* Holds the job's strings. */
    BatchSettings batch;
    Job job; /* Empty if the command only starts a batch. */
} DxcCommand;

/* Returns false if there is nothing to run. The command must be freed either way. A line of a
 * batch has a `permutation`. */
bool dxc_parse(DxcCommand *command, Console *console, Arguments arguments,
               Permutation *permutation);
void dxc_free(DxcCommand *command);

#endif
