/* Structs, classes and interfaces, which differ only in their keyword. */
#include "parse/template.h"

enum { MAX_NESTED_FIELDS = 1000000 };

const Type *record_new(Parser *parser, const char *name, SourceLoc loc, Scope *parent)
{
    Record *record = ARENA_NEW(parser->arena, Record);
    record->name = name;
    record->loc = loc;
    record->scope = scope_as_record(scope_new(parser, SCOPE_RECORD, parent));
    record->scope->scope.name = name;
    record->scope->type = type_new_struct(parser->types, record);
    return record->scope->type;
}

void record_add_field(Parser *parser, const Type *type, Variable *field)
{
    Record *record = type->record;
    field->field = record->fields.count;
    VEC_PUSH(parser->arena, record->fields, field);
    const RecordScope *inner = scope_of_type(parser, type_without_arrays(field->type));
    record->scope->nested_fields += 1 + (inner ? inner->nested_fields : 0);
    if (record->scope->nested_fields > MAX_NESTED_FIELDS)
        report_fatal(
            parser->compilation, field->loc,
            "a struct has more fields, with those of the structs in it, than the limit of %d",
            MAX_NESTED_FIELDS);
    uint32_t depth = type_depth(field->type) + 1;
    if (depth > record->scope->depth)
        record->scope->depth = depth;
}

void record_complete(Parser *parser, const Type *type)
{
    type_check_depth(parser, type->record->scope->depth, type->record->loc);
    type_complete_struct(type);
}

static bool fits_bit_field(const Type *type)
{
    return (type->kind == TYPE_SCALAR || type->kind == TYPE_ENUM) &&
           !scalar_info[type->scalar].is_float;
}

/* Consecutive bit-fields of one type share a word while they fit in it. */
static BitField place_bit_field(Parser *parser, RecordScope *owner, const Variable *field,
                                uint32_t width)
{
    const Variables *fields = &owner->type->record->fields;
    ScalarKind scalar = (ScalarKind)field->type->scalar;
    const Type *word_type =
        type_scalar(parser->types, scalar == SCALAR_BOOL ? SCALAR_UINT : scalar);
    if (!owner->used_bits || VEC_LAST(*fields)->type != word_type ||
        owner->used_bits + width > scalar_info[word_type->scalar].bits) {
        Variable *word = arena_copy(parser->arena, field, sizeof *field);
        word->type = word_type;
        word->name = field->name ? field->name : "";
        record_add_field(parser, owner->type, word);
        owner->used_bits = 0;
    }
    BitField bits = {field->type, fields->count - 1, (uint8_t)owner->used_bits, (uint8_t)width};
    owner->used_bits += width;
    return bits;
}

/* False after an error. */
static bool parse_bit_width(Parser *parser, const Variable *field, int64_t *width)
{
    require_version(parser, advance(parser)->loc, 2021, "bit-fields");
    const Type *type = field->type;
    if (!parse_integer(parser, "a bit-field's width", width) || type->kind == TYPE_ERROR)
        return false;
    const ScalarInfo *info = &scalar_info[type->scalar];
    if (!fits_bit_field(type)) {
        report_error(parser->compilation, field->loc, "a bit-field must be an integer, not '%s'",
                     type_name(parser->arena, type));
        return false;
    }
    int least = field->name ? 1 : 0;
    if (*width < least || *width > info->bits)
        report_error(parser->compilation, field->loc,
                     "this bit-field's width must be from %d to %d", least, info->bits);
    return *width >= least && *width <= info->bits;
}

static void parse_bit_field(Parser *parser, RecordScope *owner, Variable *field, Symbol *symbol)
{
    int64_t width;
    if (!parse_bit_width(parser, field, &width)) {
        record_add_field(parser, owner->type, field);
        width = 0;
    }
    if (!width) {
        owner->used_bits = 0;
        return;
    }
    BitField bits = place_bit_field(parser, owner, field, (uint32_t)width);
    if (!symbol)
        return;
    VEC_PUSH(parser->arena, owner->type->record->bit_fields, bits);
    field->field = bits.field;
    symbol->bit_offset = bits.offset;
    symbol->bit_width = bits.width;
}

static void warn_of_width_as_semantic(Parser *parser, const Attribute *attributes)
{
    const Attribute *semantic = attribute_find(attributes, ATTRIBUTE_SEMANTIC);
    const char *text = semantic ? attribute_string(semantic, 0) : NULL;
    const Symbol *symbol = text ? scope_lookup(parser, name_of_text(text), FIND_ANY) : NULL;
    if (symbol &&
        (symbol->kind == SYMBOL_CONSTANT ||
         (symbol->kind == SYMBOL_VARIABLE && symbol->variable->qualifiers & QUALIFIER_CONST)))
        report_warning(parser->compilation, WARNING_SEMANTIC_COLLISION, semantic->loc,
                       "'%s' is taken as a semantic; for a bit-field's width, write '(%s)'", text,
                       text);
}

void parse_field(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    RecordScope *owner = scope_as_record(parser->scope);
    declarator->type = type_require_complete(parser, declarator->type, declarator->loc);
    declarator->attributes = parse_annotations(parser);
    if (declarator->attributes && fits_bit_field(declarator->type))
        warn_of_width_as_semantic(parser, declarator->attributes);
    Variable *field = variable_new(parser, VARIABLE_FIELD, specifiers, declarator);
    check_subject(parser, field, SUBJECT_FIELD);
    if (type_is_unsized_array(field->type) && !parser->rules->has_unsized_fields &&
        !(field->type->flags & TYPE_HOLDS_RESOURCE))
        report_error(parser->compilation, field->loc, "an array in a struct needs a size");
    Symbol *symbol = NULL;
    if (declarator->name && !(parser->rules->repeats_fields &&
                              scope_find_own(parser->scope, declarator->name, FIND_ANY))) {
        symbol = scope_declare(parser, parser->scope, SYMBOL_FIELD, declarator->name, field->loc);
        symbol->variable = field;
    }
    if (at(parser, TOKEN_COLON)) {
        parse_bit_field(parser, owner, field, symbol);
    } else {
        owner->used_bits = 0;
        record_add_field(parser, owner->type, field);
    }
    if (accept(parser, TOKEN_EQUAL)) {
        SourceLoc loc = parse_initializer(parser)->loc;
        if (parser->rules->ignores_field_initializers)
            report_warning(parser->compilation, WARNING_IGNORED_INITIALIZER, loc,
                           "a field's initializer is ignored");
        else
            report_error(parser->compilation, loc, "a field cannot have an initializer");
    }
}

static void parse_base(Parser *parser, const Type *type)
{
    accept_word(parser, WORD_ACCESS);
    const Token *start = parser->token;
    SourceLoc loc = start->loc;
    const Type *base = type_require_complete(parser, parse_type(parser).type, loc);
    if (parser->instance && !parser->failed_at)
        type->record->scope->scope.has_dependent_base |=
            names_template_parameter(parser, start, parser->token);
    if (base->kind != TYPE_STRUCT) {
        if (base->kind != TYPE_ERROR)
            report_error(parser->compilation, loc, "a base must be a struct, not '%s'",
                         type_name(parser->arena, base));
        return;
    }
    Variable *field = ARENA_NEW(parser->arena, Variable);
    *field = (Variable){.type = base, .loc = loc, .kind = VARIABLE_FIELD, .is_base = true};
    record_add_field(parser, type, field);
    scope_import(parser, &type->record->scope->scope, &scope_of_type(parser, base)->scope);
}

static void check_waiting_methods(Parser *parser, uint32_t first)
{
    for (uint32_t i = first; i < parser->waiting_methods.count && !parser->failed_at; i++)
        function_replay_body(parser, parser->waiting_methods.items[i]);
    parser->waiting_methods.count = first;
}

void parse_record_definition(Parser *parser, const Type *type)
{
    RecordScope *record = type->record->scope;
    Scope *outer = parser->scope;
    Variable *block = parser->block;
    uint32_t first_method = parser->waiting_methods.count;
    record->is_defined = true;
    if (outer->kind == SCOPE_RECORD)
        record->is_lazy |= scope_as_record(outer)->is_lazy;
    parser->scope = record->scope.parent;
    if (accept(parser, TOKEN_COLON)) {
        do
            parse_base(parser, type);
        while (accept(parser, TOKEN_COMMA));
    }

    parser->scope = &record->scope;
    parser->block = NULL;
    parser->open_records++;
    expect(parser, TOKEN_LEFT_BRACE);
    parse_declarations(parser);
    expect(parser, TOKEN_RIGHT_BRACE);
    record_complete(parser, type);
    parser->block = block;
    parser->scope = outer;
    if (--parser->open_records == 0)
        check_waiting_methods(parser, first_method);
    scope_outlive_blocks(&record->scope);
}

static bool at_definition(const Parser *parser)
{
    return at(parser, TOKEN_LEFT_BRACE) || at(parser, TOKEN_COLON);
}

/* The struct that a name after `struct` declares or refers to. */
static const Type *declared_record(Parser *parser, const Declarator *declarator)
{
    bool is_own = at_definition(parser) || at(parser, TOKEN_SEMICOLON);
    Scope *home = declarator->qualifier ? declarator->qualifier : parser->scope;
    const Symbol *symbol =
        is_own ? scope_find_own(home, declarator->name, FIND_TYPES)
               : reference_find(parser, declarator->qualifier, declarator->name, FIND_TYPES);
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT &&
        !(at_definition(parser) && scope_of_type(parser, symbol->type)->is_defined))
        return symbol->type;

    const Type *type = record_new(parser, declarator->name->text, declarator->loc, home);
    /* As in C, a variable may already have the name. */
    if (symbol && is_own)
        report_redefinition(parser, declarator->loc, declarator->name->text, symbol->loc);
    scope_add(parser, home, SYMBOL_TYPE, declarator->name, declarator->loc)->type = type;
    scope_outlive_blocks(&type->record->scope->scope);
    return type;
}

const Type *parse_record(Parser *parser, Attribute *attributes)
{
    SourceLoc loc = advance(parser)->loc;
    attributes = attributes_join(parser, attributes, parse_attributes(parser));
    if (at(parser, TOKEN_NAME) && peek(parser)->kind == TOKEN_LESS)
        return parse_type(parser).type;

    Declarator declarator = {0};
    if (!at_definition(parser))
        parse_declarator_name(parser, &declarator);
    const Type *type = declarator.name ? declared_record(parser, &declarator)
                                       : record_new(parser, NULL, loc, parser->scope);
    if (at_definition(parser)) {
        type->record->attributes = attributes;
        if (!declarator.qualifier)
            type->record->scope->scope.parent = parser->scope;
        parse_record_definition(parser, type);
    }
    return type;
}
