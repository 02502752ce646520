/* The probe on standard input and output. */
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "probe.h"

void probe_read(void *to, size_t size) {
  if (fread(to, 1, size, stdin) != size) abort();
}

void probe_write(const void *from, size_t size) {
  if (fwrite(from, 1, size, stdout) != size) abort();
}

int main(void) {
#ifdef _WIN32
  /* Text mode would change line ends. */
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  return probe_serve();
}
