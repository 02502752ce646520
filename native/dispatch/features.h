/* runs_NAME() says whether this processor and system can run the backend NAME. */
#pragma once

#include "core/base.h"

#define RUNS_(backend) runs_##backend()
#define RUNS(backend) RUNS_(backend)

#if defined(__x86_64__)
#include "dispatch/features_x86.h"
#elif defined(__aarch64__)
#include "dispatch/features_aarch64.h"
#elif defined(__riscv)
#include "dispatch/features_riscv.h"
#endif
