/* What JavaScript calls to compile. Options are hlslc's command line, so that the package needs no
 * second list of them. */
#include "dxc.h"

/* In imports.js. */
hlslc_include_callback web_read_file;
void web_reject_arguments(const char *message);

hlslc_result *web_compile(const char *const *arguments, size_t count, const char *path,
                          bool makes_tree, bool makes_assembly);

static bool writes_file(const Job *job)
{
    for (size_t i = 0; i < job->products.count; i++)
        if (product_is_file(&job->products.items[i]))
            return true;
    return job->message_path;
}

static hlslc_result *compile_job(const Job *job, const char *path, bool makes_tree,
                                 bool makes_assembly)
{
    hlslc_options_set_include_callback(job->options, web_read_file, NULL);
    hlslc_options_request(job->options, HLSLC_TEXT_MESSAGES_JSON);
    hlslc_options_request(job->options, HLSLC_TEXT_REFLECTION_JSON);
    if (makes_tree)
        hlslc_options_request(job->options, HLSLC_TEXT_TREE);
    if (makes_assembly)
        hlslc_options_request(job->options, HLSLC_TEXT_ASSEMBLY);
    return hlslc_compile(job->options, path, NULL, 0);
}

/* The arguments end with a stand-in for `path`, which might itself read as an option. Gives null if
 * they are rejected or memory runs out. */
hlslc_result *web_compile(const char *const *arguments, size_t count, const char *path,
                          bool makes_tree, bool makes_assembly)
{
    Console console = {.speaker = "hlslc"};
    DxcCommand command;
    bool can_run = dxc_parse(&command, &console, (Arguments){arguments, count}, NULL);
    /* The only warning is of a second input. */
    if (!console.has_failed &&
        (!can_run || !command.job.path || writes_file(&command.job) || console.messages.count))
        console_error(&console, "options for files, batches and help apply only to the program");
    hlslc_result *result = NULL;
    if (console.has_failed)
        web_reject_arguments(console.messages.items);
    else
        result = compile_job(&command.job, path, makes_tree, makes_assembly);
    dxc_free(&command);
    console_free(&console);
    return result;
}
