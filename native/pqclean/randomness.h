/* The system's secure generator. */
#pragma once

#include "core/base.h"

/* Fills up to 256 bytes, and says whether it could. */
bool fsimd_system_random(uint8_t *out, size_t size);
