/* falcon_simd_selftest [--timings] [PART...]
 *
 * A part is `library`, for the public functions, or the name of a backend, which is then called
 * directly. With none, all run. The exit status is 0 if all passed, 1 if a check failed, 2 for a
 * wrong argument, and 77 if this processor can run none of the parts. */
#include <stdio.h>
#include <string.h>

#include "dispatch/dispatch.h"
#include "dispatch/features.h"
#include "selftest/selftest.h"

enum { PASSED = 0, FAILED = 1, MISUSED = 2, NOTHING_RAN = 77, LIBRARY = BACKEND_COUNT, PARTS };

#define NAME_OF(backend, unused) #backend,
static const char *const part_names[PARTS] = {FSIMD_EACH_BACKEND(NAME_OF, ) "library"};

static const char *current_part;
static unsigned checks, failures;

void expect(bool holds, const char *name, const char *fault) {
  checks++;
  if (holds) return;
  failures++;
  printf("FAILED %s: %s: %s\n", current_part, name, fault);
}

void expect_digest(digest *sum, const char *answer, const char *name) {
  char text[DIGEST_TEXT_SIZE], fault[DIGEST_TEXT_SIZE + 32];
  digest_finish(sum, text);
  (void)snprintf(fault, sizeof fault, "other bytes, with SHA-256 %s", text);
  expect(strcmp(text, answer) == 0, name, fault);
}

bool expect_success(fsimd_status status, const char *name) {
  expect(status == FSIMD_OK, name, fsimd_status_text(status));
  return status == FSIMD_OK;
}

static bool can_run(size_t part) {
#define TEST_OF(backend, unused) runs_##backend,
  static bool (*const runs[])(void) = {FSIMD_EACH_BACKEND(TEST_OF, )};
  return part == LIBRARY || runs[part]();
}

static calls calls_of(size_t part) {
  calls result;
#define CHOOSE_CALL(entry, public)                                        \
  BACKEND_TABLE(each_##entry, __typeof__(fsimd_##public), entry_##entry); \
  result.entry = part == LIBRARY ? fsimd_##public : each_##entry[part];
  EACH_CALL(CHOOSE_CALL)
  return result;
}

static void test_subroutines(size_t backend) {
  BACKEND_TABLE(lists, subroutine_list, subroutines);
  for (size_t i = 0; i < SUBROUTINES; i++) {
    const subroutine *one = &(*lists[backend])[i];
    digest sum = digest_start();
    one->run(&sum);
    expect_digest(&sum, one->answer, one->name);
  }
}

static bool passes(size_t part, bool with_timings) {
  const calls library = calls_of(part);
  current_part = part_names[part];
  checks = failures = 0;
  if (part != LIBRARY) test_subroutines(part);
  test_calls(&library);
  printf("%s: %u of %u checks passed", current_part, checks - failures, checks);
  if (part == LIBRARY) printf(", on %s", fsimd_backend());
  printf("\n");
  if (with_timings && failures == 0) print_timings(&library);
  /* The next part may die of an illegal instruction. */
  (void)fflush(stdout);
  return failures == 0;
}

static int usage(void) {
  (void)fprintf(stderr, "Usage: falcon_simd_selftest [--timings] [PART...]\nParts:");
  for (size_t part = 0; part < PARTS; part++) (void)fprintf(stderr, " %s", part_names[part]);
  (void)fprintf(stderr, "\n");
  return MISUSED;
}

int main(int count, char **args) {
  bool named[PARTS] = {0}, any_named = false, with_timings = false;
  for (int i = 1; i < count; i++) {
    size_t part = 0;
    while (part < PARTS && strcmp(args[i], part_names[part]) != 0) part++;
    if (part < PARTS) {
      named[part] = any_named = true;
    } else if (strcmp(args[i], "--timings") == 0) {
      with_timings = true;
    } else {
      return usage();
    }
  }
  int status = NOTHING_RAN;
  for (size_t part = 0; part < PARTS; part++) {
    if (any_named && !named[part]) continue;
    if (!can_run(part)) {
      printf("%s: not run, since this processor lacks it\n", part_names[part]);
    } else if (!passes(part, with_timings)) {
      status = FAILED;
    } else if (status == NOTHING_RAN) {
      status = PASSED;
    }
  }
  return status;
}
