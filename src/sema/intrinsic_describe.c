/* Writes a row's signature as a user would read it, for the notes that follow a bad call. */
#include "base/text.h"
#include "sema/intrinsic_check.h"

static const char form_words[FORM_COUNT][32] = {
#define FORM(name, scalar, shape, rows, columns, words) words,
#include "sema/intrinsic_forms.def"
#undef FORM
};

static void describe_form(Text *text, const Match *match, uint16_t parameter)
{
    Form form = parameter_form(parameter);
    const Type *type = match_fixed_type(match, form);
    if (parameter & (PARAMETER_OUT | PARAMETER_PLACE))
        text_add(text, parameter & PARAMETER_OUT ? "out " : "inout ");
    if (type)
        text_format(text, "%s%s", type_name(text->arena, type), form_words[form][0] ? " " : "");
    text_add(text, form_words[form]);
}

void note_signature(const Match *match)
{
    const Intrinsic *row = match->intrinsic;
    if (row->name[0] == ':' || row->signature[1] == FORM_REST)
        return;
    Text text = {.arena = match->sema->arena};
    describe_form(&text, match, row->signature[0]);
    text_format(&text, " %s(", row->name);
    const uint16_t *first = intrinsic_parameter(row->signature + 1, match->object);
    uint32_t optional_count = 0;
    for (const uint16_t *parameter = first; *parameter;
         parameter = intrinsic_parameter(parameter + 1, match->object)) {
        if (*parameter & PARAMETER_OPTIONAL) {
            text_add_char(&text, '[');
            optional_count++;
        }
        text_add(&text, parameter == first ? "" : ", ");
        describe_form(&text, match, *parameter);
    }
    for (; optional_count > 0; optional_count--)
        text_add_char(&text, ']');
    report_note(match->sema->compilation, match->call->loc, "its form is '%s)'",
                text_string(&text));
}
