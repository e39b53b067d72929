/* Checks the invariants of region.h, in builds that have assertions. */
#ifndef HLSLC_IR_VERIFY_H
#define HLSLC_IR_VERIFY_H

#include "ir/ir.h"

/* Abandons the compilation with an internal error if the function breaks one. */
void ir_verify(IrModule *module, const IrFunction *function);

#ifdef NDEBUG
#define IR_VERIFY(module, function) ((void)0)
#else
#define IR_VERIFY(module, function) ir_verify(module, function)
#endif

#endif
