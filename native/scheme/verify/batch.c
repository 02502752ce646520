/* Verifying many signatures. Items gather into groups of four, which share the multi-way Keccak and
 * one decompression loop. Any item that does not suit a group goes the way of a single one. */
#include "kernels/hash_x4.h"
#include "scheme/common/entry.h"
#include "scheme/common/signature.h"
#include "scheme/verify/decompress_x4.h"
#include "scheme/verify/verify.h"

typedef struct {
  const fsimd_batch_item *item;
  fsimd_status *verdict;
  const fsimd_verifier *verifier;
  params scheme; /* with the item's own format */
  message_hash message;
} member;

typedef struct {
  keccak_x4 states;
  int16_t s2[4][MAX_N];
  point_buffer points[4];
  reversed_body reversed[4];
  fsimd_verifier verifiers[4]; /* for items that bring an encoded key */
  member members[4];
} group;
_Static_assert(sizeof(group) + 63 <= sizeof(fsimd_batch_workspace), "the workspace is too small");

static void hash_group(group *g, params p) {
  pending_hash pending[4];
  for (size_t way = 0; way < 4; way++) {
    member *m = &g->members[way];
    pending[way] = (pending_hash){&m->message.hash, m->item->message, m->item->message_size};
    if (!framing_of(p)->hashes_mu) continue;
    /* These cannot fail: the pointer and the length have been checked. */
    uint8_t mu[MU_SIZE];
    (void)message_update(&m->message, m->item->message, m->item->message_size);
    (void)message_finish(&m->message, mu);
  }
  if (framing_of(p)->hashes_mu) {
    shake_gather_x4(&g->states, pending);
  } else {
    shake_finish_x4(&g->states, pending);
  }
  hash_to_point_x4(g->points, degree_of(p), &g->states, framing_of(p)->low_bit_first);
}

static void verify_group(group *g, params p) {
  const size_t head = signature_head_size(p), n = degree_of(p);
  const bool one_by_one = framing_of(p)->low_bit_first;
  encoded_body bodies[4];
  for (size_t way = 0; way < 4; way++) {
    const fsimd_batch_item *item = g->members[way].item;
    bodies[way] = (encoded_body){item->signature + head, item->signature_size - head, 0};
  }
  hash_group(g, p);
  if (!one_by_one) decompress_x4(g->s2, n, bodies, g->reversed);
  for (size_t way = 0; way < 4; way++) {
    const member *m = &g->members[way];
    const encoded_body body = bodies[way];
    int16_t *s2 = g->s2[way];
    *m->verdict = FSIMD_INVALID_SIGNATURE;
    if (one_by_one ? !signature_read_body(s2, m->scheme, body.bytes, body.size)
                   : !signature_body_is_sound(s2, body.used, m->scheme, body.bytes, body.size)) {
      continue;
    }
    shortness sum = weigh_and_multiply(s2, (const verifying_key *)m->verifier);
    shortness_add_residual(&sum, g->points[way], s2, n, framing_of(p)->s1_limit);
    if (too_long(&sum, p) >> 31 == 0) *m->verdict = FSIMD_OK;
  }
}

static fsimd_status find_verifier(member *m, fsimd_verifier *spare, const fsimd_scheme *scheme,
                                  params p) {
  const fsimd_batch_item *item = m->item;
  m->verifier = item->verifier ? item->verifier : spare;
  if (!item->verifier)
    return entry_verifier_init(spare, scheme, item->public_key, item->public_key_size);
  const params own = ((const verifying_key *)item->verifier)->scheme;
  const bool same = own.framing_id == p.framing_id && own.logn == p.logn && own.format == p.format;
  return same ? FSIMD_OK : FSIMD_ERROR_STATE;
}

/* Starts the item's hash. A group takes only what is sure to reach the decoder, and not the CT
 * format, whose hash must take a fixed time. */
static bool can_join(member *m, const fsimd_options *options) {
  const fsimd_batch_item *item = m->item;
  const message_hash *message = &m->message;
  const size_t size = item->signature_size;
  if (verify_start(&m->message, m->verifier, item->signature, size, options) != FSIMD_OK)
    return false;
  m->scheme = message->scheme;
  if (message->any_format)
    m->scheme.format = (uint8_t)signature_detect(m->scheme, item->signature, size);
  return m->scheme.format != FSIMD_CT && (item->message || item->message_size == 0) &&
         (message->digest_size == 0 || message->digest_size == item->message_size) &&
         signature_has_head(m->scheme, item->signature, size) &&
         signature_body_fits(m->scheme, size - signature_head_size(m->scheme));
}

static NOINLINE void verify_alone(const member *m, const fsimd_options *options) {
  const fsimd_batch_item *item = m->item;
  *m->verdict = entry_verify(m->verifier, item->signature, item->signature_size, item->message,
                             item->message_size, options);
}

fsimd_status entry_verify_many(const fsimd_scheme *scheme, fsimd_status *verdicts,
                               const fsimd_batch_item *items, size_t count,
                               const fsimd_options *options, fsimd_batch_workspace *workspace) {
  if (count > 0 && !verdicts) return FSIMD_ERROR_NULL;
  params p = {0};
  const fsimd_status usable =
      (count > 0 && !items) || !workspace ? FSIMD_ERROR_NULL : params_check(&p, scheme);
  /* A caller who reads only the verdicts must not find stale ones. */
  for (size_t i = 0; i < count; i++) verdicts[i] = usable;
  TRY(usable);
  group *g = cache_align(workspace);
  zero_bytes(g->reversed, sizeof g->reversed);
  size_t joined = 0;
  for (size_t i = 0; i < count; i++) {
    member *m = &g->members[joined];
    m->item = &items[i];
    m->verdict = &verdicts[i];
    verdicts[i] = find_verifier(m, &g->verifiers[joined], scheme, p);
    if (verdicts[i] != FSIMD_OK) continue;
    if (!can_join(m, options)) {
      verify_alone(m, options);
    } else if (++joined == 4) {
      verify_group(g, p);
      joined = 0;
    }
  }
  for (size_t way = 0; way < joined; way++) verify_alone(&g->members[way], options);
  for (size_t i = 0; i < count; i++) TRY(verdicts[i]);
  return FSIMD_OK;
}
