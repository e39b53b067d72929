/* The three programs. Each returns its exit status, and leaves what it has to say in `console`. */
#ifndef HLSLC_CLI_PROGRAMS_H
#define HLSLC_CLI_PROGRAMS_H

#include "console.h"

int run_hlslc(Console *console, size_t count, const char *const *arguments);
int run_glslang(Console *console, size_t count, const char *const *arguments);
int run_glslc(Console *console, size_t count, const char *const *arguments);

#endif
