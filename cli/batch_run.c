/* Runs a batch's tasks on several threads. Messages come out in the order of the file, whichever
 * task ends first, so that a log does not depend on the number of threads. */
#include "batch.h"
#include "files.h"
#include "region.h"
#include "threads.h"

#include <string.h>

enum { BAR_WIDTH = 40 };

typedef struct {
    Task *task;
    bool has_started;
} Turn;

typedef struct {
    Batch *batch;
    Console *console;
    hlslc_cache *cache;
    ARRAY(Turn) queue;
    size_t finished, printed;
    bool shows_progress;
    size_t shown_percent;
} Run;

/* Starts a task's messages with the line that they come from. */
static void introduce_messages(Task *task)
{
    Buffer *messages = &task->console.messages;
    if (!messages->count || task->command.job.message_style == MESSAGES_JSON)
        return;
    Buffer all = {0};
    buffer_format(&all, "%s: compiling %s%s:\n", task->console.speaker, task->command.job.path,
                  task->description);
    buffer_add_bytes(&all, messages->items, messages->count);
    buffer_free(messages);
    *messages = all;
}

static void keep_dependencies(Task *task)
{
    pool_free(&task->dependencies);
    const char *path = task->command.job.path;
    for (size_t i = 1; path; path = hlslc_result_dependency(task->command.job.result, i++))
        pool_copy(&task->dependencies, path, strlen(path));
}

static TaskState run_task(const Run *run, Region *region, Task *task)
{
    Job *job = &task->command.job;
    /* A result that is kept would outlive the cache and the region. */
    bool keeps_result = run->batch->settings.checks_pipeline;
    if (!keeps_result) {
        hlslc_options_set_cache(job->options, run->cache);
        region_serve(region, job->options);
    }
    TaskState state = TASK_FAILED;
    if (job_compile(job, &task->console))
        state = jobs_write(job, 1, &task->console) ? TASK_SUCCEEDED : TASK_NOT_WRITTEN;
    hlslc_options_set_cache(job->options, NULL);
    region_serve(NULL, job->options);
    introduce_messages(task);
    task->phase = hlslc_result_phase(job->result);
    if (run->batch->settings.watches)
        keep_dependencies(task);
    if (!keeps_result) {
        hlslc_result_destroy(job->result);
        job->result = NULL;
        region_rewind(region);
    }
    return state;
}

static void erase_progress(Run *run)
{
    if (run->shown_percent == SIZE_MAX)
        return;
    buffer_format(&run->console->messages, "\r%*s\r", 2 * BAR_WIDTH - 1, "");
    console_flush(run->console);
    run->shown_percent = SIZE_MAX;
}

static void show_progress(Run *run)
{
    size_t percent = 100 * run->finished / run->queue.count;
    if (!run->shows_progress || percent == run->shown_percent)
        return;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH * percent / 100);
    buffer_format(&run->console->messages, "\r[%-*s] %lu/%lu", BAR_WIDTH, bar,
                  (unsigned long)run->finished, (unsigned long)run->queue.count);
    console_flush(run->console);
    run->shown_percent = percent;
}

static void print_finished(Run *run)
{
    for (; run->printed < run->queue.count; run->printed++) {
        Task *task = run->queue.items[run->printed].task;
        if (task->state == TASK_DUE)
            break;
        if (!task->console.output.count && !task->console.messages.count)
            continue;
        erase_progress(run);
        if (!console_flush(&task->console) && task->state == TASK_SUCCEEDED)
            task->state = TASK_NOT_WRITTEN;
    }
    show_progress(run);
}

/* Neighbours tend to share a precompiled header, which serves one thread at a time. So a thread
 * goes on in order while it can, and then takes the second half of the longest stretch left. */
static size_t choose_task(const Run *run, size_t next)
{
    size_t count = run->queue.count;
    if (next < count && !run->queue.items[next].has_started)
        return next;
    size_t chosen = count;
    for (size_t i = 0, length = 0, longest = 0; i < count; i++) {
        length = run->queue.items[i].has_started ? 0 : length + 1;
        if (length > longest) {
            longest = length;
            chosen = i - (length - 1) / 2;
        }
    }
    return chosen;
}

static void work(Team *team, void *context)
{
    Run *run = context;
    Region region = {0};
    team_lock(team);
    for (size_t index = 0; (index = choose_task(run, index)) < run->queue.count; index++) {
        Task *task = run->queue.items[index].task;
        run->queue.items[index].has_started = true;
        team_unlock(team);
        TaskState state = run_task(run, &region, task);
        team_lock(team);
        task->state = state;
        run->finished++;
        print_finished(run);
    }
    team_unlock(team);
    region_free(&region);
}

size_t batch_run(Batch *batch, Console *console)
{
    Region cache_region = {0};
    hlslc_allocator cache_allocator = region_allocator(&cache_region);
    Run run = {batch, console, hlslc_cache_create(&cache_allocator), .shown_percent = SIZE_MAX};
    for (size_t i = 0; i < batch->tasks.count; i++)
        if (batch->tasks.items[i].state == TASK_DUE)
            ARRAY_PUSH(run.queue, (Turn){.task = &batch->tasks.items[i]});
    size_t count = run.queue.count;
    run.shows_progress = count > 1 && stream_is_terminal(STREAM_ERROR);
    console_flush(console);

    size_t threads = batch->settings.thread_count ? batch->settings.thread_count : core_count();
    team_run(threads < count ? threads : count, work, &run);
    erase_progress(&run);
    hlslc_cache_destroy(run.cache);
    region_free(&cache_region);
    memory_free(run.queue.items);
    return count;
}

bool batch_check_pipeline(const Batch *batch, Console *console)
{
    if (!batch->settings.checks_pipeline || batch->has_bad_line ||
        batch_count(batch, TASK_SUCCEEDED) < batch->tasks.count)
        return true;
    ARRAY(Job) jobs = {0};
    for (size_t i = 0; i < batch->tasks.count; i++)
        ARRAY_PUSH(jobs, batch->tasks.items[i].command.job);
    bool agree = jobs_check_pipeline(jobs.items, jobs.count, console);
    memory_free(jobs.items);
    return agree;
}
