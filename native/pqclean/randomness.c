/* Each function is declared here, since the system's headers hide it from a strict C11 build. */
#include "pqclean/randomness.h"

#include "core/secret.h"

#if defined(FSIMD_RANDOM_BYTES)
/* A board has no system to ask. The build names a function that returns 0 on success. */
int FSIMD_RANDOM_BYTES(uint8_t *out, size_t size);

bool fsimd_system_random(uint8_t *out, size_t size) { return FSIMD_RANDOM_BYTES(out, size) == 0; }
#elif defined(_WIN32)
/* The C runtime's way to the system's generator, which needs no other library. */
int rand_s(unsigned *word);

bool fsimd_system_random(uint8_t *out, size_t size) {
  unsigned word = 0;
  size_t filled = 0;
  for (; filled < size && rand_s(&word) == 0; filled += sizeof word)
    copy_bytes(out + filled, &word, min_size(sizeof word, size - filled));
  wipe(&word, sizeof word);
  return filled >= size;
}
#else
int getentropy(void *out, size_t size);

bool fsimd_system_random(uint8_t *out, size_t size) { return getentropy(out, size) == 0; }
#endif
