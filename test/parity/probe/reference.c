/* Signing with the specification's sampler, over this backend's own tree, walk and encodings. */
#include "reference_sampler.h"
#include "scheme/sign/attempts.h"
#include "scheme/common/entry.h"
#include "scheme/common/message.h"

typedef reference_sampler leaf_sampler;
#include "scheme/sign/ffsampling.h"

/* scheme, secret key, message, nonce, seed, whether to trace -> status, the trace, the signature */
static void reference_sign(const field *args) {
  const fsimd_scheme scheme = as_scheme(args[0]);
  fsimd_signer *opaque = probe_allocate(sizeof *opaque);
  fsimd_sign_workspace *workspace = probe_allocate(sizeof *workspace);
  if (!reply_status(entry_signer_init(opaque, &scheme, args[1].bytes, args[1].size, workspace)))
    return;
  const prepared_key *signer = (const prepared_key *)opaque;
  const attempt_plan plan = {.point = probe_allocate(sizeof(int16_t[MAX_N])),
                             .z = probe_allocate(sizeof(int32_t[2 * MAX_N])),
                             .scratch = probe_allocate(sizeof(int16_t[2 * MAX_N]))};
  reference_sampler *source = probe_allocate(sizeof *source);
  source->traces = as_u32(args[5]);

  message_hash message;
  uint8_t mu[MU_SIZE], seed[56], signature[FSIMD_MAX_SIGNATURE_SIZE];
  message_start(&message, signer->key.scheme, signer->key.key_hash, args[3].bytes, NULL);
  message_update(&message, args[2].bytes, args[2].size);
  message_finish(&message, mu);
  shake seeds;
  shake_start(&seeds);
  shake_absorb(&seeds, args[4].bytes, args[4].size);
  shake_finish(&seeds);

  size_t size = 0;
  for (int attempt = 0; attempt < 8 && size == 0; attempt++) {
    shake hash = message.hash;
    point_of(plan.point, &hash, signer->key.scheme);
    shake_squeeze(&seeds, seed, sizeof seed);
    reference_seed(source, seed);
    write_targets((double *)workspace, signer, plan.point);
    ffsampling(plan.z, tree_of(signer), (double *)workspace, source);
    size = signature_from_sample(signature, &signer->key, &plan, args[3].bytes);
  }
  reply_bytes(signature, size);
}

/* [centre, delta, gamma], random bytes -> the sample, and the bytes used */
static void reference_sampler_z(const field *args) {
  const double *numbers = as_doubles(args[0]);
  reference_sampler source = {.script = args[1].bytes};
  const double sample = reference_sample(&source, numbers[0], (tree_leaf){numbers[1], numbers[2]});
  reply_doubles(&sample, 1);
  reply_u32((uint32_t)source.position);
}

/* [x, gamma] */
static void reference_exp(const field *args) {
  const double *numbers = as_doubles(args[0]);
  const uint64_t result = approximate_exp(numbers[0], numbers[1]);
  reply_u64s(&result, 1);
}

/* [fraction, delta, gamma] -> the probabilities of accepting z = -18 to 19 */
static void reference_probabilities(const field *args) {
  const double *numbers = as_doubles(args[0]);
  for (int32_t z = -18; z <= 19; z++) {
    const uint64_t probability =
        reference_probability(z, numbers[0], (tree_leaf){numbers[1], numbers[2]});
    reply_u64s(&probability, 1);
  }
}

const routine OWN(probe_reference_routines)[] = {
    {"reference_sign", reference_sign},
    {"reference_sampler_z", reference_sampler_z},
    {"reference_exp", reference_exp},
    {"reference_probabilities", reference_probabilities},
    {NULL, NULL},
};
