/* An instruction set needs both its CPUID bit and, in XCR0, the system's promise to save its
 * registers. */
#pragma once

#include <cpuid.h>

#include "core/base.h"

enum { XCR0_YMM = 0x06, XCR0_ZMM = 0xe6 };

static inline bool x86_has(unsigned leaf7_bits, unsigned xcr0_bits) {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const unsigned avx = bit_OSXSAVE | bit_AVX;
  if (!__get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx) || !(ecx & bit_LZCNT)) return false;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & avx) != avx) return false;
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  if ((eax & xcr0_bits) != xcr0_bits) return false;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & leaf7_bits) == leaf7_bits;
}

static inline bool runs_sse2(void) { return true; }
static inline bool runs_avx2(void) { return x86_has(bit_AVX2 | bit_BMI | bit_BMI2, XCR0_YMM); }
static inline bool runs_avx512(void) {
  return x86_has(bit_AVX512F | bit_AVX2 | bit_BMI | bit_BMI2, XCR0_ZMM);
}
