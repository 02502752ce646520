/* A boot loader's check of an update. The image is a padded Falcon-512 signature, then the
 * firmware. It arrives in pieces, here from the emulator's input, so its size does not matter. */
#include <falcon_simd.h>

#include "board/board.h"

static const fsimd_scheme scheme = {FSIMD_ROUND3, 512, FSIMD_PADDED};

static const uint8_t vendor_key[] = {
#include "public_key.inc"
};

static fsimd_status check_image(void) {
  fsimd_verifier verifier;
  fsimd_stream stream;
  uint8_t signature[666], piece[256];
  const size_t signature_size = board_read(signature, sizeof signature);

  fsimd_status status = fsimd_verifier_init(&verifier, &scheme, vendor_key, sizeof vendor_key);
  if (status == FSIMD_OK)
    status = fsimd_verify_start(&stream, &verifier, signature, signature_size, NULL);
  while (status == FSIMD_OK) {
    const size_t size = board_read(piece, sizeof piece);
    if (size == 0) return fsimd_verify_finish(&stream, &verifier, signature, signature_size);
    status = fsimd_stream_update(&stream, piece, size);
  }
  return status;
}

int main(void) {
  const fsimd_status status = check_image();
  if (status == FSIMD_OK) {
    board_print("accepted\n");
    return 0;
  }
  board_print("refused: ");
  board_print(fsimd_status_text(status));
  board_print("\n");
  return 1;
}
