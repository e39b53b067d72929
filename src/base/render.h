/* Diagnostics as text for people. */
#ifndef HLSLC_BASE_RENDER_H
#define HLSLC_BASE_RENDER_H

#include "base/compilation.h"
#include "base/text.h"

/* Adds the include chain, `file:line:column: severity: message`, the source line, a caret and the
 * macro chain, for every diagnostic. `colour` adds a terminal's escape sequences. */
void render_diagnostics(Text *text, Compilation *compilation, bool colour);

const char *severity_name(Severity severity);

#endif
