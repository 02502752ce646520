#include "scheme/keygen/solver.h"

#include "core/tables.h"
#include "scheme/keygen/bezout.h"

enum { FIRST_DEEP = 2 };

/* By depth. These are the reference's, since they decide which candidates are lost. */
static const depth_sizes sizes[11] = {
    [2] = {2, 5, 18, 30},        [3] = {2, 7, 44, 56},         [4] = {4, 12, 96, 108},
    [5] = {7, 21, 190, 214},     [6] = {14, 40, 377, 425},     [7] = {27, 78, 764, 824},
    [8] = {53, 157, 1529, 1625}, [9] = {106, 308, 3060, 3216}, [10] = {209, 0, 0, 0},
};

typedef struct {
  bigpoly first, second;
} pair;

INLINE pair pair_at(int32_t *words, unsigned logm, size_t length) {
  return (pair){{words, logm, length}, {words + (length << logm), logm, length}};
}

/* The tower holds f then g for each depth in turn. */
static pair tower_level(solver_workspace *w, unsigned depth, unsigned logn) {
  int32_t *words = w->deep.tower;
  for (unsigned d = FIRST_DEEP; d < depth; d++)
    words += (size_t)2 * sizes[d].reduced_length << (logn - d);
  return pair_at(words, logn - depth, sizes[depth].reduced_length);
}

static pair move_pair(int32_t *to, pair from) {
  const pair moved = pair_at(to, from.first.logm, from.first.length);
  copy_bytes(moved.first.words, from.first.words, bigpoly_words(from.first) * sizeof *to);
  copy_bytes(moved.second.words, from.second.words, bigpoly_words(from.second) * sizeof *to);
  return moved;
}

INLINE bool rejected(fault_bit fault) {
  return declassify(fault >> 31, "a rejected candidate is never used");
}

INLINE fault_bit pair_reaches(pair p, int32_t limit) {
  return bigpoly_reaches(p.first, limit) | bigpoly_reaches(p.second, limit);
}

bool ntru_solve(basis *b, unsigned logn, solver_workspace *w) {
  /* `small` is (f, g) at the depth in hand, and `solution` is (F, G) one depth further down. */
  pair small = pair_at(w->handed, logn - FIRST_DEEP, sizes[FIRST_DEEP].reduced_length);
  descend_top_levels(small.first, small.second, b, &w->top);
  small = move_pair(w->deep.tower, small);
  for (unsigned depth = FIRST_DEEP + 1; depth <= logn; depth++) {
    const pair norms = tower_level(w, depth, logn);
    bigpoly_norm(norms.first, small.first, w->deep.row);
    bigpoly_norm(norms.second, small.second, w->deep.row);
    small = norms;
  }

  pair solution = pair_at(w->handed, 0, small.first.length);
  if (rejected(solve_integers(solution.first, solution.second, small.first, small.second,
                              w->deep.lifted)))
    return false;

  for (unsigned depth = logn - 1; depth >= FIRST_DEEP; depth--) {
    small = tower_level(w, depth, logn);
    pair large = pair_at(w->deep.lifted, logn - depth, sizes[depth].lifted_length);
    bigpoly_lift(large.first, solution.first, small.second, w->deep.row);
    bigpoly_lift(large.second, solution.second, small.first, w->deep.row);
    if (rejected(pair_reaches(small, fsimd_solver_limits[depth][0]) |
                 pair_reaches(large, fsimd_solver_limits[depth][1])) ||
        !reduce_in_passes(&large.first, &large.second, small.first, small.second, &sizes[depth],
                          &w->deep.reduce)) {
      return false;
    }
    solution = move_pair(w->handed, large);
  }
  return !rejected(ascend_top_levels(b, solution.first, solution.second, &w->top));
}
