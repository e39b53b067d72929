/* Runs a compilation for a program, and delivers what it made. */
#include "job.h"

#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path; /* As the user wrote it. */
    StagedFile file;
} Delivery;

typedef ARRAY(Delivery) Deliveries;

static bool is_file(const Product *product)
{
    return product->path && !path_is_stream(product->path);
}

void job_add_product(Job *job, Product product)
{
    if (product.format == FORMAT_TEXT)
        hlslc_options_request(job->options, product.text);
    ARRAY_PUSH(job->products, product);
}

void job_add_text(Job *job, hlslc_text text, const char *path)
{
    if (path)
        job_add_product(job, (Product){.format = FORMAT_TEXT, .text = text, .path = path});
}

const char *job_rule_targets(const Job *job, Pool *pool)
{
    Buffer targets = {0};
    for (size_t i = 0; i < job->products.count; i++) {
        if (!is_file(&job->products.items[i]))
            continue;
        buffer_add(&targets, targets.count ? " " : "");
        format_rule_path(&targets, job->products.items[i].path);
    }
    if (!targets.count)
        format_rule_path(&targets, job->path);
    return pool_adopt(pool, &targets);
}

hlslc_result *job_try(Job *job, const hlslc_options *options, Console *console)
{
    if (!path_is_stream(job->path))
        return hlslc_compile(options, job->path, NULL, 0);
    Buffer *source = &job->standard_input;
    if (!job->has_read_standard_input && !file_read(job->path, source))
        console_error(console, "cannot read standard input: %s", strerror(errno));
    job->has_read_standard_input = true;
    return hlslc_compile(options, "stdin", source->count ? source->items : "", source->count);
}

static bool stage(Deliveries *deliveries, const char *path, const Buffer *contents,
                  Console *console)
{
    Delivery delivery = {.path = path};
    if (!file_stage(path, contents, &delivery.file)) {
        console_error(console, "cannot write '%s': %s", path, strerror(errno));
        return false;
    }
    ARRAY_PUSH(*deliveries, delivery);
    return true;
}

static bool settle(Deliveries *deliveries, bool keep, Console *console)
{
    for (size_t i = 0; i < deliveries->count; i++) {
        if (!file_settle(&deliveries->items[i].file, keep) && keep) {
            console_error(console, "cannot write '%s': %s", deliveries->items[i].path,
                          strerror(errno));
            keep = false;
        }
    }
    free(deliveries->items);
    return keep;
}

static bool wants_color(const Job *job)
{
    if (job->color != COLOR_AUTO)
        return job->color == COLOR_ALWAYS;
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && !getenv("NO_COLOR") && !job->message_path &&
           stream_is_terminal(STREAM_ERROR);
}

static bool print_messages(const Job *job, Console *console)
{
    Buffer messages = {0};
    if (!job->result || job->message_style == MESSAGES_CLANG)
        buffer_add(&messages, hlslc_result_text(job->result, HLSLC_TEXT_MESSAGES));
    else if (job->message_style == MESSAGES_JSON)
        buffer_add(&messages, hlslc_result_text(job->result, HLSLC_TEXT_MESSAGES_JSON));
    else if (job->message_style == MESSAGES_MSVC)
        format_msvc_messages(&messages, job->result);

    bool is_printed = true;
    if (job->message_path) {
        Deliveries deliveries = {0};
        is_printed = stage(&deliveries, job->message_path, &messages, console);
        is_printed = settle(&deliveries, is_printed, console);
    } else {
        buffer_add_bytes(&console->messages, messages.items, messages.count);
    }
    buffer_free(&messages);
    return is_printed;
}

bool job_compile(Job *job, Console *console)
{
    hlslc_options_set(job->options, HLSLC_OPTION_COLOR, wants_color(job));
    if (job->message_style == MESSAGES_JSON)
        hlslc_options_request(job->options, HLSLC_TEXT_MESSAGES_JSON);
    hlslc_result_destroy(job->result);
    job->result = job_try(job, job->options, console);
    bool has_compiled = hlslc_result_status(job->result) == HLSLC_SUCCESS;
    bool is_printed = print_messages(job, console);

    /* The texts of the phases before a failure help to explain it. */
    for (size_t i = 0; i < job->products.count; i++) {
        const Product *product = &job->products.items[i];
        if (!is_file(product) && (has_compiled || product->format == FORMAT_TEXT))
            format_product(product->path ? &console->output : &console->messages, product,
                           job->result);
    }
    return has_compiled && is_printed;
}

bool jobs_write(const Job *jobs, size_t count, Console *console)
{
    Deliveries deliveries = {0};
    bool is_staged = true;
    for (const Job *job = jobs; job < jobs + count; job++) {
        for (size_t i = 0; i < job->products.count && is_staged; i++) {
            const Product *product = &job->products.items[i];
            if (!is_file(product))
                continue;
            Buffer contents = {0};
            format_product(&contents, product, job->result);
            is_staged = stage(&deliveries, product->path, &contents, console);
            buffer_free(&contents);
        }
    }
    return settle(&deliveries, is_staged, console);
}

void job_free(Job *job)
{
    hlslc_result_destroy(job->result);
    hlslc_options_destroy(job->options);
    buffer_free(&job->standard_input);
    free(job->products.items);
    *job = (Job){0};
}
