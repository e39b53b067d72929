/* What follows a declarator's colon: semantics, `register`, `packoffset` and glslang's `layout`. */
#include "base/character.h"
#include "parse/template.h"

#include <stdlib.h>
#include <string.h>

enum { REGISTER_SIZE = 16, COMPONENT_SIZE = 4, MAX_PACK_REGISTER = 1 << 24 };

/* The number that `digits` spells; -1 if it is empty, too large or no number. */
static int64_t decimal_value(const char *digits)
{
    char *end;
    long long value = strtoll(digits, &end, 10);
    return *digits && !*end && value <= UINT32_MAX ? value : -1;
}

static bool is_space(const Name *name)
{
    return !strncmp(name->text, "space", strlen("space"));
}

static bool is_profile(const Name *name)
{
    return !strcmp(name->text, "any") || (name->length >= 2 && name->text[1] == 's') ||
           strchr(name->text, '_');
}

/* `t3`, `t[3]` or `t1[2]`, into the letter and the number. */
static void parse_register_slot(Parser *parser, int64_t *values)
{
    SourceLoc loc = parser->token->loc;
    const Name *name = expect_name(parser);
    int64_t offset = 0;
    values[0] = (uint8_t)lower_case(name->text[0]);
    values[1] = name->length > 1 ? decimal_value(name->text + 1) : 0;
    if (accept(parser, TOKEN_LEFT_BRACKET)) {
        parse_integer(parser, "a register's offset", &offset);
        expect(parser, TOKEN_RIGHT_BRACKET);
    }
    if (values[1] < 0 || offset < 0 || offset > UINT32_MAX - values[1] ||
        !strchr("bcistu", (int)values[0]))
        report_error(parser->compilation, loc,
                     "'%s' is not a register: expected b, c, s, t or u, and a number", name->text);
    else
        values[1] += offset;
}

static Attribute *parse_register(Parser *parser)
{
    SourceLoc loc = advance(parser)->loc;
    int64_t values[] = {0, -1, -1};
    expect(parser, TOKEN_LEFT_PAREN);
    /* A shader profile, as in `register(ps_5_0, t0)`. */
    if (at(parser, TOKEN_NAME) && peek(parser)->kind == TOKEN_COMMA &&
        is_profile(parser->token->name))
        parser->token += 2;
    bool has_space = at(parser, TOKEN_NAME) && is_space(parser->token->name);
    if (!has_space) {
        parse_register_slot(parser, values);
        has_space = accept(parser, TOKEN_COMMA);
    }
    if (has_space) {
        const Name *space = expect_name(parser);
        values[2] = is_space(space) ? decimal_value(space->text + strlen("space")) : -1;
        if (values[2] < 0)
            report_error(parser->compilation, loc, "expected 'space' and a number, not '%s'",
                         space->text);
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    return attribute_of_integers(parser, ATTRIBUTE_REGISTER, loc, values, COUNT_OF(values));
}

static Attribute *parse_pack_offset(Parser *parser)
{
    static const char components[] = "xyzwrgba";
    SourceLoc loc = advance(parser)->loc;
    expect(parser, TOKEN_LEFT_PAREN);
    const Name *name = expect_name(parser);
    const char *letters = accept(parser, TOKEN_DOT) ? expect_name(parser)->text : "x";
    expect(parser, TOKEN_RIGHT_PAREN);

    int64_t number = name->length > 1 ? decimal_value(name->text + 1) : 0;
    const char *component = strchr(components, letters[0]);
    if (lower_case(name->text[0]) != 'c' || number < 0 || number >= MAX_PACK_REGISTER ||
        !component || letters[1]) {
        report_error(parser->compilation, loc, "an offset is written like 'c2' or 'c2.y'");
        return NULL;
    }
    int64_t offset = number * REGISTER_SIZE + (component - components) % 4 * COMPONENT_SIZE;
    return attribute_of_integers(parser, ATTRIBUTE_PACK_OFFSET, loc, &offset, 1);
}

static Attribute *layout_attribute(Parser *parser, const Token *key, int64_t value)
{
    static const struct {
        char name[24];
        uint8_t kind, argument_count;
    } keys[] = {{"binding", ATTRIBUTE_BINDING, 1},
                {"set", ATTRIBUTE_LAYOUT_SET, 1},
                {"location", ATTRIBUTE_LOCATION, 1},
                {"index", ATTRIBUTE_INDEX, 1},
                {"offset", ATTRIBUTE_OFFSET, 1},
                {"constant_id", ATTRIBUTE_CONSTANT_ID, 1},
                {"input_attachment_index", ATTRIBUTE_INPUT_ATTACHMENT_INDEX, 1},
                {"push_constant", ATTRIBUTE_PUSH_CONSTANT, 0}};
    const char *name = key->name->text;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!strcmp(name, keys[i].name))
            return attribute_of_integers(parser, (AttributeKind)keys[i].kind, key->loc, &value,
                                         keys[i].argument_count);
    }
    if (!strcmp(name, "std140") || !strcmp(name, "std430") || !strcmp(name, "scalar"))
        return attribute_of_string(parser, ATTRIBUTE_LAYOUT_PACKING, key->loc, name);
    report_error(parser->compilation, key->loc, "the layout qualifier '%s' is not supported", name);
    return NULL;
}

Attribute *parse_layout(Parser *parser)
{
    Attribute *list = NULL;
    advance(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    while (at(parser, TOKEN_NAME)) {
        const Token *key = advance(parser);
        int64_t value = 0;
        if (accept(parser, TOKEN_EQUAL))
            parse_integer(parser, "a layout qualifier's value", &value);
        list = attributes_join(parser, list, layout_attribute(parser, key, value));
        if (!accept(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    return list;
}

bool at_bit_width(const Parser *parser)
{
    if (!at(parser, TOKEN_COLON) || parser->scope->kind != SCOPE_RECORD)
        return false;
    const Token *next = peek(parser);
    if (next->kind != TOKEN_NAME)
        return true;
    /* As in DXC, a name that stands alone is a semantic, even if it is also a constant. */
    switch (next[1].kind) {
    case TOKEN_LEFT_PAREN:
        return token_word(next) == WORD_SIZEOF || token_word(next) >= WORD_NUMERIC;
    case TOKEN_LESS:
        return opens_template_arguments(parser, next + 1);
    case TOKEN_COLON_COLON:
    case TOKEN_QUESTION:
        return true;
    default:
        return next[1].kind >= TOKEN_PLUS && next[1].kind <= TOKEN_SHIFT_RIGHT;
    }
}

/* The cursor is after the colon. */
static Attribute *parse_annotation(Parser *parser)
{
    Word word = token_word(parser->token);
    bool has_arguments = peek(parser)->kind == TOKEN_LEFT_PAREN;
    if (word == WORD_REGISTER)
        return parse_register(parser);
    if (word == WORD_PACKOFFSET)
        return parse_pack_offset(parser);
    if (word == WORD_LAYOUT && has_arguments && parser->rules->has_layout_qualifiers)
        return parse_layout(parser);
    SourceLoc loc = parser->token->loc;
    const char *name = expect_name(parser)->text;
    /* Which ray-tracing stages use a payload's field is only a hint for Direct3D. */
    if (has_arguments && (!strcmp(name, "read") || !strcmp(name, "write"))) {
        skip_group(parser);
        return NULL;
    }
    return attribute_of_string(parser, ATTRIBUTE_SEMANTIC, loc, name);
}

Attribute *parse_annotations(Parser *parser)
{
    Attribute *list = NULL;
    for (;;) {
        if (at(parser, TOKEN_LESS)) {
            skip_effect_annotations(parser);
        } else if (at_double_bracket(parser)) {
            list = attributes_join(parser, list, parse_bracketed_attributes(parser));
        } else if (at(parser, TOKEN_COLON) && !at_bit_width(parser)) {
            advance(parser);
            list = attributes_join(parser, list, parse_annotation(parser));
        } else {
            return list;
        }
    }
}
