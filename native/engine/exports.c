#include "engine/exports.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name)))

EXPORTED(io) engine_io *engine_io_address(void) {
  static engine_io io;
  return &io;
}
#else
#define EXPORTED(name)
#endif

#define UNUSED __attribute__((unused))

_Static_assert(offsetof(engine_io, public_key) == 256 && offsetof(engine_io, signature) == 2112 &&
                   offsetof(engine_io, stream) == 3712 && offsetof(engine_io, verifier) == 4096 &&
                   offsetof(engine_io, window) == 6272,
               "ts/src/core/engine/layout.ts must follow");

static fsimd_scheme unpack_scheme(uint32_t packed) {
  return (fsimd_scheme){(fsimd_framing)(packed & 0xff), 1U << (packed >> 8 & 15),
                        (fsimd_format)(packed >> 16)};
}

static fsimd_options unpack_options(const engine_io *io, uint32_t packed) {
  return (fsimd_options){io->context, packed & 0x1ff, (fsimd_prehash)(packed >> 9 & 0x7f),
                         packed >> 16 & 1, packed >> 17 & 1};
}

static int32_t result(fsimd_status status, size_t size) {
  return status == FSIMD_OK ? (int32_t)size : -(int32_t)status;
}

EXPORTED(prepareVerifier)
int32_t engine_prepareVerifier(engine_io *io, uint32_t packed, uint32_t size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_verifier_init(&io->verifier, &scheme, io->public_key, size), 0);
}

EXPORTED(verifyStart) int32_t engine_verifyStart(engine_io *io, uint32_t size, uint32_t packed) {
  const fsimd_options options = unpack_options(io, packed);
  return result(fsimd_verify_start(&io->stream, &io->verifier, io->signature, size, &options), 0);
}

EXPORTED(update) int32_t engine_update(engine_io *io, uint32_t size, UNUSED uint32_t none) {
  return result(fsimd_stream_update(&io->stream, io->window, size), 0);
}

EXPORTED(verifyFinish)
int32_t engine_verifyFinish(engine_io *io, uint32_t size, UNUSED uint32_t none) {
  return result(fsimd_verify_finish(&io->stream, &io->verifier, io->signature, size), 0);
}

#ifndef FSIMD_VERIFY_ONLY
static fsimd_sampler unpack_sampler(uint32_t packed) {
  return packed >> 18 & 1 ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
}

_Static_assert(offsetof(engine_io, secret_key) == 71808 && offsetof(engine_io, signer) == 74240,
               "ts/src/core/engine/layout.ts must follow");

EXPORTED(keygen) int32_t engine_keygen(engine_io *io, uint32_t packed, uint32_t size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_keygen(&scheme, io->public_key, sizeof io->public_key, io->secret_key,
                             sizeof io->secret_key, io->window, size, &io->workspace.keygen),
                0);
}

EXPORTED(prepareSigner)
int32_t engine_prepareSigner(engine_io *io, uint32_t packed, uint32_t size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_signer_init(&io->signer, &scheme, io->secret_key, size, &io->workspace.sign),
                fsimd_signer_size(&scheme));
}

EXPORTED(signerPublicKey)
int32_t engine_signerPublicKey(engine_io *io, UNUSED uint32_t none, UNUSED uint32_t neither) {
  return result(fsimd_signer_public_key(&io->signer, io->public_key, sizeof io->public_key), 0);
}

EXPORTED(signStart) int32_t engine_signStart(engine_io *io, uint32_t size, uint32_t packed) {
  const fsimd_options options = unpack_options(io, packed);
  return result(fsimd_sign_start_with(unpack_sampler(packed), &io->stream, &io->signer, &options,
                                      io->window, size),
                0);
}

EXPORTED(signFinish)
int32_t engine_signFinish(engine_io *io, UNUSED uint32_t none, UNUSED uint32_t neither) {
  size_t size = sizeof io->signature;
  const fsimd_status status =
      fsimd_sign_finish(&io->stream, &io->signer, io->signature, &size, &io->workspace.sign);
  return result(status, size);
}

EXPORTED(checkSignature)
int32_t engine_checkSignature(engine_io *io, uint32_t packed, uint32_t size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_check_signature_encoding(&scheme, io->signature, size), 0);
}

EXPORTED(convertPublicKey)
int32_t engine_convertPublicKey(engine_io *io, uint32_t framing, UNUSED uint32_t none) {
  return result(fsimd_convert_public_key(&io->verifier, (fsimd_framing)framing, io->public_key,
                                         sizeof io->public_key),
                0);
}

EXPORTED(convertSecretKey)
int32_t engine_convertSecretKey(engine_io *io, uint32_t framing, UNUSED uint32_t none) {
  return result(fsimd_convert_secret_key(&io->signer, (fsimd_framing)framing, io->secret_key,
                                         sizeof io->secret_key, &io->workspace.sign),
                0);
}
#endif
