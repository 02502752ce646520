/* The BUFF framing of January 2025 (fn-dsa 0.3.0). That crate draws a new nonce on a retry. The
 * nonce is hashed before the message, so we keep it, in order to stream. Verifiers cannot tell. */
#pragma once

static const framing framing_buff = {
    .binds_key = true,
    .padded_only = true,
    .s1_limit = HALF_Q,
    .s2_limit = 2047,
    .gamma_limit = 16822.4121,
    .keygen_domain_size = 32,
    .keygen_domain = "falcon-simd key buff-2025",
};
