/* Algorand's two formats hold the same version and s2, so converting needs no key. */
#include "scheme/common/entry.h"
#include "scheme/common/signature.h"

fsimd_status entry_algorand_to_ct(uint8_t *ct, size_t capacity, const uint8_t *signature,
                                  size_t size) {
  params p;
  int16_t s2[MAX_N];
  TRY(params_check(&p, &(fsimd_scheme){FSIMD_ALGORAND, 1024, FSIMD_COMPRESSED}));
  if (!ct || (size > 0 && !signature)) return FSIMD_ERROR_NULL;
  if (capacity < FSIMD_ALGORAND_CT_SIZE) return FSIMD_ERROR_BUFFER;
  const size_t head = signature_head_size(p);
  if (!signature_has_head(p, signature, size) ||
      !signature_read_body(s2, p, signature + head, size - head))
    return FSIMD_INVALID_SIGNATURE;
  p.format = FSIMD_CT;
  ct[1] = signature[1];
  ct[0] = signature_header(p);
  signature_write_body(ct + head, p, s2);
  return FSIMD_OK;
}
