/* Assignments to an image's texels. The texel passes through a temporary, which is also the
 * expression's value. */
#include "dump/describe.h"

typedef struct {
    Node *sequence, *image, *coordinate;
} TexelStore;

static Node *finish_store(Dumper *dumper, const TexelStore *store, Node *texel, Node *result)
{
    node_add(dumper, store->sequence,
             node_new(dumper, "imageStore", dumper->types->void_type,
                      CHILDREN(store->image, store->coordinate, texel)));
    node_add(dumper, store->sequence, result);
    store->sequence->type = result->type;
    return store->sequence;
}

static void load_for_store(Dumper *dumper, TexelStore *store, Node *texel)
{
    Node *coordinate = node_temporary(dumper, "coordTemp", store->coordinate->type);
    node_add(dumper, store->sequence, node_move(dumper, coordinate, store->coordinate));
    store->coordinate = coordinate;
    Node *load = node_new(dumper, "imageLoad", texel->type, CHILDREN(store->image, coordinate));
    node_add(dumper, store->sequence, node_move(dumper, texel, load));
}

Node *describe_texel_update(Dumper *dumper, const Expr *update)
{
    const Expr *target = expr_child(update, 0);
    const Expr *index = target->kind == EXPR_SWIZZLE ? target->swizzle.base : target;
    if (!expr_is_texel(index))
        return NULL;
    TexelStore store = {node_sequence(dumper, NO_CHILDREN), describe_expr(dumper, index->left),
                        describe_integer(dumper, index->right)};
    Node *value = update->kind == EXPR_ASSIGN ? describe_expr(dumper, update->right) : NULL;
    bool replaces = update->op == OPERATOR_NONE && target->type == index->type;
    if (replaces && target == index && value && value->variable)
        return finish_store(dumper, &store, value, value);

    bool gives_old = update->op == OPERATOR_POST_INCREMENT || update->op == OPERATOR_POST_DECREMENT;
    Node *result = node_temporary(dumper, gives_old ? "storeTempPre" : "storeTemp", index->type);
    Node *texel = gives_old ? node_temporary(dumper, "storeTempPost", index->type) : result;
    if (!replaces)
        load_for_store(dumper, &store, result);
    if (gives_old)
        node_add(dumper, store.sequence, node_move(dumper, texel, result));
    Node *part = target == index ? texel
                                 : node_swizzle(dumper, texel, target->swizzle.components,
                                                target->swizzle.count);
    node_add(dumper, store.sequence, describe_update(dumper, update->op, part, value));
    return finish_store(dumper, &store, texel, result);
}
