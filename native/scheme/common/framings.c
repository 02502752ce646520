/* Every framing. docs/framings.md describes them, and ts/src/core/scheme/framings.ts mirrors this.
 */
#include "scheme/common/framing.h"

const framing fsimd_framings[FRAMING_COUNT] = {
    /* Falcon v1.2, as submitted to round 3 of the NIST process. */
    [FSIMD_ROUND3] =
        {
            .formats = ALL_FORMATS,
            .has_attached_form = true,
            .has_sampler_2 = true,
            .s1_limit = HALF_Q,
            .s2_limit = 2047,
            .gamma_limit = 16822.4121, /* 1.17^2 q */
        },
#ifndef FSIMD_ROUND3_ONLY
    /* January 2025 (fn-dsa 0.3.0). That crate draws a new nonce on a retry. The nonce is hashed
     * before the message, so we keep it, in order to stream. Verifiers cannot tell. */
    [FSIMD_BUFF] =
        {
            .binds_key = true,
            .formats = 1 << FSIMD_PADDED,
            .s1_limit = HALF_Q,
            .s2_limit = 2047,
            .gamma_limit = 16822.4121,
            .keygen_domain_size = 32,
            .keygen_domain = "falcon-simd key buff-2025",
        },
    /* The FN-DSA draft of July 2026 (fn-dsa 0.4.0). */
    [FSIMD_DRAFT_2026_07] =
        {
            .low_bit_first = true,
            .public_key_is_ntt = true,
            .binds_key = true,
            .hashes_mu = true,
            .stores_key_hash = true,
            .formats = 1 << FSIMD_PADDED,
            .new_nonce_on_retry = true,
            .s1_limit = 840,
            .s2_limit = 840,
            .gamma_limit = 16788.784, /* (0.999 * 1.17)^2 q, rounded down */
            .keygen_domain_size = 32,
            .keygen_domain = "falcon-simd key fn-dsa-2026-07",
        },
    /* Lazar and Peikert, "Deterministic Falcon Signatures", 2021. Its keys are round 3's. */
    [FSIMD_ALGORAND] =
        {
            .formats = 1 << FSIMD_COMPRESSED | 1 << FSIMD_CT,
            .least_logn = 10,
            .fixed_salt = true,
            .s1_limit = HALF_Q,
            .s2_limit = 2047,
            .gamma_limit = 16822.4121,
        },
#endif
};
