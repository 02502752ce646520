/* What the test programs of this folder share. Each prints the checks that fail, then a count. */
#pragma once

#include <stdio.h>

static int failures;

#define CHECK(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #condition)))

static inline int exit_status(void) {
  printf("%d failures\n", failures);
  return failures != 0;
}
