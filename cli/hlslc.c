/* The hlslc program: one compilation, or a batch of them. */
#include "batch.h"
#include "programs.h"
#include "region.h"

enum { EXIT_USAGE = 1, EXIT_COMPILATION = 5 }; /* As DXC's are on POSIX systems. */

static int run_job(Job *job, Console *console)
{
    if (!job_compile(job, console))
        return job_found_source(job) ? EXIT_COMPILATION : EXIT_USAGE;
    return jobs_write(job, 1, console) ? 0 : EXIT_USAGE;
}

static int run_loaded_batch(Batch *batch, Console *console)
{
    size_t count = batch_run(batch, console);
    size_t failed = count - batch_count(batch, TASK_SUCCEEDED);
    if (failed && batch->tasks.items[0].command.job.message_style != MESSAGES_JSON)
        console_error(console, "%lu of %lu jobs failed", (unsigned long)failed,
                      (unsigned long)count);
    if (batch_count(batch, TASK_FAILED) || !batch_check_pipeline(batch, console))
        return EXIT_COMPILATION;
    return failed || batch->has_bad_line ? EXIT_USAGE : 0;
}

static int run_batch(Batch *batch, Console *console)
{
    /* Without a file to correct, a bad command line stays bad. */
    bool waits_for_file = batch->settings.watches && batch->settings.path;
    bool can_run = waits_for_file || batch_load(batch, console);
    if (can_run && batch->settings.watches) {
        batch_clear(batch);
        batch_watch(batch, console);
    }
    int status = can_run ? run_loaded_batch(batch, console) : EXIT_USAGE;
    batch_clear(batch);
    return status;
}

int run_hlslc(Console *console, size_t count, const char *const *arguments)
{
    console->speaker = "hlslc";
    Batch batch = {.common = {arguments, count}};
    Region region = {0};
    DxcCommand command;
    int status;
    if (!dxc_parse(&command, console, batch.common, NULL)) {
        status = console->has_failed ? EXIT_USAGE : 0;
    } else if (command.batch.path || command.batch.watches) {
        batch.settings = command.batch;
        status = run_batch(&batch, console);
    } else {
        region_serve(&region, command.job.options);
        status = run_job(&command.job, console);
    }
    dxc_free(&command);
    region_free(&region);
    return status;
}
