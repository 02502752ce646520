/* The public functions. Each reply starts with a status byte, and goes on only after success. */
#include "probe.h"

static void backend(const field *args) {
  (void)args;
  for (const char *name = fsimd_backend(); *name; name++) reply_bytes(name, 1);
}

/* Three arguments: context, prehash, and flags: 1 for external mu, 2 for any format. */
static fsimd_options as_options(const field *args) {
  return (fsimd_options){args[0].bytes, args[0].size, (fsimd_prehash)as_u32(args[1]),
                         as_u32(args[2]) & 1, as_u32(args[2]) & 2};
}

/* The flag 4 asks for sampler 2. */
static fsimd_sampler as_sampler(field flags) {
  return as_u32(flags) & 4 ? FSIMD_SAMPLER_2 : FSIMD_SAMPLER_1;
}

/* scheme, seed -> public key, secret key */
static void keygen(const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  uint8_t public_key[FSIMD_MAX_PUBLIC_KEY_SIZE], secret_key[FSIMD_MAX_SECRET_KEY_SIZE];
  fsimd_keygen_workspace *workspace = probe_allocate(sizeof *workspace);
  fsimd_status status;
  COUNTED(status = fsimd_keygen(&scheme, public_key, sizeof public_key, secret_key,
                                sizeof secret_key, args[1].bytes, args[1].size, workspace));
  if (!reply_status(status)) return;
  reply_bytes(public_key, fsimd_public_key_size(&scheme));
  reply_bytes(secret_key, fsimd_secret_key_size(&scheme));
}

typedef struct {
  fsimd_signer signer;
  fsimd_sign_workspace workspace;
  fsimd_scheme scheme;
  fsimd_status status;
  size_t size;
  uint8_t output[FSIMD_MAX_SECRET_KEY_SIZE + 4096];
} signing;

/* From the first two arguments: scheme and secret key. */
static signing *prepare(const field *args) {
  signing *s = probe_allocate(sizeof *s);
  s->scheme = as_scheme(args[0]);
  s->size = sizeof s->output;
  COUNTED(s->status = fsimd_signer_init(&s->signer, &s->scheme, args[1].bytes, args[1].size,
                                        &s->workspace));
  return s;
}

static void reply_output(const signing *s) {
  if (reply_status(s->status)) reply_bytes(s->output, s->size);
}

/* scheme, secret key -> public key */
static void public_key(const field *args) {
  signing *s = prepare(args);
  if (s->status == FSIMD_OK) s->status = fsimd_signer_public_key(&s->signer, s->output, s->size);
  s->size = fsimd_public_key_size(&s->scheme);
  reply_output(s);
}

/* scheme, secret key, message, entropy, options -> signature. Two counts: preparing, then signing.
 */
static void sign(const field *args) {
  signing *s = prepare(args);
  const fsimd_options options = as_options(args + 4);
  if (s->status == FSIMD_OK) {
    COUNTED(s->status = fsimd_sign_with(as_sampler(args[6]), &s->signer, s->output, &s->size,
                                        args[2].bytes, args[2].size, &options, args[3].bytes,
                                        args[3].size, &s->workspace));
  }
  reply_output(s);
}

/* A status that the library never returns. */
#define NOT_WIPED ((fsimd_status)255)

static bool is_zero(const void *memory, size_t size) {
  uint8_t bits = 0;
  for (size_t i = 0; i < size; i++) bits |= ((const uint8_t *)memory)[i];
  return bits == 0;
}

static fsimd_status sign_in_pieces(const field *args, uint8_t *signature, size_t *size,
                                   fsimd_low_memory_workspace *workspace) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  const fsimd_options options = as_options(args + 4);
  const field key = args[1], message = args[2], last_key = args[8].size ? args[8] : key;
  const size_t piece = as_u32(args[7]);
  fsimd_stream *stream = probe_allocate(sizeof *stream);
  TRY(fsimd_sign_low_memory_start_with(as_sampler(args[6]), stream, &scheme, key.bytes, key.size,
                                       &options, args[3].bytes, args[3].size, workspace));
  if (!is_zero(workspace, sizeof *workspace)) return NOT_WIPED;
  for (size_t i = 0; i < message.size; i += piece)
    TRY(fsimd_stream_update(stream, message.bytes + i, min_size(piece, message.size - i)));
  const fsimd_status status = fsimd_sign_low_memory_finish(
      stream, &scheme, last_key.bytes, last_key.size, signature, size, workspace);
  return is_zero(stream, sizeof *stream) ? status : NOT_WIPED;
}

/* The arguments of `sign`. To stream: the length of a piece, and perhaps another key to finish
 * with.
 */
static void sign_low_memory(const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  const fsimd_options options = as_options(args + 4);
  fsimd_low_memory_workspace *workspace = probe_allocate(sizeof *workspace);
  uint8_t signature[FSIMD_MAX_SIGNATURE_SIZE];
  size_t size = sizeof signature;
  fsimd_status status;
  if (as_u32(args[7]) != 0) {
    status = sign_in_pieces(args, signature, &size, workspace);
  } else {
    COUNTED(status = fsimd_sign_low_memory_with(
                as_sampler(args[6]), &scheme, args[1].bytes, args[1].size, signature, &size,
                args[2].bytes, args[2].size, &options, args[3].bytes, args[3].size, workspace));
  }
  if (reply_status(is_zero(workspace, sizeof *workspace) ? status : NOT_WIPED))
    reply_bytes(signature, size);
}

/* scheme, secret key, count, flags -> the last of a chain of signatures, each the next one's
 * message */
static void sign_chain(const field *args) {
  static const uint8_t entropy[FSIMD_MIN_SEED_SIZE] = {0};
  signing *s = prepare(args);
  uint8_t message[FSIMD_MAX_SIGNATURE_SIZE];
  s->size = 0;
  for (uint32_t i = as_u32(args[2]); i > 0 && s->status == FSIMD_OK; i--) {
    const size_t message_size = s->size;
    copy_bytes(message, s->output, message_size);
    s->size = sizeof s->output;
    s->status = fsimd_sign_with(as_sampler(args[3]), &s->signer, s->output, &s->size, message,
                                message_size, NULL, entropy, sizeof entropy, &s->workspace);
  }
  reply_output(s);
}

/* scheme, secret key, message, entropy, flags -> sealed message */
static void seal(const field *args) {
  signing *s = prepare(args);
  if (s->status == FSIMD_OK) {
    s->status = fsimd_seal_with(as_sampler(args[4]), &s->signer, s->output, &s->size, args[2].bytes,
                                args[2].size, args[3].bytes, args[3].size, &s->workspace);
  }
  reply_output(s);
}

static fsimd_status load_verifier(fsimd_verifier *verifier, const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  return fsimd_verifier_init(verifier, &scheme, args[1].bytes, args[1].size);
}

/* scheme, public key, message, signature, options -> nothing. Two counts, as for signing. */
static void verify(const field *args) {
  fsimd_verifier verifier;
  const fsimd_options options = as_options(args + 4);
  fsimd_status status;
  COUNTED(status = load_verifier(&verifier, args));
  if (status == FSIMD_OK) {
    COUNTED(status = fsimd_verify(&verifier, args[3].bytes, args[3].size, args[2].bytes,
                                  args[2].size, &options));
  }
  reply_status(status);
}

/* scheme, public key, sealed message -> message */
static void open_sealed(const field *args) {
  fsimd_verifier verifier;
  const uint8_t *message = NULL;
  size_t size = 0;
  fsimd_status status = load_verifier(&verifier, args);
  if (status == FSIMD_OK)
    status = fsimd_open(&verifier, &message, &size, args[2].bytes, args[2].size);
  if (reply_status(status)) reply_bytes(message, size);
}

/* secret key, message, the length of a piece or 0 for one call -> signature */
static void algorand_sign(const field *args) {
  fsimd_algorand_signer *signer = probe_allocate(sizeof *signer);
  fsimd_sign_workspace *workspace = probe_allocate(sizeof *workspace);
  fsimd_algorand_stream *stream = probe_allocate(sizeof *stream);
  const field message = args[1];
  uint8_t signature[FSIMD_ALGORAND_SIGNATURE_SIZE];
  size_t size = sizeof signature, piece = as_u32(args[2]);
  fsimd_status status = fsimd_algorand_signer_init(signer, args[0].bytes, args[0].size, workspace);
  if (status == FSIMD_OK && piece == 0) {
    COUNTED(status = fsimd_algorand_sign(signer, signature, &size, message.bytes, message.size,
                                         workspace));
  } else if (status == FSIMD_OK) {
    /* A failure of these two shows at the finish. */
    (void)fsimd_algorand_sign_start(stream, signer);
    for (size_t i = 0; i < message.size; i += piece)
      (void)fsimd_algorand_sign_update(stream, message.bytes + i,
                                       min_size(piece, message.size - i));
    status = fsimd_algorand_sign_finish(stream, signer, signature, &size, workspace);
  }
  if (reply_status(is_zero(stream, sizeof *stream) ? status : NOT_WIPED))
    reply_bytes(signature, size);
}

/* signature -> its CT form */
static void algorand_to_ct(const field *args) {
  uint8_t ct[FSIMD_ALGORAND_CT_SIZE];
  if (reply_status(fsimd_algorand_to_ct(ct, sizeof ct, args[0].bytes, args[0].size)))
    reply_bytes(ct, sizeof ct);
}

/* scheme, each item's three sizes, their keys, signatures and messages in turn, options -> a status
 * for each item. The last argument is a key, which is prepared for the items that bring none. */
static void verify_many(const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  const fsimd_options options = as_options(args + 3);
  const size_t count = args[1].size / 12;
  fsimd_batch_item *items = probe_allocate(count * sizeof *items);
  fsimd_status *verdicts = probe_allocate(count * sizeof *verdicts);
  fsimd_verifier *verifier = probe_allocate(sizeof *verifier);
  fsimd_batch_workspace *workspace = probe_allocate(sizeof *workspace);
  (void)fsimd_verifier_init(verifier, &scheme, args[6].bytes, args[6].size);
  const uint8_t *next = args[2].bytes;
  for (size_t i = 0; i < count; i++) {
    field parts[3];
    for (size_t j = 0; j < 3; next += parts[j++].size)
      parts[j] = (field){next, load_le32(args[1].bytes + 12 * i + 4 * j)};
    items[i] = (fsimd_batch_item){parts[0].size ? NULL : verifier,
                                  parts[0].bytes,
                                  parts[0].size,
                                  parts[1].bytes,
                                  parts[1].size,
                                  parts[2].bytes,
                                  parts[2].size};
  }
  /* The workspace needs no initialisation. */
  for (size_t i = 0; i < sizeof *workspace; i++) workspace->bytes[i] = 0xa5;
  fsimd_status status;
  COUNTED(status = fsimd_verify_many(&scheme, verdicts, items, count, &options, workspace));
  reply_status(status);
  for (size_t i = 0; i < count; i++) reply_status(verdicts[i]);
}

const routine probe_api_routines[] = {
    {"backend", backend},
    {"keygen", keygen},
    {"public_key", public_key},
    {"sign", sign},
    {"sign_chain", sign_chain},
    {"seal", seal},
    {"verify", verify},
    {"open", open_sealed},
    {"sign_low_memory", sign_low_memory},
    {"algorand_sign", algorand_sign},
    {"algorand_to_ct", algorand_to_ct},
    {"verify_many", verify_many},
    {NULL, NULL},
};
