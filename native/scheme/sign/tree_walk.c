#include "scheme/sign/tree_walk.h"

#include "kernels/acceptance.h"
#include "scheme/sign/floating.h"

typedef sampler leaf_sampler;
#include "scheme/sign/ffsampling.h"

void write_targets(double *scratch, const prepared_key *signer, const int16_t *point) {
  const unsigned logn = logn_of(signer->key.scheme);
  double *t0 = scratch, *t1 = scratch + degree_of(signer->key.scheme);
  fft_of_integers(t1, point, logn);
  fft_multiply(t0, t1, prepared_polynomial(signer, AT_F_LARGE), -INVERSE_Q, logn);
  fft_multiply(t1, t1, prepared_polynomial(signer, AT_F_SMALL), INVERSE_Q, logn);
}

void sample_tree(int32_t *z, tree_view tree, double *scratch, sampler *source) {
  ffsampling(z, tree, scratch, source);
}
