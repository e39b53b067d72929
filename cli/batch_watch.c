/* --watch. It polls the files that the tasks read, which needs nothing of the platform and also
 * works on network and container mounts, where notifications do not arrive. */
#include "batch.h"
#include "clock.h"

#include <string.h>

enum {
    POLL_MILLISECONDS = 100,
    SETTLE_MILLISECONDS = 20, /* An editor may save in several steps. */
    POLLS_PER_RETRY = 5,
    FILE_CLOCK_LAG = 10 * MILLISECOND
};

typedef struct {
    const char *path;
    FileStamp stamp; /* From no later than the tasks read it. */
    bool has_changed;
} WatchedFile;

typedef struct {
    Batch *batch;
    Pool pool;
    ARRAY(WatchedFile) files; /* Sorted by path. */
} Watch;

/* The index of `path`, or of where it belongs. */
static size_t find_file(const Watch *watch, const char *path)
{
    size_t low = 0;
    for (size_t high = watch->files.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(watch->files.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_file(Watch *watch, const char *path, int64_t read_after)
{
    size_t index = find_file(watch, path);
    if (index < watch->files.count && strcmp(watch->files.items[index].path, path) == 0)
        return;
    WatchedFile file = {pool_copy(&watch->pool, path, strlen(path)), file_stamp(path), false};
    /* A file that was saved during the round may have been read too early. */
    if (file.stamp.modified_at > read_after - FILE_CLOCK_LAG &&
        file.stamp.modified_at <= clock_now())
        file.stamp = (FileStamp){0};
    ARRAY_PUSH(watch->files, file);
    WatchedFile *slot = &watch->files.items[index];
    memmove(slot + 1, slot, (watch->files.count - 1 - index) * sizeof file);
    *slot = file;
}

static bool poll_files(Watch *watch)
{
    bool has_news = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        WatchedFile *file = &watch->files.items[i];
        FileStamp stamp = file_stamp(file->path);
        if (memcmp(&stamp, &file->stamp, sizeof stamp) == 0)
            continue;
        file->stamp = stamp;
        file->has_changed = has_news = true;
    }
    return has_news;
}

static bool has_changed(const Watch *watch, const char *path)
{
    return watch->files.items[find_file(watch, path)].has_changed;
}

/* A missing header is no dependency. Its arrival shows as the preprocessor reading more files. */
static bool finds_more_files(Task *task)
{
    if (task->state != TASK_FAILED || task->phase != HLSLC_PHASE_PREPROCESS)
        return false;
    const Job *job = &task->command.job;
    hlslc_result *result = hlslc_compile(job->options, job->path, NULL, 0);
    bool finds_more = hlslc_result_dependency(result, task->dependencies.count);
    hlslc_result_destroy(result);
    return finds_more;
}

static void mark_affected(Watch *watch, bool retries)
{
    for (size_t i = 0; i < watch->batch->tasks.count; i++) {
        Task *task = &watch->batch->tasks.items[i];
        for (size_t j = 0; j < task->dependencies.count; j++)
            if (has_changed(watch, task->dependencies.items[j]))
                task->state = TASK_DUE;
        if (retries && finds_more_files(task))
            task->state = TASK_DUE;
    }
}

static void run_round(Watch *watch, Console *console)
{
    Batch *batch = watch->batch;
    int64_t start = clock_now();
    size_t count = batch_run(batch, console);
    batch_check_pipeline(batch, console);
    size_t failing = batch->tasks.count - batch_count(batch, TASK_SUCCEEDED);
    buffer_format(&console->messages, "%s: ran %lu of %lu jobs in %lu ms, %lu failing; watching\n",
                  console->speaker, (unsigned long)count, (unsigned long)batch->tasks.count,
                  (unsigned long)((clock_now() - start) / MILLISECOND), (unsigned long)failing);
    for (size_t i = 0; i < batch->tasks.count; i++) {
        const Pool *dependencies = &batch->tasks.items[i].dependencies;
        for (size_t j = 0; j < dependencies->count; j++)
            add_file(watch, dependencies->items[j], start);
    }
    console_flush(console);
}

/* Returns once some task is due, or with true once the batch's own file has changed. */
static bool wait_for_work(Watch *watch)
{
    const char *batch_path = watch->batch->settings.path;
    for (unsigned polls = 1; !batch_count(watch->batch, TASK_DUE); polls++) {
        clock_sleep(POLL_MILLISECONDS);
        for (size_t i = 0; i < watch->files.count; i++)
            watch->files.items[i].has_changed = false;
        bool has_news = poll_files(watch);
        for (bool is_busy = has_news; is_busy; is_busy = poll_files(watch))
            clock_sleep(SETTLE_MILLISECONDS);
        if (batch_path && has_changed(watch, batch_path))
            return true;
        if (has_news || polls % POLLS_PER_RETRY == 0)
            mark_affected(watch, !has_news);
    }
    return false;
}

_Noreturn void batch_watch(Batch *batch, Console *console)
{
    Watch watch = {.batch = batch};
    if (batch->settings.path)
        add_file(&watch, batch->settings.path, INT64_MAX);
    for (;;) {
        if (!batch_load(batch, console))
            batch_clear(batch);
        do
            run_round(&watch, console);
        while (!wait_for_work(&watch));
        batch_clear(batch);
    }
}
