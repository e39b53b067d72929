/* From a batch file to tasks: lines, their permutations, and the rule of one writer a file. */
#include "batch.h"

#include "files.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *identity, *path;
    const Task *task;
} Output;

typedef struct {
    ARRAY(Output) list;
    Pool pool;
    ResolvedFolder last_folder;
} Outputs;

static void task_free(Task *task)
{
    dxc_free(&task->command);
    console_free(&task->console);
    pool_free(&task->dependencies);
}

static bool have_same_file(const BatchSettings *first, const BatchSettings *second)
{
    if (!first->path || !second->path)
        return first->path == second->path;
    return strcmp(first->path, second->path) == 0;
}

static void parse_task(Task *task, const Batch *batch, Arguments line, Permutation *permutation)
{
    Console *console = &task->console;
    bool can_run = dxc_parse(&task->command, console, line, permutation);
    task->description = permutation_describe(permutation, &task->command.parser.pool);
    if (console->has_failed)
        return;
    if (!can_run)
        console_error(console, "--help and --version are not jobs");
    else if (permutation->count > MAX_PERMUTATIONS)
        console_error(console, "more permutations than the limit of %d", MAX_PERMUTATIONS);
    else if (!have_same_file(&task->command.batch, &batch->settings))
        console_error(console, "a batch cannot start another");
    else if (path_is_stream(task->command.job.path))
        console_error(console, "standard input cannot be a source with --batch or --watch");
}

static void add_permutations(Batch *batch, Console *console, const char *place, Arguments line)
{
    for (size_t index = 0, count = 1; index < count; index++) {
        Permutation permutation = {.index = index, .count = 1};
        Task task = {.console.speaker = place};
        parse_task(&task, batch, line, &permutation);
        memory_free(permutation.definitions.items);
        if (task.console.has_failed) {
            buffer_add(&console->messages, task.console.messages.items);
            task_free(&task);
            batch->has_bad_line = true;
            return;
        }
        count = permutation.count;
        ARRAY_PUSH(batch->tasks, task);
    }
}

void batch_parse(Batch *batch, Console *console, const char *text)
{
    Strings words = {0};
    for (unsigned line = 1; *text;) {
        size_t first = batch->common.count;
        for (words.count = 0; words.count < first;)
            ARRAY_PUSH(words, batch->common.items[words.count]);
        const char *next = split_line(&batch->pool, text, &words);
        if (words.count > first && strcmp(words.items[first], "hlslc") == 0)
            words.items[first] = "";
        if (words.count > first)
            add_permutations(batch, console,
                             pool_format(&batch->pool, "%s:%u", batch->settings.path, line),
                             (Arguments){words.items, words.count});
        for (; text < next; text++)
            line += *text == '\n';
    }
    memory_free((void *)words.items);
}

static void add_output(Outputs *outputs, const Task *task, const char *path)
{
    const char *identity = path && !path_is_stream(path)
                               ? path_identity(&outputs->pool, &outputs->last_folder, path)
                               : NULL;
    if (identity)
        ARRAY_PUSH(outputs->list, (Output){identity, path, task});
}

static int compare_outputs(const void *first, const void *second)
{
    const Output *left = first;
    const Output *right = second;
    int order = strcmp(left->identity, right->identity);
    return order ? order : (left->task > right->task) - (left->task < right->task);
}

static bool check_outputs(const Batch *batch, Console *console)
{
    Outputs outputs = {0};
    for (size_t i = 0; i < batch->tasks.count; i++) {
        const Task *task = &batch->tasks.items[i];
        const Job *job = &task->command.job;
        add_output(&outputs, task, job->message_path);
        for (size_t j = 0; j < job->products.count; j++)
            add_output(&outputs, task, job->products.items[j].path);
    }
    if (outputs.list.count)
        qsort(outputs.list.items, outputs.list.count, sizeof *outputs.list.items, compare_outputs);
    bool are_distinct = true;
    for (size_t i = 1, first = 0; i < outputs.list.count; i++) {
        const Task *earlier = outputs.list.items[first].task;
        const Task *later = outputs.list.items[i].task;
        if (strcmp(outputs.list.items[first].identity, outputs.list.items[i].identity) != 0) {
            first = i;
        } else if (i == first + 1) {
            console_error(console, "two jobs have the same output '%s': %s%s and %s%s",
                          outputs.list.items[i].path, earlier->console.speaker,
                          earlier->description, later->console.speaker, later->description);
            are_distinct = false;
        }
    }
    memory_free(outputs.list.items);
    pool_free(&outputs.pool);
    return are_distinct;
}

bool batch_load(Batch *batch, Console *console)
{
    const char *path = batch->settings.path;
    if (!path) {
        add_permutations(batch, console, console->speaker, batch->common);
        return !batch->has_bad_line && check_outputs(batch, console);
    }
    Buffer text = {0};
    bool is_read = console_read_text(console, path, &text);
    if (is_read && text.count)
        batch_parse(batch, console, text.items);
    buffer_free(&text);
    return is_read && check_outputs(batch, console);
}

void batch_clear(Batch *batch)
{
    for (size_t i = 0; i < batch->tasks.count; i++)
        task_free(&batch->tasks.items[i]);
    memory_free(batch->tasks.items);
    pool_free(&batch->pool);
    *batch = (Batch){.settings = batch->settings, .common = batch->common};
}

size_t batch_count(const Batch *batch, TaskState state)
{
    size_t count = 0;
    for (size_t i = 0; i < batch->tasks.count; i++)
        count += batch->tasks.items[i].state == state;
    return count;
}
