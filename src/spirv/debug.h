/* Debug information. All but the first of these are called only if `emitter->debug` is set. */
#ifndef HLSLC_SPIRV_DEBUG_H
#define HLSLC_SPIRV_DEBUG_H

#include "spirv/emitter.h"

/* Writes OpSource, and sets `emitter->debug` if the options ask for more. */
void spirv_write_sources(Emitter *emitter);
void spirv_debug_global(Emitter *emitter, const Global *global, Id variable);
/* Before the current function's OpFunction. */
void spirv_debug_function(Emitter *emitter);
/* Before the instruction at that index of its body. */
void spirv_debug_instruction(Emitter *emitter, uint32_t index);
void spirv_debug_value(Emitter *emitter, Inst *inst);

#endif
