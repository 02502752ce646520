/* Falcon v1.2, as submitted to round 3 of the NIST process. */
#pragma once

static const framing framing_round3 = {
    .s1_limit = HALF_Q, .s2_limit = 2047, .gamma_limit = 16822.4121, /* 1.17^2 q */
};
