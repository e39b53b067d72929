/* Whose HLSL is being compiled. Each stage names the differences that matter to it in a table of
 * rules with a row for each dialect. */
#ifndef HLSLC_BASE_DIALECT_H
#define HLSLC_BASE_DIALECT_H

/* Only ever an index into a table of named rules, such as `link_rules[dialect]`. */
typedef enum { DIALECT_DXC, DIALECT_GLSLANG, DIALECT_COUNT } Dialect;

#endif
