/* Reads AVX-512's registers from a signal's frame, where Linux saves them in XSAVE's standard form.
 * That form keeps a register in up to three components, whose offsets the processor tells. */
#pragma once

#include <cpuid.h>
#include <stdint.h>
#include <string.h>

enum { LOW_128 = 1, UPPER_128 = 2, MASKS = 5, UPPER_256 = 6, LAST_16_VECTORS = 7 };
enum { LOW_128_OFFSET = 160, COMPONENTS_SAVED_OFFSET = 512 };

static unsigned component_offset(unsigned component) {
  /* A virtual machine traps each CPUID, so ask once. */
  static unsigned offsets[LAST_16_VECTORS + 1] = {[LOW_128] = LOW_128_OFFSET};
  unsigned size, flags, unused;
  if (offsets[component] == 0)
    __cpuid_count(13, component, size, offsets[component], flags, unused);
  return offsets[component];
}

/* A component that is all zero need not be saved. */
static void read_component(uint8_t *out, size_t size, const uint8_t *frame, unsigned component,
                           unsigned index) {
  if (frame[COMPONENTS_SAVED_OFFSET] >> component & 1)
    memcpy(out, frame + component_offset(component) + size * index, size);
  else
    memset(out, 0, size);
}

static void read_vector(uint8_t out[64], const uint8_t *frame, unsigned index) {
  if (index >= 16) {
    read_component(out, 64, frame, LAST_16_VECTORS, index - 16);
    return;
  }
  read_component(out, 16, frame, LOW_128, index);
  read_component(out + 16, 16, frame, UPPER_128, index);
  read_component(out + 32, 32, frame, UPPER_256, index);
}

static uint64_t read_mask(const uint8_t *frame, unsigned index) {
  uint64_t mask;
  read_component((uint8_t *)&mask, sizeof mask, frame, MASKS, index);
  return mask;
}
