/* Many of hlslc's command lines, run in one process. */
#ifndef HLSLC_CLI_BATCH_H
#define HLSLC_CLI_BATCH_H

#include "dxc.h"

typedef enum { TASK_DUE, TASK_SUCCEEDED, TASK_FAILED, TASK_NOT_WRITTEN } TaskState;

/* One permutation of one line. */
typedef struct {
    DxcCommand command;
    Console console;         /* Speaks as the line. */
    const char *description; /* Of its permutation. */
    TaskState state;
    hlslc_phase phase; /* Where it stopped. */
    Pool dependencies; /* Kept only for --watch. */
} Task;

typedef struct {
    BatchSettings settings;
    Arguments common; /* The program's own arguments, which go before each line's. */
    Pool pool;
    ARRAY(Task) tasks;
    bool has_bad_line;
} Batch;

/* Adds a task for each permutation of each line. A bad line is reported and left out. */
void batch_parse(Batch *batch, Console *console, const char *text);
/* Reads and parses the batch's file, or without one makes tasks of `common` alone. Returns false
 * if nothing may run. */
bool batch_load(Batch *batch, Console *console);
/* Leaves the batch ready to be loaded again. */
void batch_clear(Batch *batch);

/* Runs the tasks that are due, and returns how many there were. */
size_t batch_run(Batch *batch, Console *console);
/* Reports where the tasks' shaders disagree, if they have all compiled and that was asked for. */
bool batch_check_pipeline(const Batch *batch, Console *console);
size_t batch_count(const Batch *batch, TaskState state);

/* Loads and runs the batch, then reruns what each saved file affects. */
_Noreturn void batch_watch(Batch *batch, Console *console);

#endif
