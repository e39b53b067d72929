/* OpenGL's numbers for types. */
#ifndef HLSLC_REFLECT_GL_TYPE_H
#define HLSLC_REFLECT_GL_TYPE_H

#include "ast/tree.h"

/* Of an array's elements, if `type` is one. 0 if OpenGL has no such type. */
uint32_t gl_type(const Type *type, bool is_shadow);

#endif
