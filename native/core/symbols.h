/* A backend is the whole core, compiled with -DFSIMD_BACKEND=NAME. Several link into one library,
 * so each header gives its external functions the backend's prefix:
 *
 *   #define fft_forward OWN(fft_forward)     makes the symbol fsimd_avx2_fft_forward */
#pragma once

#define IN_BACKEND_(backend, name) fsimd_##backend##_##name
#define IN_BACKEND(backend, name) IN_BACKEND_(backend, name)
#define OWN(name) IN_BACKEND(FSIMD_BACKEND, name)
