#include "exports.h"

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
#define EXPORT(name, first, second) \
  EXPORTED(name) int32_t engine_##name(engine_io *io, UNUSED uint32_t first, UNUSED uint32_t second)

_Static_assert(offsetof(engine_io, public_key) == 256 && offsetof(engine_io, signature) == 2112 &&
                   offsetof(engine_io, stream) == 3712 && offsetof(engine_io, verifier) == 4096 &&
                   offsetof(engine_io, window) == 6272,
               "ts/src/core/layout.ts must follow");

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

EXPORT(prepareVerifier, packed, size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_verifier_init(&io->verifier, &scheme, io->public_key, size), 0);
}

EXPORT(verifyStart, size, packed) {
  const fsimd_options options = unpack_options(io, packed);
  return result(fsimd_verify_start(&io->stream, &io->verifier, io->signature, size, &options), 0);
}

EXPORT(update, size, none) { return result(fsimd_stream_update(&io->stream, io->window, size), 0); }

EXPORT(verifyFinish, size, none) {
  return result(fsimd_verify_finish(&io->stream, &io->verifier, io->signature, size), 0);
}

#ifndef FSIMD_VERIFY_ONLY
_Static_assert(offsetof(engine_io, secret_key) == 71808 && offsetof(engine_io, signer) == 74240,
               "ts/src/core/layout.ts must follow");

EXPORT(keygen, packed, size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_keygen(&scheme, io->public_key, sizeof io->public_key, io->secret_key,
                             sizeof io->secret_key, io->window, size, &io->workspace.keygen),
                0);
}

EXPORT(prepareSigner, packed, size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_signer_init(&io->signer, &scheme, io->secret_key, size, &io->workspace.sign),
                fsimd_signer_size(&scheme));
}

EXPORT(signerPublicKey, none, neither) {
  return result(fsimd_signer_public_key(&io->signer, io->public_key, sizeof io->public_key), 0);
}

EXPORT(signStart, size, packed) {
  const fsimd_options options = unpack_options(io, packed);
  return result(fsimd_sign_start(&io->stream, &io->signer, &options, io->window, size), 0);
}

EXPORT(signFinish, none, neither) {
  size_t size = sizeof io->signature;
  const fsimd_status status =
      fsimd_sign_finish(&io->stream, &io->signer, io->signature, &size, &io->workspace.sign);
  return result(status, size);
}

EXPORT(checkSignature, packed, size) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  return result(fsimd_check_signature_encoding(&scheme, io->signature, size), 0);
}

EXPORT(convertPublicKey, framing, none) {
  return result(fsimd_convert_public_key(&io->verifier, (fsimd_framing)framing, io->public_key,
                                         sizeof io->public_key),
                0);
}

EXPORT(convertSecretKey, framing, none) {
  return result(fsimd_convert_secret_key(&io->signer, (fsimd_framing)framing, io->secret_key,
                                         sizeof io->secret_key, &io->workspace.sign),
                0);
}
#endif
