/* Recording and replaying run the same instructions on the same addresses, so a trace needs no gap
 * around them. */
#include "tape.h"

#include "declassify_tape.h"

declassified_values tape;

/* Every sampler declassifies a 0 for this reason when it meets a tie. */
static bool is_tie(const char *reason) {
  static const char tie[] = "a tie has a fixed probability";
  size_t same = 0;
  while (same < sizeof tie && reason[same] == tie[same]) same++;
  return same == sizeof tie;
}

void declassify_bytes(const void *memory, size_t size, const char *reason) {
  (void)reason;
  if (size > sizeof tape.bytes - tape.size) __builtin_trap();
  uint8_t *live = (uint8_t *)memory, *taped = tape.bytes + tape.size;
  const uint8_t keep = tape.keep;
  for (size_t i = 0; i < size; i++) live[i] = taped[i] = (taped[i] & keep) | (live[i] & ~keep);
  tape.size += size;
}

uint32_t declassify(uint32_t value, const char *reason) {
  declassify_bytes(&value, sizeof value, reason);
  tape.ties += value == 0 && is_tie(reason);
  return value;
}
