#include "engine/exports.h"

#include "core/tables.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name)))

EXPORTED(io) engine_io *engine_io_address(void) {
  static engine_io io;
#ifdef FSIMD_COMPUTED_ROOTS
  fsimd_compute_ntt_roots();
#endif
  return &io;
}
#else
#define EXPORTED(name)
#endif

#define UNUSED __attribute__((unused))

_Static_assert(offsetof(engine_io, public_key) == 256 && offsetof(engine_io, signature) == 2112 &&
                   offsetof(engine_io, stream) == 3712 && offsetof(engine_io, verifier) == 4160 &&
                   offsetof(engine_io, window) == 6336,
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

EXPORTED(verifyWhole) int32_t engine_verifyWhole(engine_io *io, uint32_t sizes, uint32_t packed) {
  const fsimd_options options = unpack_options(io, packed);
  const fsimd_status status =
      fsimd_verify(&io->verifier, io->signature, sizes & 2047, io->window, sizes >> 11, &options);
  fsimd_wipe(io->window, sizes >> 11);
  return result(status, 0);
}

#ifndef FSIMD_VERIFY_ONLY
static fsimd_sampler unpack_sampler(uint32_t packed) {
  return packed >> 18 & 1 ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
}

_Static_assert(offsetof(engine_io, batch) == 71872 && offsetof(engine_io, secret_key) == 72448 &&
                   offsetof(engine_io, signer) == 74880 && sizeof(fsimd_status) == 4,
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

EXPORTED(verifyMany)
int32_t engine_verifyMany(engine_io *io, uint32_t packed, uint32_t packed_options) {
  const fsimd_scheme scheme = unpack_scheme(packed);
  const fsimd_options options = unpack_options(io, packed_options);
  fsimd_batch_item items[IO_BATCH_ITEMS];
  const uint8_t *next = io->window;
  for (size_t i = 0; i < io->batch.count; i++) {
    const uint32_t *sizes = io->batch.sizes[i];
    const uint8_t *signature = next + sizes[0], *message = signature + sizes[1];
    items[i] = (fsimd_batch_item){
        sizes[0] ? NULL : &io->verifier, next, sizes[0], signature, sizes[1], message, sizes[2]};
    next = message + sizes[2];
  }
  return result(fsimd_verify_many(&scheme, io->batch.verdicts, items, io->batch.count, &options,
                                  &io->workspace.batch),
                0);
}

EXPORTED(prepareAlgorand)
int32_t engine_prepareAlgorand(engine_io *io, UNUSED uint32_t scheme, uint32_t size) {
  return result(
      fsimd_algorand_signer_init(&io->algorand_signer, io->secret_key, size, &io->workspace.sign),
      sizeof io->algorand_signer);
}

EXPORTED(algorandStart)
int32_t engine_algorandStart(engine_io *io, UNUSED uint32_t none, UNUSED uint32_t neither) {
  return result(fsimd_algorand_sign_start(&io->algorand_stream, &io->algorand_signer), 0);
}

EXPORTED(algorandUpdate)
int32_t engine_algorandUpdate(engine_io *io, uint32_t size, UNUSED uint32_t none) {
  return result(fsimd_algorand_sign_update(&io->algorand_stream, io->window, size), 0);
}

EXPORTED(algorandFinish)
int32_t engine_algorandFinish(engine_io *io, UNUSED uint32_t none, UNUSED uint32_t neither) {
  size_t size = sizeof io->signature;
  const fsimd_status status = fsimd_algorand_sign_finish(&io->algorand_stream, &io->algorand_signer,
                                                         io->signature, &size, &io->workspace.sign);
  return result(status, size);
}

EXPORTED(algorandToCt)
int32_t engine_algorandToCt(engine_io *io, uint32_t size, UNUSED uint32_t none) {
  return result(fsimd_algorand_to_ct(io->signature, sizeof io->signature, io->signature, size),
                FSIMD_ALGORAND_CT_SIZE);
}
#endif
