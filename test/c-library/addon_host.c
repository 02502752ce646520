/* Stands in for Node on Windows: it exports Node-API, loads the addon that its argument names, and
 * has it derive a key from a seed of zeros. Each value is a pointer to what it holds. */
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "check.h"
#include "engine/exports.h"

#define EXPORTED __declspec(dllexport) int

typedef struct {
  void *(*run)(void *env, void *call);
  void *data;
} function;

static function keygen;
static engine_io *block;
static const char *backend;

/* NOLINTBEGIN(misc-unused-parameters): Node-API decides the parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

EXPORTED napi_get_cb_info(void *env, void *call, size_t *count, void **args, void **receiver,
                          void **data) {
  for (size_t i = 0; i < *count; i++) args[i] = (uint32_t *)call + i;
  *data = keygen.data;
  return 0;
}

EXPORTED napi_get_value_uint32(void *env, const uint32_t *value, uint32_t *result) {
  return *result = *value, 0;
}

EXPORTED napi_create_int32(void *env, int32_t value, int32_t **result) {
  static int32_t last;
  return last = value, *result = &last, 0;
}

EXPORTED napi_create_string_utf8(void *env, const char *text, size_t size, const char **result) {
  return *result = text, 0;
}

EXPORTED napi_create_arraybuffer(void *env, size_t size, void **data, void **result) {
  return (*result = *data = calloc(size, 1)) == NULL;
}

EXPORTED napi_create_reference(void *env, void *value, uint32_t count, void **result) {
  return *result = value, 0;
}

EXPORTED napi_create_function(void *env, const char *name, size_t size,
                              void *(*run)(void *, void *), void *data, function **result) {
  static function last;
  return last = (function){run, data}, *result = &last, 0;
}

EXPORTED napi_set_named_property(void *env, void *object, const char *name, void *value) {
  if (strcmp(name, "keygen") == 0) keygen = *(function *)value;
  if (strcmp(name, "backend") == 0) backend = value;
  return 0;
}

EXPORTED napi_set_instance_data(void *env, void *data, void *finalize, void *hint) {
  return block = data, 0;
}

EXPORTED napi_get_instance_data(void *env, void **data) { return *data = block, 0; }
/* NOLINTEND(misc-unused-parameters) */

int main(int count, char **args) {
  void *(*start)(void *env, void *exports) =
      (void *)GetProcAddress(LoadLibraryA(args[count - 1]), "napi_register_module_v1");
  if (!start || start(NULL, &count) != &count) return 1;
  uint32_t arguments[3] = {0, FSIMD_ROUND3 | 9 << 8, 32};
  CHECK(*(int32_t *)keygen.run(NULL, arguments) >= 0);
  printf("%s ", backend);
  for (size_t i = 0; i < 897; i++) printf("%02x", block->public_key[i]);
  printf(" ");
  return exit_status();
}
