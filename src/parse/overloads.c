/* Sets of functions with one name, and which of them a call can see. */
#include "parse/template.h"

/* A larger set is also indexed by its parameters' types. */
enum { MAX_UNINDEXED_OVERLOADS = 8 };

static uint64_t signature_key(const Function *function)
{
    Variables parameters = function_parameters(function);
    uint64_t key = 0;
    VEC_EACH (i, parameters)
        key = hash_mix(key, parameters.items[i]->type->id + 1);
    return key;
}

void overloads_add(Parser *parser, Overloads *overloads, Function *function)
{
    Functions *functions = &overloads->functions;
    if (!functions->count) {
        /* Most sets never grow. */
        *functions = (Functions){ARENA_NEW(parser->arena, Function *), 0, 1};
        overloads->orders = (Words){ARENA_ARRAY(parser->arena, uint32_t, 2), 0, 2};
    }
    VEC_PUSH(parser->arena, *functions, function);
    VEC_PUSH(parser->arena, overloads->orders, ++parser->declaration_count);
    if (functions->count <= MAX_UNINDEXED_OVERLOADS)
        return;
    if (!overloads->by_signature)
        overloads->by_signature = ARENA_NEW(parser->arena, Map);
    for (uint32_t i = overloads->by_signature->count; i < functions->count; i++)
        map_add(parser->arena, overloads->by_signature, signature_key(functions->items[i]),
                functions->items[i]);
}

Function *overloads_find_same(const Overloads *overloads, const Function *function)
{
    if (!overloads->by_signature) {
        VEC_EACH (i, overloads->functions) {
            if (function_same_parameters(overloads->functions.items[i], function))
                return overloads->functions.items[i];
        }
        return NULL;
    }
    MapProbe probe = map_probe(overloads->by_signature, signature_key(function));
    Function *other = map_next(&probe);
    while (other && !function_same_parameters(other, function))
        other = map_next(&probe);
    return other;
}

/* The only function of a large set that takes exactly these arguments, or null. */
static Function *find_exact(Parser *parser, const Overloads *overloads, const Call *call)
{
    uint64_t key = 0;
    for (uint32_t i = 0; i < call->arguments.count; i++)
        key = hash_mix(key, call->arguments.items[i]->type->id + 1);
    MapProbe probe = map_probe(overloads->by_signature, key);
    Function *function = map_next(&probe);
    return function && !map_next(&probe) && !sema_call_cost(&parser->sema, call, function)
               ? function
               : NULL;
}

typedef struct {
    const Overloads *overloads;
    uint32_t horizon;
} Sighting;

typedef struct {
    Name *name;
    VEC(Sighting) sets;
} Search;

static bool search_add(Parser *parser, Search *search, const Symbol *symbol, uint32_t horizon)
{
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS || symbol->order > horizon)
        return false;
    VEC_EACH (i, search->sets) {
        Sighting *set = &search->sets.items[i];
        if (set->overloads == symbol->overloads) {
            set->horizon = horizon > set->horizon ? horizon : set->horizon;
            return true;
        }
    }
    VEC_PUSH(parser->arena, search->sets, (Sighting){symbol->overloads, horizon});
    return true;
}

/* Whether the scope itself has the name; the namespaces that it is using are searched too. */
static bool search_scope(Parser *parser, Search *search, Scope *scope)
{
    Scopes scopes = scope_with_imports(parser, scope);
    for (uint32_t i = 1; i < scopes.count; i++) {
        if (scopes.items[i]->kind == SCOPE_NAMESPACE)
            search_add(parser, search,
                       scope_find_own(scopes.items[i], search->name, FIND_FUNCTIONS),
                       parser->horizon);
    }
    return search_add(parser, search, scope_find_own(scope, search->name, FIND_FUNCTIONS),
                      parser->horizon);
}

/* As in C++, the namespaces of the arguments' types are searched too, as they are now. */
static void search_by_arguments(Parser *parser, Search *search, ExprList arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        RecordScope *record = scope_of_type(parser, arguments.items[i]->type);
        if (!record)
            continue;
        const Scope *home = scope_enclosing_namespace(&record->scope);
        search_add(parser, search, scope_find_own(home, search->name, FIND_FUNCTIONS), UINT32_MAX);
    }
}

static Search search_for(Parser *parser, const Call *call, const Symbol *symbol, Scope *qualifier)
{
    Search search = {.name = call->name};
    bool is_member = symbol && symbol->scope->kind == SCOPE_RECORD;
    search_add(parser, &search, symbol, is_member ? UINT32_MAX : parser->horizon);
    if (is_member || qualifier)
        return search;
    Scope *scope = parser->scope;
    while (scope && !search_scope(parser, &search, scope))
        scope = scope->parent;
    search_by_arguments(parser, &search, call->arguments);
    return search;
}

static Functions candidates_in(Parser *parser, const Call *call, const Search *search)
{
    Functions candidates = {0};
    VEC_EACH (i, search->sets) {
        const Sighting *set = &search->sets.items[i];
        VEC_EACH (j, set->overloads->functions) {
            if (set->overloads->orders.items[j] <= set->horizon && !call->template_arguments)
                VEC_PUSH(parser->arena, candidates, set->overloads->functions.items[j]);
        }
    }
    VEC_EACH (i, search->sets)
        templates_add_candidates(parser, &search->sets.items[i].overloads->templates, call,
                                 &candidates);
    return candidates;
}

bool has_record_argument(const Call *call)
{
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        TypeKind kind = (TypeKind)call->arguments.items[i]->type->kind;
        if (kind == TYPE_STRUCT || kind == TYPE_ENUM)
            return true;
    }
    return false;
}

/* Whether a search would find no other functions than those that `symbol` names. */
static bool stands_alone(const Parser *parser, const Call *call, const Symbol *symbol)
{
    return !parser->has_namespaces || symbol->scope->kind == SCOPE_RECORD ||
           (!parser->uses_namespaces && !has_record_argument(call));
}

Functions overloads_collect(Parser *parser, const Call *call, const Symbol *symbol,
                            Scope *qualifier)
{
    const Overloads *named = symbol ? symbol->overloads : NULL;
    if (named && !call->template_arguments && parser->horizon == UINT32_MAX) {
        Function *exact = named->by_signature ? find_exact(parser, named, call) : NULL;
        if (exact) {
            Functions one = {ARENA_NEW(parser->arena, Function *), 1, 1};
            one.items[0] = exact;
            return one;
        }
        if (!named->templates.count && stands_alone(parser, call, symbol))
            return named->functions;
    }

    Search search = search_for(parser, call, symbol, qualifier);
    const Overloads *only = search.sets.count == 1 ? search.sets.items[0].overloads : NULL;
    if (only && !only->templates.count && !call->template_arguments &&
        search.sets.items[0].horizon == UINT32_MAX)
        return only->functions;
    return candidates_in(parser, call, &search);
}
