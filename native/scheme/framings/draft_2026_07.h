/* The FN-DSA draft of July 2026 (fn-dsa 0.4.0). */
#pragma once

static const framing framing_draft_2026_07 = {
    .low_bit_first = true,
    .public_key_is_ntt = true,
    .binds_key = true,
    .hashes_mu = true,
    .stores_key_hash = true,
    .padded_only = true,
    .new_nonce_on_retry = true,
    .s1_limit = 840,
    .s2_limit = 840,
    .gamma_limit = 16788.784, /* (0.999 * 1.17)^2 q, rounded down */
    .keygen_domain_size = 32,
    .keygen_domain = "falcon-simd key fn-dsa-2026-07",
};
