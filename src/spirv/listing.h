/* A module as text. Words that are not a well-formed module are shown as far as they decode. */
#ifndef HLSLC_SPIRV_LISTING_H
#define HLSLC_SPIRV_LISTING_H

#include "base/text.h"

/* Standard assembly, which `spirv-as --preserve-numeric-ids` turns back into the same words. */
void spirv_list_standard(Text *text, const uint32_t *words, uint32_t count);
/* glslang's -H notation, from its "// Module Version" line on. */
RARELY_CALLED void spirv_list_glslang(Text *text, const uint32_t *words, uint32_t count);

#endif
