/* Intrinsic functions and the methods of built-in objects: rows of one static table. */
#ifndef HLSLC_SEMA_INTRINSIC_H
#define HLSLC_SEMA_INTRINSIC_H

#include "sema/intrinsic_table.h"
#include "sema/sema.h"

/* Whether a function of that name is built in. Names in a namespace are whole: "vk::ReadClock". */
bool intrinsic_exists(Name *name);
/* Checks a call of an intrinsic, or of a method if `call->object` is set. */
Expr *sema_intrinsic_call(Sema *sema, const Call *call);
/* `texture.mips[level][position]` and `texture.sample[index][position]`. */
Expr *sema_image_slice(Sema *sema, SourceLoc loc, Expr *image, const Name *member, Expr *slice,
                       Expr *position);
/* A predefined constant such as RAY_FLAG_NONE or vk::DeviceScope, a descriptor heap, or null. */
Expr *sema_builtin_value(Sema *sema, SourceLoc loc, Name *name);
/* A predefined struct or typedef such as RayDesc or RAY_FLAG, or null. */
const Type *sema_builtin_type(Sema *sema, Name *name);

/* The barrier between a hull shader's control points and its patch constants. */
Expr *intrinsic_patch_barrier(Tree *tree, SourceLoc loc);

#endif
