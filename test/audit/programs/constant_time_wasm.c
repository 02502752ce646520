/* Runs a module, translated by wasm2c, under Valgrind. It reads a script, which
 * test/audit/webassembly/script.ts describes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "engine/exports.h"
#include "module.h"

static w2c_module instance;

static uint8_t *memory_at(u32 address) { return w2c_module_memory(&instance)->data + address; }

/* The translation calls this where the module has the marks of core/secret.h. */
void w2c_audit_declassify(struct w2c_audit *audit, u32 address, u32 size) {
  (void)audit;
  VALGRIND_MAKE_MEM_DEFINED(memory_at(address), size);
}

static bool take_step(const char *word, u32 first, u32 second) {
  const u32 io = w2c_module_io(&instance);
#define CALL_IF_NAMED(name)     \
  if (strcmp(word, #name) == 0) \
    return (int32_t)w2c_module_##name(&instance, io, first, second) >= 0;
  VERIFYING_EXPORTS(CALL_IF_NAMED)
  SIGNING_EXPORTS(CALL_IF_NAMED)
  uint8_t *place = memory_at(io + first);
  if (strcmp(word, "zero") == 0) {
    memset(place, 0, second);
  } else if (strcmp(word, "store") == 0) {
    memcpy(place, &second, sizeof second);
  } else if (strcmp(word, "hide") == 0) {
    VALGRIND_MAKE_MEM_UNDEFINED(place, second);
  } else if (strcmp(word, "print") == 0) {
    memcpy(&second, place, sizeof second);
    printf("%u\n", second);
  } else {
    return false;
  }
  return true;
}

int main(void) {
  if (!RUNNING_ON_VALGRIND) return 2;
  wasm_rt_init();
  wasm2c_module_instantiate(&instance, NULL);
  char word[32];
  for (u32 first, second; scanf("%31s %u %u", word, &first, &second) == 3;) {
    if (!take_step(word, first, second)) return 3;
  }
  return 0;
}
