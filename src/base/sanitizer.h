/* Tells AddressSanitizer which parts of a block may be touched. Does nothing in other builds. */
#ifndef HLSLC_BASE_SANITIZER_H
#define HLSLC_BASE_SANITIZER_H

#include <stdbool.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { IS_SANITIZED = true };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { IS_SANITIZED = false };
#endif

#endif
