/* The public options. Numbers go straight into a Request. Text and list items are kept as a chain
 * of small allocations, which each compilation copies into its own arena. */
#include "base/text.h"
#include "driver/request.h"
#include "driver/result.h"

#include <stdlib.h>
#include <string.h>

/* The public enumerations are passed on as they are. */
_Static_assert((int)HLSLC_DIALECT_GLSLANG == DIALECT_GLSLANG, "dialects");
_Static_assert((int)HLSLC_STAGE_LIBRARY == STAGE_LIBRARY, "stages");
_Static_assert((int)HLSLC_PACKING_SCALAR == PACKING_SCALAR, "packings");
_Static_assert((int)HLSLC_DENORM_FLUSH == DENORM_FLUSH, "denormal modes");
_Static_assert((int)HLSLC_DEBUG_VULKAN == DEBUG_VULKAN, "debug flags");
_Static_assert((int)HLSLC_SHIFT_ACCELERATION_STRUCTURE == SHIFT_CLASS_COUNT - 1, "shifts");
_Static_assert((int)HLSLC_ALL_SPACES == ALL_SPACES, "spaces");
_Static_assert((int)HLSLC_FILE_UNREADABLE == FILE_UNREADABLE, "file statuses");

typedef enum { ITEM_TEXT, ITEM_DEFINE, ITEM_UNDEFINE, ITEM_SHIFT, ITEM_REGISTER } ItemKind;

typedef struct Item {
    struct Item *next;
    ItemKind kind;
    union {
        hlslc_text_option option;
        BindingShift shift;
        RegisterBinding binding;
    };
    const char *text, *value; /* They follow the item in its allocation. */
} Item;

struct hlslc_options {
    Allocator allocator, result_allocator;
    Request request; /* With no text and no lists, and a SPIR-V version as the caller wrote it. */
    Item *first, *last;
    bool lost_item;
};

typedef struct {
    uint16_t offset, size;
    uint32_t limit;
} NumberField;

#define FIELD(member, limit)                                                                       \
    {                                                                                              \
        offsetof(Request, member), sizeof(((Request *)0)->member), limit                           \
    }
#define SWITCH(member) FIELD(options.member, 1)

static const NumberField number_fields[] = {
    [HLSLC_OPTION_STAGE] = FIELD(options.stage, STAGE_COUNT - 1),
    [HLSLC_OPTION_SHADER_MODEL] = FIELD(options.shader_model, 70),
    [HLSLC_OPTION_VULKAN_VERSION] = FIELD(options.vulkan_version, 14),
    [HLSLC_OPTION_SPIRV_VERSION] = FIELD(options.spirv_version, 16),
    [HLSLC_OPTION_HLSL_VERSION] = FIELD(options.hlsl_version, 2029),
    [HLSLC_OPTION_LAST_PHASE] = FIELD(last_phase, HLSLC_PHASE_EMIT),
    [HLSLC_OPTION_OPTIMIZE] = SWITCH(optimize),
    [HLSLC_OPTION_DEBUG] = FIELD(options.debug, 2 * DEBUG_VULKAN - 1),
    [HLSLC_OPTION_STRIP_NAMES] = SWITCH(strip_names),
    [HLSLC_OPTION_REFLECTION] = FIELD(reflects, 1),
    [HLSLC_OPTION_QUERY] = FIELD(query, 2 * HLSLC_QUERY_SHARED_STD140_SSBO - 1),
    [HLSLC_OPTION_MAX_ID] = FIELD(options.max_id, UINT32_MAX),
    [HLSLC_OPTION_WARNINGS_ARE_ERRORS] = SWITCH(warnings_are_errors),
    [HLSLC_OPTION_NO_WARNINGS] = SWITCH(no_warnings),
    [HLSLC_OPTION_COLOR] = FIELD(color, 1),
    [HLSLC_OPTION_IGNORE_LINE_DIRECTIVES] = SWITCH(ignore_line_directives),
    [HLSLC_OPTION_LEGACY_MACRO_EXPANSION] = SWITCH(legacy_macro_expansion),
    [HLSLC_OPTION_16BIT_TYPES] = SWITCH(enable_16bit_types),
    [HLSLC_OPTION_ROW_MAJOR] = SWITCH(row_major),
    [HLSLC_OPTION_DX9_COMPATIBLE] = SWITCH(dx9_compatible),
    [HLSLC_OPTION_IEEE_STRICT] = SWITCH(ieee_strict),
    [HLSLC_OPTION_FINITE_MATH] = SWITCH(finite_math),
    [HLSLC_OPTION_NAN_CLAMP] = SWITCH(nan_clamp),
    [HLSLC_OPTION_DENORM] = FIELD(options.denorm, DENORM_FLUSH),
    [HLSLC_OPTION_VULKAN_MEMORY_MODEL] = SWITCH(vulkan_memory_model),
    [HLSLC_OPTION_MAXIMAL_RECONVERGENCE] = SWITCH(maximal_reconvergence),
    [HLSLC_OPTION_PACKING] = FIELD(options.packing, PACKING_SCALAR),
    [HLSLC_OPTION_HLSL_OFFSETS] = SWITCH(hlsl_offsets),
    [HLSLC_OPTION_LEGACY_BUFFER_MATRIX_ORDER] = SWITCH(legacy_buffer_matrix_order),
    [HLSLC_OPTION_DEFAULT_SET] = FIELD(options.default_set, UINT32_MAX),
    [HLSLC_OPTION_AUTO_SHIFT_BINDINGS] = SWITCH(auto_shift_bindings),
    [HLSLC_OPTION_AUTO_MAP_BINDINGS] = SWITCH(auto_map_bindings),
    [HLSLC_OPTION_HLSL_IOMAP] = SWITCH(hlsl_iomap),
    [HLSLC_OPTION_BINDINGS_PER_RESOURCE_TYPE] = SWITCH(bindings_per_resource_type),
    [HLSLC_OPTION_AUTO_SAMPLED_TEXTURES] = SWITCH(auto_sampled_textures),
    [HLSLC_OPTION_FLATTEN_RESOURCE_ARRAYS] = SWITCH(flatten_resource_arrays),
    [HLSLC_OPTION_UNKNOWN_IMAGE_FORMAT] = SWITCH(unknown_image_format),
    [HLSLC_OPTION_DESCRIPTOR_HEAP] = SWITCH(descriptor_heap),
    [HLSLC_OPTION_PRESERVE_BINDINGS] = SWITCH(preserve_bindings),
    [HLSLC_OPTION_PRESERVE_INTERFACE] = SWITCH(preserve_interface),
    [HLSLC_OPTION_KEEP_UNCALLED] = SWITCH(keep_uncalled),
    [HLSLC_OPTION_AUTO_MAP_LOCATIONS] = SWITCH(auto_map_locations),
    [HLSLC_OPTION_ALPHABETICAL_STAGE_IO] = SWITCH(alphabetical_stage_io),
    [HLSLC_OPTION_PACK_SIGNATURES] = SWITCH(pack_signatures),
    [HLSLC_OPTION_INVERT_Y] = SWITCH(invert_y),
    [HLSLC_OPTION_DX_POSITION_W] = SWITCH(dx_position_w),
    [HLSLC_OPTION_NONZERO_BASE_INSTANCE] = SWITCH(nonzero_base_instance),
    [HLSLC_OPTION_NONZERO_BASE_VERTEX] = SWITCH(nonzero_base_vertex),
    [HLSLC_OPTION_REFLECT_DECORATIONS] = SWITCH(reflect_decorations),
};

Allocator allocator_from_public(const hlslc_allocator *allocator)
{
    return allocator ? (Allocator){allocator->allocate, allocator->release, allocator->user}
                     : (Allocator){0};
}

/* Whether a setter may go on. Its complaint waits for a compilation to report it. */
static bool accept(hlslc_options *options, bool is_valid, const char *complaint)
{
    if (options && !is_valid)
        options->request.problem = complaint;
    return options && is_valid;
}

static void add_item(hlslc_options *options, Item item)
{
    size_t text_size = item.text ? strlen(item.text) + 1 : 0;
    size_t value_size = item.value ? strlen(item.value) + 1 : 0;
    Item *copy = allocator_allocate(&options->allocator, sizeof item + text_size + value_size);
    if (!copy) {
        options->lost_item = true;
        return;
    }
    *copy = item;
    copy->next = NULL;
    if (item.text)
        copy->text = memcpy(copy + 1, item.text, text_size);
    if (item.value)
        copy->value = memcpy((char *)(copy + 1) + text_size, item.value, value_size);
    *(options->last ? &options->last->next : &options->first) = copy;
    options->last = copy;
}

hlslc_options *hlslc_options_create(hlslc_dialect dialect, const hlslc_allocator *allocator)
{
    hlslc_options defaults = {.request.last_phase = HLSLC_PHASE_EMIT};
    defaults.request.options = (Options){
        .shader_model = 60,
        .vulkan_version = 10,
        .entry_point = "main",
        .hlsl_version = 2021,
        .optimize = true,
        .max_id = 0x3FFFFF,
    };
    if (accept(&defaults, (unsigned)dialect < DIALECT_COUNT, "unknown dialect"))
        defaults.request.options.dialect = (Dialect)dialect;
    defaults.allocator = defaults.result_allocator = allocator_from_public(allocator);
    return hlslc_options_copy(&defaults);
}

hlslc_options *hlslc_options_copy(const hlslc_options *options)
{
    hlslc_options *copy = options ? allocator_allocate(&options->allocator, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    *copy = *options;
    copy->first = copy->last = NULL;
    for (const Item *item = options->first; item; item = item->next)
        add_item(copy, *item);
    return copy;
}

void hlslc_options_destroy(hlslc_options *options)
{
    if (!options)
        return;
    while (options->first) {
        Item *item = options->first;
        options->first = item->next;
        allocator_release(&options->allocator, item);
    }
    allocator_release(&options->allocator, options);
}

void hlslc_options_set_result_allocator(hlslc_options *options, const hlslc_allocator *allocator)
{
    if (options)
        options->result_allocator =
            allocator ? allocator_from_public(allocator) : options->allocator;
}

void hlslc_options_set(hlslc_options *options, hlslc_option option, uint32_t value)
{
    if (!accept(options, (size_t)option < COUNT_OF(number_fields), "unknown option"))
        return;
    NumberField field = number_fields[option];
    if (!accept(options, value <= field.limit, "an option's value is out of range"))
        return;
    unsigned char *member = (unsigned char *)&options->request + field.offset;
    if (field.size == sizeof value)
        memcpy(member, &value, sizeof value);
    else
        *member = (unsigned char)value;
}

void hlslc_options_set_text(hlslc_options *options, hlslc_text_option option, const char *text)
{
    if (accept(options, (unsigned)option <= HLSLC_OPTION_EXTENSION, "unknown option") &&
        accept(options, text, "an option's text is null"))
        add_item(options, (Item){.kind = ITEM_TEXT, .option = option, .text = text});
}

void hlslc_options_define(hlslc_options *options, const char *name, const char *value)
{
    ItemKind kind = value ? ITEM_DEFINE : ITEM_UNDEFINE;
    if (accept(options, name && *name, "a macro has no name"))
        add_item(options, (Item){.kind = kind, .text = name, .value = value});
}

void hlslc_options_shift(hlslc_options *options, hlslc_shift shift, int32_t space, int32_t amount)
{
    bool is_valid = (unsigned)shift < SHIFT_CLASS_COUNT && space >= ALL_SPACES;
    if (accept(options, is_valid, "a binding shift has an unknown class or a negative space"))
        add_item(options, (Item){.kind = ITEM_SHIFT, .shift = {(ShiftClass)shift, space, amount}});
}

void hlslc_options_bind_register(hlslc_options *options, char letter, uint32_t number,
                                 int32_t space, uint32_t set, uint32_t binding)
{
    bool is_valid = letter && strchr("bstu", letter) && space >= ALL_SPACES;
    RegisterBinding bound = {letter, number, space, {true, set, binding}};
    if (accept(options, is_valid, "a bound register has an unknown letter or a negative space"))
        add_item(options, (Item){.kind = ITEM_REGISTER, .binding = bound});
}

void hlslc_options_bind_implicit(hlslc_options *options, hlslc_implicit_resource resource,
                                 uint32_t set, uint32_t binding)
{
    if (!accept(options, (unsigned)resource <= HLSLC_COUNTER_HEAP, "unknown implicit resource"))
        return;
    Options *all = &options->request.options;
    BindingSlot *slots[] = {&all->globals_slot, &all->resource_heap_slot, &all->sampler_heap_slot,
                            &all->counter_heap_slot};
    *slots[resource] = (BindingSlot){true, set, binding};
}

void hlslc_options_set_binding_callback(hlslc_options *options, hlslc_binding_callback *callback,
                                        void *user)
{
    if (!options)
        return;
    options->request.binding_callback = callback;
    options->request.binding_user = user;
}

void hlslc_options_set_include_callback(hlslc_options *options, hlslc_include_callback *callback,
                                        void *user)
{
    if (!options)
        return;
    options->request.include_callback = callback;
    options->request.include_user = user;
}

void hlslc_options_set_cache(hlslc_options *options, hlslc_cache *cache)
{
    if (options)
        options->request.cache = cache;
}

void hlslc_options_request(hlslc_options *options, hlslc_text text)
{
    if (accept(options, (unsigned)text < TEXT_COUNT, "unknown kind of text"))
        options->request.texts |= 1U << text;
}

bool options_are_whole(const hlslc_options *options)
{
    return options && !options->lost_item;
}

Allocator options_allocator(const hlslc_options *options)
{
    return options->result_allocator;
}

static FileStatus read_through_callback(void *user, const char *path, FileBytes *contents)
{
    const Request *request = user;
    *contents = (FileBytes){"", 0};
    hlslc_file_status status =
        request->include_callback(request->include_user, path, &contents->bytes, &contents->size);
    if (!contents->bytes)
        *contents = (FileBytes){"", 0};
    return (unsigned)status <= FILE_UNREADABLE ? (FileStatus)status : FILE_UNREADABLE;
}

static void bind_through_callback(void *user, const BindingRequest *resource, BindingSlot *slot)
{
    const Request *request = user;
    hlslc_binding binding = {
        .name = resource->name,
        .register_letter = resource->letter,
        .register_number = resource->number,
        .register_space = resource->space,
        .descriptor_type = resource->descriptor_type,
        .count = resource->count,
        .set = slot->set,
        .binding = slot->binding,
    };
    request->binding_callback(request->binding_user, &binding);
    slot->set = binding.set;
    slot->binding = binding.binding;
}

static void resolve_text(Options *options, Text *preamble, const Item *item)
{
    Arena *arena = preamble->arena;
    const char *text = arena_copy_string(arena, item->text);
    switch (item->option) {
    case HLSLC_OPTION_ENTRY_POINT:
        options->entry_point = text;
        break;
    case HLSLC_OPTION_OUTPUT_ENTRY_POINT:
        options->output_entry_point = text;
        break;
    case HLSLC_OPTION_COMMAND_LINE:
        options->command_line = text;
        break;
    case HLSLC_OPTION_INCLUDE_FOLDER:
        VEC_PUSH(arena, options->include_folders, text);
        break;
    case HLSLC_OPTION_PREAMBLE:
        text_add(preamble, text);
        text_add_char(preamble, '\n');
        break;
    case HLSLC_OPTION_WARNING:
        VEC_PUSH(arena, options->warning_switches, text);
        break;
    case HLSLC_OPTION_EXTENSION:
        VEC_PUSH(arena, options->extensions, text);
        break;
    }
}

static void resolve_items(Options *options, Arena *arena, const Item *item)
{
    Text preamble = {.arena = arena};
    for (; item; item = item->next) {
        switch (item->kind) {
        case ITEM_TEXT:
            resolve_text(options, &preamble, item);
            break;
        case ITEM_DEFINE:
        case ITEM_UNDEFINE: {
            MacroOption macro = {arena_copy_string(arena, item->text),
                                 arena_copy_string(arena, item->value)};
            VEC_PUSH(arena, options->macros, macro);
            break;
        }
        case ITEM_SHIFT:
            VEC_PUSH(arena, options->shifts, item->shift);
            break;
        case ITEM_REGISTER:
            VEC_PUSH(arena, options->register_bindings, item->binding);
            break;
        }
    }
    if (preamble.bytes.count)
        options->preamble = text_string(&preamble);
}

/* Returns what is wrong with the versions, or null. */
static const char *resolve_versions(Options *options)
{
    static const uint8_t spirv_of_vulkan[] = {[0] = 15, [10] = 10, 13, 15, 16, 16};
    uint32_t hlsl = options->hlsl_version;
    uint32_t spirv = options->spirv_version;
    if (!spirv_of_vulkan[options->vulkan_version])
        return "unknown Vulkan version";
    if (spirv && spirv < 10)
        return "unknown SPIR-V version";
    if (!(hlsl >= 2016 && hlsl <= 2018) && hlsl != 2021 && hlsl != 2029)
        return "unknown HLSL version";
    if (options->shader_model < 60)
        return "unknown shader model";
    options->spirv_version =
        SPIRV_VERSION(1, (spirv ? spirv : spirv_of_vulkan[options->vulkan_version]) - 10);
    return NULL;
}

void options_resolve(const hlslc_options *options, Arena *arena, Request *request)
{
    *request = options->request;
    resolve_items(&request->options, arena, options->first);
    if (!request->problem)
        request->problem = resolve_versions(&request->options);
    if (request->include_callback) {
        request->reader.read = read_through_callback;
        request->reader.user = request;
    }
    if (request->binding_callback)
        request->options.bind = (BindingCallback){bind_through_callback, request};
}
