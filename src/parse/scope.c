/* Declares symbols and finds them again. */
#include "parse/parser.h"
#include "sema/intrinsic.h"

/* Up to here, searching a scope's list is cheaper than building a table. */
enum { MAX_UNINDEXED_SYMBOLS = 24 };

static bool hangs_on_names(const Scope *scope)
{
    return scope->kind == SCOPE_BLOCK || scope->kind == SCOPE_FILE;
}

static uint64_t name_bit(const Name *name)
{
    return UINT64_C(1) << (pointer_key(name) * 0x9E3779B97F4A7C15U >> 58);
}

void scope_enter(Parser *parser, Scope *block)
{
    *block = (Scope){.parent = parser->scope, .kind = SCOPE_BLOCK};
    parser->scope = block;
}

void scope_leave(Parser *parser)
{
    Scope *block = parser->scope;
    while (block->last) {
        Symbol *symbol = block->last;
        block->last = symbol->previous;
        symbol->name->symbol = symbol->hidden;
        symbol->previous = parser->spare_symbols;
        parser->spare_symbols = symbol;
    }
    parser->scope = block->parent;
}

Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent)
{
    Scope *scope =
        arena_alloc(parser->arena, kind == SCOPE_RECORD ? sizeof(RecordScope) : sizeof(Scope));
    scope->kind = (uint8_t)kind;
    scope->parent = parent;
    return scope;
}

void scope_import(Parser *parser, Scope *scope, Scope *imported)
{
    if (scope->kind == SCOPE_BLOCK)
        parser->body->has_imports = true;
    ScopeLink **link = &scope->imported;
    for (; *link; link = &(*link)->next) {
        if ((*link)->scope == imported)
            return;
    }
    *link = ARENA_NEW(parser->arena, ScopeLink);
    (*link)->scope = imported;
}

static void index_symbols(Parser *parser, Scope *scope)
{
    scope->index = ARENA_NEW(parser->arena, Map);
    for (Symbol *symbol = scope->last; symbol; symbol = symbol->previous) {
        if (!map_get(scope->index, pointer_key(symbol->name)))
            map_put(parser->arena, scope->index, pointer_key(symbol->name), symbol);
    }
}

Symbol *scope_add(Parser *parser, Scope *scope, SymbolKind kind, Name *name, SourceLoc loc)
{
    Symbol *symbol = parser->spare_symbols;
    if (symbol)
        parser->spare_symbols = symbol->previous;
    else
        symbol = ARENA_NEW(parser->arena, Symbol);
    *symbol = (Symbol){.name = name,
                       .scope = scope,
                       .previous = scope->last,
                       .order = ++parser->declaration_count,
                       .loc = loc,
                       .kind = (uint8_t)kind};

    parser->has_hidden_builtins |= name_word(name) >= WORD_NUMERIC;
    if (hangs_on_names(scope)) {
        Symbol **link = &name->symbol;
        while (scope->kind == SCOPE_FILE && *link && (*link)->scope != scope)
            link = &(*link)->hidden;
        symbol->hidden = *link;
        *link = symbol;
    } else {
        symbol->hidden = scope_find_own(scope, name, FIND_ANY);
        scope->name_bits |= name_bit(name);
        if (!scope->index && ++scope->count > MAX_UNINDEXED_SYMBOLS)
            index_symbols(parser, scope);
        if (scope->index)
            map_put(parser->arena, scope->index, pointer_key(name), symbol);
    }
    scope->last = symbol;
    return symbol;
}

void report_redefinition(Parser *parser, SourceLoc loc, const char *name, SourceLoc earlier)
{
    report_error(parser->compilation, loc, "redefinition of '%s'", name);
    if (earlier)
        report_note(parser->compilation, earlier, "the earlier definition is here");
}

/* As in C, a variable or a function may take the name of a struct or an enum. */
static bool may_hide(SymbolKind kind, const Symbol *earlier)
{
    return kind < SYMBOL_TYPE && earlier->kind == SYMBOL_TYPE &&
           (earlier->type->kind == TYPE_STRUCT || earlier->type->kind == TYPE_ENUM);
}

Symbol *scope_declare(Parser *parser, Scope *scope, SymbolKind kind, Name *name, SourceLoc loc)
{
    const Symbol *earlier = scope_find_own(scope, name, FIND_ANY);
    if (earlier && !earlier->may_be_redeclared && !may_hide(kind, earlier) &&
        earlier->kind != SYMBOL_BUILTIN)
        report_redefinition(parser, loc, name->text, earlier->loc);
    return scope_add(parser, scope, kind, name, loc);
}

Symbol *scope_declare_type(Parser *parser, Scope *scope, Name *name, SourceLoc loc,
                           QualifiedType type)
{
    Symbol *symbol = scope_find_own(scope, name, FIND_ANY);
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type == type.type)
        return symbol;
    symbol = scope_declare(parser, scope, SYMBOL_TYPE, name, loc);
    symbol->type = type.type;
    symbol->qualifiers = type.qualifiers;
    return symbol;
}

Overloads *scope_overloads(Parser *parser, Scope *scope, Name *name, SourceLoc loc)
{
    Symbol *symbol = scope_find_own(scope, name, FIND_ANY);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS) {
        symbol = scope_declare(parser, scope, SYMBOL_FUNCTIONS, name, loc);
        symbol->overloads = ARENA_NEW(parser->arena, Overloads);
    }
    return symbol->overloads;
}

static bool passes(const Symbol *symbol, SymbolFilter filter)
{
    if (filter == FIND_FUNCTIONS)
        return symbol->kind == SYMBOL_FUNCTIONS;
    return filter == FIND_ANY || symbol->kind >= SYMBOL_TYPE;
}

Symbol *scope_find_own(const Scope *scope, const Name *name, SymbolFilter filter)
{
    Symbol *symbol;
    if (hangs_on_names(scope)) {
        symbol = name->symbol;
    } else if (!(scope->name_bits & name_bit(name))) {
        return NULL;
    } else if (scope->index) {
        symbol = map_get(scope->index, pointer_key(name));
    } else {
        symbol = scope->last;
        while (symbol && symbol->name != name)
            symbol = symbol->previous;
    }
    while (symbol && (symbol->scope != scope || !passes(symbol, filter)))
        symbol = symbol->hidden;
    return symbol;
}

/* The members of a built-in namespace come into being when they are first named. */
static Symbol *find_builtin(Parser *parser, Scope *scope, Name *name)
{
    Name *full = name_qualified(parser, scope->name, name);
    Sema *sema = &parser->sema;
    if (name_word(full) == WORD_NONE && !intrinsic_exists(full) &&
        !sema_builtin_value(sema, 0, full) && !sema_builtin_type(sema, full))
        return NULL;
    Symbol *symbol = scope_add(parser, scope, SYMBOL_BUILTIN, name, 0);
    symbol->full_name = full;
    symbol->order = 0;
    return symbol;
}

static void reach(Parser *parser, Scope *scope)
{
    if (scope->visit == parser->search_count)
        return;
    scope->visit = parser->search_count;
    VEC_PUSH(parser->arena, parser->reached_scopes, scope);
    nesting_enter(parser->compilation, parser->token->loc);
    for (const ScopeLink *link = scope->imported; link; link = link->next)
        reach(parser, link->scope);
    nesting_leave(parser->compilation);
}

Scopes scope_with_imports(Parser *parser, Scope *scope)
{
    parser->search_count++;
    parser->reached_scopes.count = 0;
    reach(parser, scope);
    return parser->reached_scopes;
}

static Symbol *find_member(Parser *parser, Scope *scope, Name *name, SymbolFilter filter)
{
    Symbol *symbol = scope_find_own(scope, name, filter);
    return !symbol && scope->is_builtin ? find_builtin(parser, scope, name) : symbol;
}

Symbol *scope_find(Parser *parser, Scope *scope, Name *name, SymbolFilter filter)
{
    Symbol *symbol = find_member(parser, scope, name, filter);
    if (symbol || !scope->imported)
        return symbol;
    Scopes scopes = scope_with_imports(parser, scope);
    for (uint32_t i = 1; i < scopes.count && !symbol; i++)
        symbol = find_member(parser, scopes.items[i], name, filter);
    return symbol;
}

/* A template does not see what its namespaces declare after it. */
static bool is_beyond_horizon(const Parser *parser, const Symbol *symbol)
{
    return symbol->order > parser->horizon &&
           (symbol->scope->kind == SCOPE_FILE || symbol->scope->kind == SCOPE_NAMESPACE);
}

Symbol *scope_lookup(Parser *parser, Name *name, SymbolFilter filter)
{
    Scope *scope = parser->scope;
    const Body *body = parser->body;
    /* Whatever a function's open blocks declare is at the head of its name's list. */
    if (body && scope->kind == SCOPE_BLOCK && !body->has_imports) {
        for (Symbol *symbol = name->symbol;
             symbol && symbol->scope->kind == SCOPE_BLOCK && symbol->order > body->first_order;
             symbol = symbol->hidden) {
            if (passes(symbol, filter))
                return symbol;
        }
        scope = body->enclosing;
    }
    Symbol *inherited = NULL;
    for (; scope; scope = scope->parent) {
        bool may_have = hangs_on_names(scope)
                            ? name->symbol != NULL
                            : scope->name_bits & name_bit(name) || scope->is_builtin;
        if (!may_have && !scope->imported)
            continue;
        Symbol *symbol = scope_find(parser, scope, name, filter);
        /* As in C++, what a dependent base has does not hide what is outside the template. */
        if (symbol && scope->has_dependent_base && symbol->scope != scope)
            inherited = inherited ? inherited : symbol;
        else if (symbol && !is_beyond_horizon(parser, symbol))
            return symbol;
    }
    return inherited && !intrinsic_exists(name) ? inherited : NULL;
}

Scope *scope_home(Scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope;
}

Scope *scope_enclosing_namespace(Scope *scope)
{
    while (scope->kind != SCOPE_FILE && scope->kind != SCOPE_NAMESPACE)
        scope = scope->parent;
    return scope;
}

void scope_outlive_blocks(Scope *scope)
{
    while (scope->parent->kind == SCOPE_BLOCK)
        scope->parent = scope->parent->parent;
}

static Scope *graft_bindings(Parser *parser, const Scope *bindings, Scope *owner)
{
    if (bindings->kind != SCOPE_TEMPLATE)
        return owner;
    Scope *graft =
        scope_new(parser, SCOPE_TEMPLATE, graft_bindings(parser, bindings->parent, owner));
    scope_import(parser, graft, (Scope *)bindings);
    return graft;
}

Scope *scope_for_member(Parser *parser, Scope *owner)
{
    return graft_bindings(parser, parser->scope, owner);
}

const char *scope_prefix(Parser *parser, Scope *scope)
{
    while (scope && !scope->name)
        scope = scope->parent;
    if (scope && !scope->prefix) {
        const char *outer = scope_prefix(parser, scope->parent);
        Text text = {.arena = parser->arena};
        text_add(&text, outer ? outer : "");
        text_add(&text, scope->name);
        text_add(&text, "::");
        scope->prefix = text_string(&text);
    }
    return scope ? scope->prefix : NULL;
}

Name *name_qualified(Parser *parser, const char *qualifier, const Name *name)
{
    Text text = {.arena = parser->arena};
    VEC_RESERVE(parser->arena, text.bytes, strlen(qualifier) + name->length + sizeof "::");
    text_add(&text, qualifier);
    text_add(&text, "::");
    text_add(&text, name->text);
    return parser_intern(parser, text_string(&text));
}

RecordScope *scope_of_type(Parser *parser, const Type *type)
{
    if (type->kind != TYPE_STRUCT && type->kind != TYPE_ENUM)
        return NULL;
    Record *record = type->record;
    if (record->scope)
        return record->scope;

    /* A predefined struct, such as RayDesc. */
    Scope *scope = scope_new(parser, SCOPE_RECORD, parser->file_scope);
    record->scope = scope_as_record(scope);
    record->scope->type = type;
    record->scope->is_defined = true;
    VEC_EACH (i, record->fields) {
        Variable *field = record->fields.items[i];
        scope_add(parser, scope, SYMBOL_FIELD, parser_intern(parser, field->name), 0)->variable =
            field;
    }
    return record->scope;
}
