/* The hlslc-glslang program: glslang's options for HLSL, its file names and its exit codes. */
#include "files.h"
#include "job.h"
#include "programs.h"
#include "region.h"
#include "stage_rules.h"

#include <string.h>

enum { EXIT_USAGE = 1, EXIT_COMPILATION = 2, EXIT_LINK = 3 };

typedef struct {
    Strings inputs;
    StageRules rules;
    uint32_t query;
    const char *stage_name, *entry_point, *source_entry_point;
    const char *module_path, *variable, *rule_path;
    bool is_hlsl, makes_spirv, preprocesses, reads_standard_input, writes_numbers, is_silent;
    bool prints_tree, prints_listing, prints_assembly, prints_times, prints_reflection,
        checks_pipeline;
    const char *reflection_path;
} Settings;

typedef ARRAY(Job) Jobs;

static void add_input(Parser *parser, const char *path)
{
    /* A .conf file sets limits that only GLSL has. */
    if (strcmp(path_extension(path), ".conf") != 0)
        ARRAY_PUSH(((Settings *)parser->settings)->inputs, path);
}

static void handle_environment(Parser *parser, const Option *option)
{
    enum { SPIRV = 100 };
    static const Choice environments[] = {
        {"vulkan1.0", 10},
        {"vulkan1.1", 11},
        {"vulkan1.2", 12},
        {"vulkan1.3", 13},
        {"vulkan1.4", 14},
        {"spirv1.0", SPIRV + 10},
        {"spirv1.1", SPIRV + 11},
        {"spirv1.2", SPIRV + 12},
        {"spirv1.3", SPIRV + 13},
        {"spirv1.4", SPIRV + 14},
        {"spirv1.5", SPIRV + 15},
        {"spirv1.6", SPIRV + 16},
        {"", 0},
    };
    (void)option;
    uint32_t version = parser_choose(parser, parser->value, environments);
    bool is_vulkan = version < SPIRV;
    hlslc_options_set(parser->options,
                      is_vulkan ? HLSLC_OPTION_VULKAN_VERSION : HLSLC_OPTION_SPIRV_VERSION,
                      version % SPIRV);
    ((Settings *)parser->settings)->makes_spirv |= is_vulkan;
}

static void handle_client(Parser *parser, const Option *option)
{
    static const Choice clients[] = {{"vulkan100", true}, {"", 0}};
    (void)option;
    ((Settings *)parser->settings)->makes_spirv = parser_choose(parser, parser->value, clients);
}

/* The last of the -g options counts. -g0, which has no flags, strips the names. */
static void handle_debug(Parser *parser, const Option *option)
{
    hlslc_options_set(parser->options, HLSLC_OPTION_DEBUG, option->value);
    hlslc_options_set(parser->options, HLSLC_OPTION_STRIP_NAMES, !option->value);
}

static void handle_query(Parser *parser, const Option *option)
{
    Settings *settings = parser->settings;
    settings->query |= option->value;
    hlslc_options_set(parser->options, HLSLC_OPTION_QUERY, settings->query);
}

/* Reads the optional stage that starts an option's values, and leaves the next in `value`. */
static hlslc_stage read_stage(Parser *parser)
{
    if (is_number(parser->value))
        return HLSLC_STAGE_NONE;
    hlslc_stage stage = (hlslc_stage)parser_choose(parser, parser->value, stage_names);
    parser->value = parser_take(parser);
    return stage;
}

/* `[STAGE] N`, or `[STAGE] N SET N SET ...`. */
static void handle_shift(Parser *parser, const Option *option)
{
    Settings *settings = parser->settings;
    StageRule rule = {.kind = RULE_SHIFT, .shift = (hlslc_shift)option->target};
    rule.stage = read_stage(parser);
    for (;;) {
        rule.number = parser_number(parser, parser->value);
        rule.set = is_number(parser_peek(parser, 0))
                       ? (int32_t)parser_number(parser, parser_take(parser))
                       : HLSLC_ALL_SPACES;
        ARRAY_PUSH(settings->rules, rule);
        if (!is_number(parser_peek(parser, 0)) || !is_number(parser_peek(parser, 1)))
            return;
        parser->value = parser_take(parser);
    }
}

/* `[STAGE] SET`, or `STAGE REGISTER SET BINDING ...`. */
static void handle_set_binding(Parser *parser, const Option *option)
{
    (void)option;
    Settings *settings = parser->settings;
    hlslc_stage stage = read_stage(parser);
    if (is_number(parser->value)) {
        int32_t set = (int32_t)parser_number(parser, parser->value);
        ARRAY_PUSH(settings->rules, (StageRule){RULE_DEFAULT_SET, stage, .set = set});
        return;
    }
    stage_rules_read_registers(&settings->rules, parser, stage);
}

enum {
    DEBUG_LINES = HLSLC_DEBUG_FILE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_TOOL,
    DEBUG_VULKAN = DEBUG_LINES | HLSLC_DEBUG_RICH | HLSLC_DEBUG_VULKAN
};

static const char glsl_only[] = "it applies only to GLSL";

/* clang-format off */
#define SHIFT(names, shift, what) \
    {names, FORM_SEPARATE, "[STAGE] N [SET]...", handle_shift, HLSLC_SHIFT_##shift, 0, "Add N to the bindings of " what}

static const Option options[] = {
    HEADING("Input"),
    FLAG_FIELD("-D", is_hlsl, "The input is HLSL; implied by the extension .hlsl"),
    TEXT_FIELD("-S", FORM_SEPARATE, "STAGE", stage_name, "vert, tesc, tese, geom, frag, comp, task, mesh, rgen and so on"),
    TEXT_FIELD("-e --entry-point", FORM_SEPARATE, "NAME", entry_point, "The entry point (default main)"),
    TEXT_FIELD("--source-entrypoint --sep", FORM_SEPARATE, "NAME", source_entry_point, "Compile this function, under the name that -e gives"),
    FLAG_FIELD("--stdin", reads_standard_input, "Read standard input; needs -S"),
    VALUE("-D", FORM_JOINED, "NAME[=VALUE]", handle_define, "Define a macro"),
    VALUE("--define-macro --d", FORM_SEPARATE, "NAME[=VALUE]", handle_define, "The same"),
    VALUE("-U", FORM_JOINED, "NAME", handle_undefine, "Undefine a macro"),
    VALUE("--undef-macro --u", FORM_SEPARATE, "NAME", handle_undefine, "The same"),
    TEXT_SETTING("-I", FORM_JOINED, "FOLDER", INCLUDE_FOLDER, "Search FOLDER for included files"),
    TEXT_SETTING("-P", FORM_JOINED, "TEXT", PREAMBLE, "Read TEXT before the source"),
    TEXT_SETTING("--preamble-text --p", FORM_SEPARATE, "TEXT", PREAMBLE, "The same"),
    SETTING("--hlsl-dx9-compatible", DX9_COMPATIBLE, 1, "Take Direct3D 9's samplers and semantics"),
    SETTING("--hlsl-enable-16bit-types", 16BIT_TYPES, 1, "Real 16-bit types"),

    HEADING("Target"),
    FLAG_FIELD("-V -V100", makes_spirv, "Make SPIR-V for Vulkan"),
    VALUE("--client", FORM_SEPARATE, "vulkan100", handle_client, "The same"),
    VALUE("--target-env", FORM_SEPARATE, "ENV", handle_environment, "vulkan1.0 to vulkan1.4, which imply -V; spirv1.0 to spirv1.6"),

    UNRECORDED_HEADING("Output"),
    TEXT_FIELD("-o", FORM_SEPARATE, "FILE", module_path, "Write the module to FILE (default STAGE.spv)"),
    FLAG_FIELD("-x", writes_numbers, "Write it as hexadecimal numbers"),
    TEXT_FIELD("--variable-name --vn", FORM_SEPARATE, "NAME", variable, "Write it as a C array of this name"),
    TEXT_FIELD("--depfile", FORM_SEPARATE, "FILE", rule_path, "Write the dependencies, as a rule for Make or Ninja"),
    FLAG_FIELD("-E", preprocesses, "Only print the preprocessed source"),
    FLAG_FIELD("-i", prints_tree, "Print the typed tree"),
    FLAG_FIELD("-H", prints_listing, "Print the module in glslang's notation; implies -V"),
    FLAG_FIELD("--spirv-dis", prints_assembly, "Print the module as standard assembly"),
    FLAG_FIELD("-q", prints_reflection, "Print the reflection in glslang's notation"),
    TEXT_FIELD("--reflect", FORM_SEPARATE, "FILE", reflection_path, "Write the reflection as JSON"),
    FLAG_FIELD("--validate-io", checks_pipeline, "Check the input files against each other, as one pipeline"),
    FLAG_FIELD("--time-report", prints_times, "Report how long each phase took"),

    UNRECORDED_HEADING("Variants of -q"),
    FLAG("--reflect-strict-array-suffix", handle_query, HLSLC_QUERY_STRICT_ARRAY_SUFFIX, "Name array elements by the strict rules"),
    FLAG("--reflect-basic-array-suffix", handle_query, HLSLC_QUERY_BASIC_ARRAY_SUFFIX, "Add [0] to arrays of basic types"),
    FLAG("--reflect-intermediate-io", handle_query, HLSLC_QUERY_INTERMEDIATE_IO, "List the inputs and outputs of every stage"),
    FLAG("--reflect-separate-buffers", handle_query, HLSLC_QUERY_SEPARATE_BUFFERS, "List storage buffers apart from uniforms"),
    FLAG("--reflect-all-block-variables", handle_query, HLSLC_QUERY_ALL_BLOCK_VARIABLES, "List the unused members of blocks too"),
    FLAG("--reflect-all-io-variables", handle_query, HLSLC_QUERY_ALL_IO_VARIABLES, "List unused inputs and outputs too"),
    FLAG("--reflect-shared-std140-ubo", handle_query, HLSLC_QUERY_SHARED_STD140_UBO, "List unused constant buffers too"),
    FLAG("--reflect-shared-std140-ssbo", handle_query, HLSLC_QUERY_SHARED_STD140_SSBO, "List unused storage buffers too"),

    HEADING("Code"),
    SETTING("-Od", OPTIMIZE, 0, "Keep functions and variables wherever that is legal"),
    FLAG("-g", handle_debug, DEBUG_LINES | HLSLC_DEBUG_SOURCE, "Add source text and lines"),
    FLAG("-gV", handle_debug, DEBUG_VULKAN, "Add NonSemantic.Shader.DebugInfo.100"),
    FLAG("-gVS", handle_debug, DEBUG_VULKAN | HLSLC_DEBUG_SOURCE, "The same, with source text"),
    FLAG("-g0", handle_debug, 0, "Leave out debug information and names"),
    SETTING("--nan-clamp", NAN_CLAMP, 1, "min, max and clamp prefer the operand that is not NaN"),
    SETTING("--keep-uncalled --ku", KEEP_UNCALLED, 1, "Keep functions that nothing calls"),
    SETTING("-fhlsl_functionality1", REFLECT_DECORATIONS, 1, "Put semantics and counter buffers in the module"),

    HEADING("Resources"),
    SETTING("--auto-map-bindings --auto-map-binding --amb", AUTO_MAP_BINDINGS, 1, "Bind resources that have no register"),
    SETTING("--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", HLSL_IOMAP, 1, "Shift by register letter"),
    SHIFT("--shift-sampler-binding --shift-sampler-bindings --ssb", S, "samplers"),
    SHIFT("--shift-texture-binding --shift-texture-bindings --stb", T, "textures"),
    SHIFT("--shift-image-binding --shift-image-bindings --sib", IMAGE, "storage images"),
    SHIFT("--shift-ubo-binding --shift-ubo-bindings --sub", B, "constant buffers"),
    SHIFT("--shift-cbuffer-binding --shift-cbuffer-bindings --scb", B, "constant buffers"),
    SHIFT("--shift-ssbo-binding --shift-ssbo-bindings --sbb", STORAGE_BUFFER, "storage buffers"),
    SHIFT("--shift-uav-binding --shift-uav-bindings --suavb", U, "unordered access views"),
    SHIFT("--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb", COMBINED_SAMPLER, "combined samplers"),
    SHIFT("--shift-as-binding --shift-as-bindings --sab", ACCELERATION_STRUCTURE, "acceleration structures"),
    VALUE("--resource-set-binding --resource-set-bindings --rsb", FORM_SEPARATE, "[STAGE] SET", handle_set_binding, "The default set; or STAGE and triples of REGISTER SET BINDING"),
    SETTING("--bindings-per-resource-type", BINDINGS_PER_RESOURCE_TYPE, 1, "Number each kind of resource apart"),
    SETTING("--auto-sampled-textures", AUTO_SAMPLED_TEXTURES, 1, "Drop samplers, and make textures combined image samplers"),
    SETTING("--flatten-uniform-arrays --flatten-uniform-array --fua", FLATTEN_RESOURCE_ARRAYS, 1, "Give each element of an array a binding"),
    SETTING("--no-storage-format --nsf", UNKNOWN_IMAGE_FORMAT, 1, "Infer no format for storage images"),
    SETTING("--hlsl-offsets", HLSL_OFFSETS, 1, "HLSL's rules for offsets in blocks; always on"),

    HEADING("Inputs and outputs"),
    SETTING("--auto-map-locations --aml", AUTO_MAP_LOCATIONS, 1, "Locate inputs and outputs that have no location; always on"),
    SETTING("--invert-y --iy", INVERT_Y, 1, "Negate SV_Position.y on output"),
    SETTING("--hlsl-dx-position-w", DX_POSITION_W, 1, "Take the reciprocal of SV_Position.w on input"),

    UNRECORDED_HEADING("Messages"),
    SETTING("-w --suppress-warnings", NO_WARNINGS, 1, "Give no warnings"),
    TEXT_SETTING("-W", FORM_JOINED, "[no-][error=]NAME", WARNING, "Switch a warning on or off, or make it an error"),
    FLAG_FIELD("-s", is_silent, "Give no messages about the source"),
    FLAG("-h --help", handle_help, 0, "Print this help"),
    FLAG("-v --version", handle_version, 0, "Print the version"),
    FLAG("-dumpversion -dumpfullversion", handle_version, 1, "Print only its number"),

    IGNORED("-O -Os -l -t -C -d -m -r -R --relaxed-errors --quiet --spirv-val --enhanced-msgs "
            "--error-column --absolute-path --lto --relax-set-binding-limits "
            "--discard-is-terminate --reflect-unwrap-io-blocks", FORM_FLAG, ""),
    IGNORED("--glsl-version --uniform-base", FORM_SEPARATE, "VALUE"),
    REFUSED("-G -G100", FORM_FLAG, "the output is for Vulkan, not OpenGL"),
    REFUSED("-c --no-link --dump-builtin-symbols --set-block-storage --sbs --sacb --sdub "
            "--set-atomic-counter-block --set-default-uniform-block", FORM_FLAG, glsl_only),
    REFUSED("-u", FORM_JOINED, glsl_only),
};
/* clang-format on */

static const Syntax syntax = {
    .name = "hlslc-glslang",
    .usage = "Usage: hlslc-glslang -D -V [option]... FILE...\n\n"
             "Compiles HLSL to Vulkan SPIR-V, with glslang's options and conventions.\n"
             "The stage comes from -S, or from a name such as a.frag or a.frag.hlsl.\n"
             "@FILE reads more arguments from FILE.\n",
    .dialect = HLSLC_DIALECT_GLSLANG,
    .options = options,
    .option_count = COUNT_OF(options),
    .long_names_ignore_case = true,
    .add_input = add_input,
};

/* What is wrong with the options as a whole, or null. */
static const char *find_conflict(const Settings *settings)
{
    if (!settings->inputs.count)
        return "no input file; see --help";
    if (settings->reads_standard_input && !settings->stage_name)
        return "--stdin needs -S";
    if (settings->preprocesses && settings->makes_spirv)
        return "-E cannot be used with options that make SPIR-V";
    if (!settings->makes_spirv && (!settings->preprocesses || settings->module_path))
        return "HLSL needs -V to make SPIR-V, or -E to preprocess";
    if (settings->module_path && settings->inputs.count > 1)
        return "-o names one module, but there are several input files";
    if (settings->reflection_path && settings->inputs.count > 1)
        return "--reflect describes one module, but there are several input files";
    if (settings->preprocesses && (settings->prints_reflection || settings->checks_pipeline))
        return "-E cannot be used with -q or --validate-io";
    if (settings->variable && !is_identifier(settings->variable))
        return "the name after --vn must be a C identifier";
    return NULL;
}

static const Choice *find_stage(const Settings *settings, Parser *parser, const char *path)
{
    bool is_named_hlsl = strcmp(path_extension(path), ".hlsl") == 0;
    if (!settings->is_hlsl && !is_named_hlsl) {
        console_error(parser->console,
                      "'%s' would be read as GLSL, which hlslc does not compile; if it is HLSL, "
                      "add -D",
                      path);
        return NULL;
    }
    const char *name = settings->stage_name;
    if (!name) {
        bool names_language = is_named_hlsl || strcmp(path_extension(path), ".glsl") == 0;
        name =
            path_extension(names_language ? path_replace_extension(&parser->pool, path, "") : path);
        name += *name == '.';
    }
    const Choice *stage = choice_find(stage_names, name);
    if (!stage && settings->stage_name)
        console_error(parser->console, "unknown stage '%s'; see --help", name);
    else if (!stage)
        console_error(parser->console, "the name '%s' gives no stage; name one with -S", path);
    return stage;
}

static Job make_job(const Settings *settings, Parser *parser, const char *path, const Choice *stage)
{
    Job job = {
        .options = stage_rules_apply(&settings->rules, parser->options, (hlslc_stage)stage->value),
        .path = path,
        .message_style = settings->is_silent ? MESSAGES_NONE : MESSAGES_CLANG,
    };
    const char *source_name = settings->source_entry_point;
    hlslc_options_set_text(job.options, HLSLC_OPTION_ENTRY_POINT,
                           source_name ? source_name : settings->entry_point);
    if (source_name)
        hlslc_options_set_text(job.options, HLSLC_OPTION_OUTPUT_ENTRY_POINT, settings->entry_point);
    if (settings->preprocesses) {
        hlslc_options_set(job.options, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_PREPROCESS);
        job_add_text(&job, HLSLC_TEXT_PREPROCESSED, "-");
        return job;
    }
    Product module = {FORMAT_BINARY, .name = settings->variable, .path = settings->module_path};
    if (settings->writes_numbers || settings->variable)
        module.format = FORMAT_WORD_HEADER;
    if (!module.path)
        module.path = pool_format(&parser->pool, "%s.spv", stage->name);
    job_add_product(&job, module);
    job_add_text(&job, HLSLC_TEXT_TREE, settings->prints_tree ? "-" : NULL);
    job_add_text(&job, HLSLC_TEXT_GLSLANG_REFLECTION, settings->prints_reflection ? "-" : NULL);
    job_add_text(&job, HLSLC_TEXT_REFLECTION_JSON, settings->reflection_path);
    hlslc_options_set(job.options, HLSLC_OPTION_REFLECTION, settings->checks_pipeline);
    if (settings->prints_assembly || settings->prints_listing)
        job_add_text(&job,
                     settings->prints_assembly ? HLSLC_TEXT_ASSEMBLY : HLSLC_TEXT_GLSLANG_LISTING,
                     "-");
    if (settings->rule_path)
        job_add_product(&job, (Product){.format = FORMAT_DEPENDENCIES,
                                        .name = job_rule_targets(&job, &parser->pool),
                                        .path = settings->rule_path});
    if (settings->prints_times)
        job_add_product(&job, (Product){.format = FORMAT_TEXT, .text = HLSLC_TEXT_TIMES});
    return job;
}

static bool make_jobs(Settings *settings, Parser *parser, Jobs *jobs)
{
    settings->makes_spirv |= settings->prints_listing;
    if (settings->reads_standard_input) {
        settings->inputs.count = 0;
        ARRAY_PUSH(settings->inputs, "-");
    }
    const char *conflict = find_conflict(settings);
    if (conflict)
        console_error(parser->console, "%s", conflict);
    uint32_t stages_seen = 0;
    for (size_t i = 0; i < settings->inputs.count && !parser->console->has_failed; i++) {
        const char *path = settings->inputs.items[i];
        const Choice *stage = find_stage(settings, parser, path);
        if (!stage)
            break;
        if (stages_seen >> stage->value & 1 && !settings->preprocesses)
            console_error(parser->console,
                          "'%s' is the second file of its stage; join them with #include", path);
        stages_seen |= 1U << stage->value;
        Job job = make_job(settings, parser, path, stage);
        job_check_paths(&job, parser->console);
        ARRAY_PUSH(*jobs, job);
    }
    return !parser->console->has_failed;
}

/* The files are one program: if any fails, none is written. */
static int run_jobs(const Settings *settings, const Jobs *jobs, Region *region, Console *console)
{
    int status = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        Job *job = &jobs->items[i];
        region_serve(region, job->options);
        if (job_compile(job, console))
            continue;
        if (!job_found_source(job))
            return EXIT_USAGE;
        if (status != EXIT_COMPILATION)
            status =
                hlslc_result_phase(job->result) == HLSLC_PHASE_LINK ? EXIT_LINK : EXIT_COMPILATION;
    }
    if (status)
        return status;
    if (settings->checks_pipeline && !jobs_check_pipeline(jobs->items, jobs->count, console))
        return EXIT_LINK;
    return jobs_write(jobs->items, jobs->count, console) ? 0 : EXIT_USAGE;
}

int run_glslang(Console *console, size_t count, const char *const *arguments)
{
    console->speaker = syntax.name;
    Settings settings = {.entry_point = "main"};
    Parser parser;
    Jobs jobs = {0};
    Region region = {0};
    int status;
    if (parser_run(&parser, &syntax, console, &settings, (Arguments){arguments, count}) &&
        make_jobs(&settings, &parser, &jobs))
        status = run_jobs(&settings, &jobs, &region, console);
    else
        status = console->has_failed ? EXIT_USAGE : 0;
    for (size_t i = 0; i < jobs.count; i++)
        job_free(&jobs.items[i]);
    memory_free(jobs.items);
    region_free(&region);
    memory_free((void *)settings.inputs.items);
    memory_free(settings.rules.items);
    parser_free(&parser);
    return status;
}
