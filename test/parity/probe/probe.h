/* The probe runs named routines of the core on inputs that a test sends. It is freestanding.
 *
 * A request is a field with the routine's name, a 32-bit count, and that many fields. The reply is
 * one field. A field is a 32-bit length and that many bytes. All numbers are little-endian. A name
 * of length 0 ends the session. */
#pragma once

#include "core/bytes.h"

/* Each platform supplies these two, and calls probe_serve, which returns 0 after a clean end. */
void probe_read(void *to, size_t size);
void probe_write(const void *from, size_t size);
int probe_serve(void);

typedef struct {
  const uint8_t *bytes;
  size_t size;
} field;

typedef struct {
  const char *name;
  void (*run)(const field *args);
} routine;

/* Lists end with a null name. This one runs through the dispatcher, as a user's calls do. Each
 * backend has more, which serve.c names. */
extern const routine probe_api_routines[];

/* Zeroed memory, aligned to 64, that lasts for one request. */
void *probe_allocate(size_t size);

/* Arguments as numbers. Arrays are fresh copies. */
uint32_t as_u32(field arg);
int16_t *as_i16s(field arg);
uint64_t *as_u64s(field arg);
double *as_doubles(field arg);
/* Three bytes: framing, logn and format. */
fsimd_scheme as_scheme(field arg);

/* Append to the reply. Doubles lose the sign of a zero, which backends need not agree on. */
void reply_bytes(const void *bytes, size_t size);
void reply_u32(uint32_t value);
void reply_i16s(const int16_t *values, size_t count);
void reply_u64s(const uint64_t *values, size_t count);
void reply_doubles(const double *values, size_t count);
/* Replies with the status, and says whether it is FSIMD_OK. */
bool reply_status(fsimd_status status);

/* An emulator counts the instructions between two calls. */
void icount_mark(void);
#define COUNTED(statement) \
  do {                     \
    icount_mark();         \
    statement;             \
    icount_mark();         \
  } while (0)
