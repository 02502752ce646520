/* Drives the sampler through its tie path, with everything that it reads marked secret. */
#include "kernels/acceptance.h"
#include <stdlib.h>

#include "kernels/scalar/exact_test.h"

void OWN(force_ties)(void) {
  static sampler state;
  static const uint8_t seed[SAMPLER_SEED_SIZE];
  struct {
    cplx centre;
    tree_leaf leaf;
  } secret = {{0.25, 0.25}, {0.2, 0.8}};
  sampler_init(&state, seed);
  for (size_t which = 0; which < 2; which++) {
    candidate_queue *queue = &state.queues[which];
    queue_refill(&state, which);
    for (size_t i = queue->next; i < QUEUE_CAPACITY; i++) {
      queue->prefix[i] = fp_floor(scalar_threshold(queue->z[i], queue->bias[i], 0.25, secret.leaf));
    }
    VALGRIND_MAKE_MEM_UNDEFINED(queue, offsetof(candidate_queue, next));
  }
  VALGRIND_MAKE_MEM_UNDEFINED(&secret, sizeof secret);
  for (int i = 0; i < 8; i++)
    secret.centre.im = fp_add(fp_floor(sample_pair(&state, secret.centre, secret.leaf).im), 0.25);
  if (state.queues[0].tie_lane == SHAKE_RATE_LANES && state.queues[1].tie_lane == SHAKE_RATE_LANES)
    abort();
}
