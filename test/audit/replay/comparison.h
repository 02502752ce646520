/* Compares streams of addresses, for both tracers. It prints "same COUNT" for a stream that matches
 * the recorded one. Otherwise it prints where they part, and ends the process. */
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { STATUS_PARTED = 9, STATUS_NO_MEMORY = 8 };

/* Each event keeps 16 bits of a running hash. A difference that slips past one event shows in the
 * next, and the last four events hold the whole hash. */
static struct {
  uint16_t *recorded;
  size_t capacity, count, position;
  uint64_t hash;
  bool active, compares;
} stream;

static void note_digest(uint16_t digest, const char *kind, uint64_t culprit) {
  if (stream.compares) {
    const size_t at = stream.position++;
    if (at < stream.count && stream.recorded[at] == digest) return;
    fprintf(stderr, "parted %s 0x%" PRIx64 "\n", kind, culprit);
    _Exit(STATUS_PARTED);
  }
  if (stream.count == stream.capacity) _Exit(STATUS_NO_MEMORY);
  stream.recorded[stream.count++] = digest;
}

/* `culprit` is the instruction that chose the address. */
static void note_address(uint64_t address, const char *kind, uint64_t culprit) {
  if (!stream.active) return;
  stream.hash = (stream.hash ^ stream.hash >> 32 ^ address) * UINT64_C(0x9e3779b97f4a7c15);
  note_digest((uint16_t)(stream.hash >> 48), kind, culprit);
}

static void stream_forget(void) {
  /* Only the pages that a stream reaches take up memory. */
  stream.capacity = (size_t)1 << 30;
  if (!stream.recorded) stream.recorded = malloc(stream.capacity * sizeof *stream.recorded);
  if (!stream.recorded) _Exit(STATUS_NO_MEMORY);
  stream.count = 0;
  stream.compares = false;
}

static void stream_start(void) {
  stream.position = stream.hash = 0;
  stream.active = true;
}

static void stream_stop(void) {
  if (!stream.active) return;
  for (int i = 0; i < 4; i++) note_digest((uint16_t)(stream.hash >> 16 * i), "end", 0);
  if (stream.compares) fprintf(stderr, "same %zu\n", stream.count);
  stream.active = false;
  stream.compares = true;
}
