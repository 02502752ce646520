#include "kernels/screen.h"

DEFINE_SCREEN_LOG(wide_log, vf32, vi32)

void screen_prepare(queue_row *rows, size_t from, size_t count) {
  const screen_constants table = *(const screen_constants *)vector_table(&screen_table),
                         *c = &table;
  NO_UNROLL for (size_t i = from; i < from + count; i += VI32_LANES) {
    const vi32 packed = vi32_load(rows[0] + i);
    const vf32 z_plus_one = __builtin_convertvector(1 - (packed >> PREFIX_BITS), vf32);
    /* y = |z - 1/2| - 1/2, exactly. */
    const vf32 y = (vf32)((vi32)(z_plus_one - 1.5f) & INT32_MAX) - 0.5f;
    const vf32 bias = y * y * (float)SAMPLER_KAPPA;
    const vf32 p =
        __builtin_convertvector(packed >> (PREFIX_BITS - SCREEN_BITS) & c->step_mask, vf32);
    const vf32 before = p - 1, after = p + 2;
    /* The two ends: the logarithm of 0 is far below, and that of twice the range is above 0. */
    const vf32 for_high = (vf32)((vi32)before & (before > 1));
    const vf32 for_low = (vf32)((vi32)after + ((after > SCREEN_STEPS - 2) & 1 << 23));
    vi32_store(rows[ROW_Z_PLUS_ONE] + i, (vi32)z_plus_one);
    vi32_store(rows[ROW_LOW] + i, (vi32)(bias - wide_log(for_low, FLOAT_STEPS, c)));
    vi32_store(rows[ROW_HIGH] + i, (vi32)(bias - wide_log(for_high, FLOAT_STEPS, c)));
  }
}
