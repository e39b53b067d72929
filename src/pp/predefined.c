/* The macros that exist before the main file: each peer's, then the options'. They are written out
 * as #define lines, so that messages can show them like any others. */
#include "pp/preprocessor.h"

static void define_number(Text *text, const char *name, uint32_t value)
{
    text_add(text, "#define ");
    text_add(text, name);
    text_add_char(text, ' ');
    text_add_unsigned(text, value);
    text_add_char(text, '\n');
}

static void add_dxc_macros(Text *text, const Options *options)
{
    enum { LIBRARY = 6 };
    static const uint8_t stage_numbers[STAGE_COUNT] = {[STAGE_PIXEL] = 0,
                                                       [STAGE_VERTEX] = 1,
                                                       [STAGE_GEOMETRY] = 2,
                                                       [STAGE_HULL] = 3,
                                                       [STAGE_DOMAIN] = 4,
                                                       [STAGE_COMPUTE] = 5,
                                                       [STAGE_MESH] = 13,
                                                       [STAGE_AMPLIFICATION] = 14,
                                                       [STAGE_NONE] = LIBRARY,
                                                       [STAGE_LIBRARY] = LIBRARY,
                                                       [STAGE_RAY_GENERATION] = LIBRARY,
                                                       [STAGE_INTERSECTION] = LIBRARY,
                                                       [STAGE_ANY_HIT] = LIBRARY,
                                                       [STAGE_CLOSEST_HIT] = LIBRARY,
                                                       [STAGE_MISS] = LIBRARY,
                                                       [STAGE_CALLABLE] = LIBRARY};
    text_add(text, "#define __hlsl_dx_compiler 1\n"
                   "#define __spirv__ 1\n"
                   "#define __DXC_VERSION_MAJOR 1\n"
                   "#define __DXC_VERSION_MINOR 9\n"
                   "#define __DXC_VERSION_RELEASE 2607\n"
                   "#define __DXC_VERSION_COMMITS 0\n"
                   "#define __SHADER_STAGE_PIXEL 0\n"
                   "#define __SHADER_STAGE_VERTEX 1\n"
                   "#define __SHADER_STAGE_GEOMETRY 2\n"
                   "#define __SHADER_STAGE_HULL 3\n"
                   "#define __SHADER_STAGE_DOMAIN 4\n"
                   "#define __SHADER_STAGE_COMPUTE 5\n"
                   "#define __SHADER_STAGE_LIBRARY 6\n"
                   "#define __SHADER_STAGE_MESH 13\n"
                   "#define __SHADER_STAGE_AMPLIFICATION 14\n"
                   "#define __clang__ 1\n"
                   "#define __clang_major__ 3\n"
                   "#define __clang_minor__ 7\n"
                   "#define __llvm__ 1\n"
                   "#define __GNUC__ 4\n"
                   "#define __FLT_MAX__ 3.40282347e+38F\n"
                   "#define __FLT_MIN__ 1.17549435e-38F\n"
                   "#define __FLT_EPSILON__ 1.19209290e-7F\n"
                   "#define __FLT_DENORM_MIN__ 1.40129846e-45F\n"
                   "#define __DBL_MAX__ 1.7976931348623157e+308\n"
                   "#define __DBL_MIN__ 2.2250738585072014e-308\n"
                   "#define __DBL_EPSILON__ 2.2204460492503131e-16\n"
                   "#define __has_extension __has_feature\n"
                   "#define __has_builtin(name) 0\n"
                   "#define __has_attribute(name) 0\n");
    define_number(text, "__HLSL_VERSION", options->hlsl_version);
    define_number(text, "__SHADER_TARGET_STAGE", stage_numbers[options->stage]);
    define_number(text, "__SHADER_TARGET_MAJOR", options->shader_model / 10);
    define_number(text, "__SHADER_TARGET_MINOR", options->shader_model % 10);
    define_number(text, "__SPIRV_MAJOR_VERSION__", options->spirv_version >> 16);
    define_number(text, "__SPIRV_MINOR_VERSION__", options->spirv_version >> 8 & 0xFF);
    if (options->enable_16bit_types)
        define_number(text, "__HLSL_ENABLE_16_BIT", 1);
}

/* Of the macros that name GLSL's extensions, only those about preprocessing apply to HLSL. */
static void add_glslang_macros(Text *text, const Options *options)
{
    static const char stage_macros[STAGE_COUNT][36] = {
        [STAGE_VERTEX] = "GL_VERTEX_SHADER",
        [STAGE_HULL] = "GL_TESSELLATION_CONTROL_SHADER",
        [STAGE_DOMAIN] = "GL_TESSELLATION_EVALUATION_SHADER",
        [STAGE_GEOMETRY] = "GL_GEOMETRY_SHADER",
        [STAGE_PIXEL] = "GL_FRAGMENT_SHADER",
        [STAGE_COMPUTE] = "GL_COMPUTE_SHADER",
        [STAGE_AMPLIFICATION] = "GL_TASK_SHADER_EXT",
        [STAGE_MESH] = "GL_MESH_SHADER_EXT",
        [STAGE_RAY_GENERATION] = "GL_RAY_GENERATION_SHADER_EXT",
        [STAGE_INTERSECTION] = "GL_INTERSECTION_SHADER_EXT",
        [STAGE_ANY_HIT] = "GL_ANY_HIT_SHADER_EXT",
        [STAGE_CLOSEST_HIT] = "GL_CLOSEST_HIT_SHADER_EXT",
        [STAGE_MISS] = "GL_MISS_SHADER_EXT",
        [STAGE_CALLABLE] = "GL_CALLABLE_SHADER_EXT"};
    text_add(text, "#define VULKAN 100\n"
                   "#define __VERSION__ 500\n"
                   "#define GL_core_profile 1\n"
                   "#define GL_GOOGLE_include_directive 1\n"
                   "#define GL_GOOGLE_cpp_style_line_directive 1\n");
    if (stage_macros[options->stage][0])
        define_number(text, stage_macros[options->stage], 1);
}

/* An option defines one macro, whatever it holds: it ends at a line end. */
static void add_first_line(Text *text, const char *string)
{
    text_add_bytes(text, string, strcspn(string, "\r\n"));
}

static void add_option(Text *text, MacroOption option)
{
    text_add(text, option.value ? "#define " : "#undef ");
    add_first_line(text, option.name);
    text_add_char(text, ' ');
    add_first_line(text, option.value ? option.value : "");
    /* A final backslash has an empty line to join. */
    text_add(text, "\n\n");
}

static void define_computed_macros(Preprocessor *pp)
{
    static const char names[][16] = {[MACRO_LINE] = "__LINE__",
                                     [MACRO_FILE] = "__FILE__",
                                     [MACRO_COUNTER] = "__COUNTER__",
                                     [MACRO_PRAGMA] = "_Pragma",
                                     [MACRO_HAS_INCLUDE] = "__has_include",
                                     [MACRO_HAS_FEATURE] = "__has_feature"};
    for (size_t kind = MACRO_LINE; kind < COUNT_OF(names); kind++) {
        Macro *macro = ARENA_NEW(pp->arena, Macro);
        macro->kind = (uint8_t)kind;
        names_intern_string(&pp->compilation->names, names[kind])->macro = macro;
    }
}

void predefine_macros(Preprocessor *pp)
{
    const Options *options = pp->compilation->options;
    define_computed_macros(pp);
    Text *text = &pp->scratch;
    text->bytes.count = 0;
    text_add(text, "#define __hlslc__ 1\n");
    if (pp->rules.has_dxc_macros)
        add_dxc_macros(text, options);
    else
        add_glslang_macros(text, options);
    VEC_EACH (i, options->macros)
        add_option(text, options->macros.items[i]);
    if (options->preamble)
        text_add(text, options->preamble);
    include_text(pp, "<command line>", text);
}
