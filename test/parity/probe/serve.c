/* The probe's request loop. */
#include "probe.h"

#include "core/fp_bits.h"
#include "dispatch/dispatch.h"

/* Under AddressSanitizer, the gaps between allocations are out of bounds. */
#ifdef PROBE_SANITIZED
#include <sanitizer/asan_interface.h>
enum { GUARD_SIZE = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) (void)0
enum { GUARD_SIZE = 0 };
#endif

enum { MAX_ARGS = 12 };

/* Allocations grow from the front of the arena. */
static CACHE_ALIGNED uint8_t arena[320 * 1024];
static uint8_t reply[120 * 1024];
static size_t allocated, replied;

void *probe_allocate(size_t size) {
  uint8_t *memory = arena + allocated;
  allocated += (size + GUARD_SIZE + 63) & ~(size_t)63;
  if (allocated > sizeof arena) __builtin_trap();
  ASAN_UNPOISON_MEMORY_REGION(memory, size);
  zero_bytes(memory, size);
  return memory;
}

uint32_t as_u32(field arg) { return (uint32_t)load_le64_within(arg.bytes, 0, arg.size); }

int16_t *as_i16s(field arg) {
  int16_t *values = probe_allocate(arg.size);
  for (size_t i = 0; i < arg.size / 2; i++)
    values[i] = (int16_t)(arg.bytes[2 * i] | arg.bytes[2 * i + 1] << 8);
  return values;
}

uint64_t *as_u64s(field arg) {
  uint64_t *values = probe_allocate(arg.size);
  for (size_t i = 0; i < arg.size / 8; i++) values[i] = load_le64(arg.bytes + 8 * i);
  return values;
}

double *as_doubles(field arg) { return (double *)as_u64s(arg); }

fsimd_scheme as_scheme(field arg) {
  return (fsimd_scheme){(fsimd_framing)arg.bytes[0], 1U << arg.bytes[1],
                        (fsimd_format)arg.bytes[2]};
}

void reply_bytes(const void *bytes, size_t size) {
  if (replied + size > sizeof reply) __builtin_trap();
  copy_bytes(reply + replied, bytes, size);
  replied += size;
}

static void reply_number(uint64_t value, size_t size) {
  uint8_t bytes[8];
  store_le64(bytes, value);
  reply_bytes(bytes, size);
}

void reply_u32(uint32_t value) { reply_number(value, 4); }

void reply_i16s(const int16_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) reply_number((uint16_t)values[i], 2);
}

void reply_u64s(const uint64_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) reply_number(values[i], 8);
}

void reply_doubles(const double *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    reply_number(fp_bits(values[i]) << 1 ? fp_bits(values[i]) : 0, 8);
}

bool reply_status(fsimd_status status) {
  reply_number(status, 1);
  return status == FSIMD_OK;
}

NOINLINE void icount_mark(void) { __asm__ volatile("" ::: "memory"); }

static uint32_t read_u32(void) {
  uint8_t bytes[4];
  probe_read(bytes, sizeof bytes);
  return as_u32((field){bytes, sizeof bytes});
}

/* A zero byte follows the field. */
static field read_field(void) {
  const uint32_t size = read_u32();
  uint8_t *bytes = probe_allocate((size_t)size + 1);
  probe_read(bytes, size);
  return (field){bytes, size};
}

static bool is_named(const routine *candidate, field name) {
  size_t i = 0;
  while (i < name.size && (uint8_t)candidate->name[i] == name.bytes[i]) i++;
  return i == name.size && candidate->name[i] == 0;
}

static const routine *find_routine(field name) {
  typedef const routine list[];
  BACKEND_TABLE(kernels, list, probe_kernel_routines);
  BACKEND_TABLE(samplers, list, probe_sampler_routines);
  BACKEND_TABLE(references, list, probe_reference_routines);
  BACKEND_TABLE(sequentials, list, probe_sequential_routines);
  const unsigned chosen = fsimd_backend_index();
  const routine *const lists[] = {probe_api_routines, *kernels[chosen], *samplers[chosen],
                                  *references[chosen], *sequentials[chosen]};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
    for (const routine *candidate = lists[i]; candidate->name; candidate++) {
      if (is_named(candidate, name)) return candidate;
    }
  }
  return NULL;
}

int probe_serve(void) {
  for (;;) {
    ASAN_POISON_MEMORY_REGION(arena, sizeof arena);
    allocated = 0;
    replied = 0;
    const field name = read_field();
    if (name.size == 0) return 0;
    const routine *found = find_routine(name);
    const uint32_t count = read_u32();
    if (!found || count > MAX_ARGS) return 2;
    field args[MAX_ARGS] = {0};
    for (size_t i = 0; i < count; i++) args[i] = read_field();
    found->run(args);
    uint8_t size[8];
    store_le64(size, replied);
    probe_write(size, 4);
    probe_write(reply, replied);
  }
}
