/* Which attributes and qualifiers each kind of declaration may have. */
#include "parse/grammar.h"

/* The Subjects that an attribute may have. Those not listed are ignored where they mean nothing. */
static uint32_t subjects_of(AttributeKind kind)
{
    switch (kind) {
    case ATTRIBUTE_LOCATION:
    case ATTRIBUTE_INDEX:
    case ATTRIBUTE_BUILTIN:
        return SUBJECT_FUNCTION | SUBJECT_PARAMETER | SUBJECT_FIELD;
    case ATTRIBUTE_BINDING:
    case ATTRIBUTE_SHADER_RECORD_NV:
    case ATTRIBUTE_SHADER_RECORD_EXT:
        return SUBJECT_GLOBAL | SUBJECT_BLOCK;
    case ATTRIBUTE_COUNTER_BINDING:
    case ATTRIBUTE_PUSH_CONSTANT:
    case ATTRIBUTE_CONSTANT_ID:
    case ATTRIBUTE_INPUT_ATTACHMENT_INDEX:
        return SUBJECT_GLOBAL;
    case ATTRIBUTE_OFFSET:
        return SUBJECT_FIELD | SUBJECT_GLOBAL;
    case ATTRIBUTE_EXT_INSTRUCTION:
    case ATTRIBUTE_EXT_TYPE_DEF:
    case ATTRIBUTE_EXECUTION_MODE:
        return SUBJECT_FUNCTION;
    case ATTRIBUTE_EXT_REFERENCE:
    case ATTRIBUTE_EXT_LITERAL:
        return SUBJECT_PARAMETER;
    default:
        return UINT32_MAX;
    }
}

static const char *subject_name(Subject subject)
{
    switch (subject) {
    case SUBJECT_GLOBAL:
        return "a global variable";
    case SUBJECT_LOCAL:
        return "a local variable";
    case SUBJECT_PARAMETER:
        return "a parameter";
    case SUBJECT_FIELD:
        return "a field";
    case SUBJECT_BLOCK:
        return "a cbuffer or a tbuffer";
    default:
        return "a function";
    }
}

/* The qualifiers that would mislead if they were ignored. */
static const struct {
    char name[12];
    uint32_t qualifier;
    uint8_t subjects, loose_subjects; /* Subject */
} limited_qualifiers[] = {
    {"in", QUALIFIER_IN, SUBJECT_PARAMETER, SUBJECT_LOCAL | SUBJECT_FIELD | SUBJECT_FUNCTION},
    {"out", QUALIFIER_OUT, SUBJECT_PARAMETER, SUBJECT_LOCAL | SUBJECT_FIELD | SUBJECT_FUNCTION},
    {"static", QUALIFIER_STATIC, SUBJECT_GLOBAL | SUBJECT_LOCAL | SUBJECT_FUNCTION,
     SUBJECT_PARAMETER},
    {"groupshared", QUALIFIER_GROUPSHARED, SUBJECT_GLOBAL | SUBJECT_PARAMETER, SUBJECT_LOCAL},
    {"export", QUALIFIER_EXPORT, SUBJECT_FUNCTION, 0},
};

static void report_misplaced(Parser *parser, SourceLoc loc, const char *name, Subject subject)
{
    report_error(parser->compilation, loc, "'%s' does not apply to %s", name,
                 subject_name(subject));
}

void check_subject(Parser *parser, const Variable *variable, Subject subject)
{
    bool is_loose = parser->rules->has_loose_attributes;
    for (const Attribute *list = variable->attributes; list && !is_loose; list = list->next) {
        if (!(subjects_of(list->kind) & subject))
            report_misplaced(parser, list->loc, attribute_name(list->kind), subject);
    }
    if (!(variable->qualifiers &
          ~(uint32_t)(subject == SUBJECT_PARAMETER ? QUALIFIER_IN : QUALIFIER_CONST)))
        return;
    for (size_t i = 0; i < COUNT_OF(limited_qualifiers); i++) {
        uint32_t subjects =
            limited_qualifiers[i].subjects | (is_loose ? limited_qualifiers[i].loose_subjects : 0U);
        if (variable->qualifiers & limited_qualifiers[i].qualifier && !(subjects & subject))
            report_misplaced(parser, variable->loc, limited_qualifiers[i].name, subject);
    }
}
