/* The stages of a compilation, in order. Each runs only if none before it reported an error. */
#ifndef HLSLC_DRIVER_STAGES_H
#define HLSLC_DRIVER_STAGES_H

#include "base/text.h"
#include "ir/ir.h"
#include "pp/token.h"

typedef struct Parser Parser;

/* pp/preprocess.h gives Tokens that end with a TOKEN_END. They follow `header`, if there is one. */
Tree *parse_tokens(Compilation *compilation, const Tokens *tokens, const Parser *header);
/* The state after a header's tokens, or null unless they are whole declarations without errors. */
const Parser *parse_header(Compilation *compilation, const Tokens *tokens);
/* link/interface.h gives an Interface. */
IrModule *lower_interface(Interface *interface);
/* Makes the module legal, and small unless the options say otherwise, and leaves it in blocks. */
void optimize_module(IrModule *module);
Words spirv_emit(IrModule *module);

/* The typed tree in glslang's notation, before and after linking. */
RARELY_CALLED void tree_dump(Text *text, const Interface *interface);
RARELY_CALLED void ir_print(Text *text, IrModule *module);

#endif
