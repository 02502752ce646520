/* Runs a shipped module, translated by wasm2c, under Valgrind. Its memory holds the secrets. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "engine/exports.h"
#include "module.h"

enum { TIE_SIGNATURES = 100 };

static w2c_module instance;

/* The translation calls these where the module has the marks of core/secret.h. */
u32 w2c_audit_declassify(struct w2c_audit *audit, u32 value) {
  (void)audit;
  VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
  return value;
}

void w2c_audit_declassify_bytes(struct w2c_audit *audit, u32 address, u32 size) {
  (void)audit;
  VALGRIND_MAKE_MEM_DEFINED(w2c_module_memory(&instance)->data + address, size);
}

#define CALL(name, first, second) \
  if ((int32_t)w2c_module_##name(&instance, address, first, second) < 0) exit(3)

static void run_scheme(u32 framing, u32 logn, u32 format, u32 key_size) {
  const u32 address = w2c_module_io(&instance), scheme = framing | logn << 8 | format << 16;
  engine_io *io = (engine_io *)(w2c_module_memory(&instance)->data + address);
  VALGRIND_MAKE_MEM_UNDEFINED(io->window, 64);
  CALL(keygen, scheme, 48);
  VALGRIND_MAKE_MEM_UNDEFINED(io->secret_key, sizeof io->secret_key);
  CALL(prepareSigner, scheme, key_size);
  CALL(signerPublicKey, 0, 0);
  /* With this many signatures, the plain schemes meet ties. */
  for (int i = 0; i < (format == FSIMD_COMPRESSED ? TIE_SIGNATURES : 1); i++) {
    io->window[0] = (uint8_t)i;
    VALGRIND_MAKE_MEM_UNDEFINED(io->window, 64);
    CALL(signStart, 32, 0);
    if (format != FSIMD_CT) VALGRIND_MAKE_MEM_DEFINED(io->window, 64);
    CALL(update, 59, 0);
    CALL(signFinish, 0, 0);
  }
  CALL(convertSecretKey, FSIMD_DRAFT_2026_07, 0);
}

/* With an argument, it runs more schemes. */
int main(int count, char **args) {
  (void)args;
  if (!RUNNING_ON_VALGRIND) return 2;
  wasm_rt_init();
  wasm2c_module_instantiate(&instance, NULL);
  run_scheme(FSIMD_ROUND3, 9, FSIMD_CT, 1281);
  if (count > 1) {
    run_scheme(FSIMD_DRAFT_2026_07, 10, FSIMD_PADDED, 2369);
    run_scheme(FSIMD_ROUND3, 9, FSIMD_COMPRESSED, 1281);
  }
  puts("done");
  return 0;
}
