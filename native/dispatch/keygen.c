#include "dispatch/dispatch.h"

fsimd_status fsimd_keygen(const fsimd_scheme *scheme, uint8_t *public_key,
                          size_t public_key_capacity, uint8_t *secret_key,
                          size_t secret_key_capacity, const uint8_t *seed, size_t seed_size,
                          fsimd_keygen_workspace *workspace) {
  FORWARD_SECRET(fsimd_keygen, entry_keygen, scheme, public_key, public_key_capacity, secret_key,
                 secret_key_capacity, seed, seed_size, workspace);
}
