/* The probe on standard input and output. */
#include <stdio.h>
#include <stdlib.h>

#include "probe.h"

void probe_read(void *to, size_t size) {
  if (fread(to, 1, size, stdin) != size) abort();
}

void probe_write(const void *from, size_t size) {
  if (fwrite(from, 1, size, stdout) != size) abort();
}

int main(void) { return probe_serve(); }
