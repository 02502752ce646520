/* Takes each word of the point straight from the Keccak state, so that no buffer is on the stack.
 */
#include "backends/cortex_m4/dsp.h"
#include "kernels/shortness.h"

/* More than the CT format reads, which falls short with probability below 2^-256. */
enum { MOST_BLOCKS = 24 };

void add_point_as_hashed(shortness *sum, shake *hash, bool little_endian, const int16_t *product,
                         size_t n, int16_t limit) {
  const int16_t *end = product + n;
  const uint16_t *words = (const uint16_t *)hash->lanes;
  shortness total = *sum;
  for (size_t block = 0; block < MOST_BLOCKS && product != end; block++) {
    if (block > 0) keccak_permute(hash->lanes);
    for (size_t i = 0; i < BLOCK_WORDS && product != end; i++) {
      const int32_t word = little_endian ? words[i] : __builtin_bswap16(words[i]);
      if (word >= 5 * Q) continue;
      const int32_t s1 = centred(word - *product++);
      total.squared_norm += (uint32_t)(s1 * s1);
      total.outside |= (uint32_t)(limit * limit - s1 * s1);
    }
  }
  if (product != end) total.outside = UINT32_MAX;
  *sum = total;
}
