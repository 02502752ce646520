/* For FSIMD_DECLASSIFY_HEADER: declassified values go onto a tape, or are replaced from it. */
#pragma once

#include "core/base.h"

uint32_t declassify(uint32_t value, const char *reason);
void declassify_bytes(const void *memory, size_t size, const char *reason);
