/* A Node-API addon through which JavaScript makes Valgrind's requests on a module's memory. */
#include <valgrind/memcheck.h>

#include "engine/node_api_subset.h"

int napi_get_arraybuffer_info(napi_env env, napi_value buffer, void **data, size_t *size);

enum { ATTACH, HIDE, REVEAL, COUNT_ERRORS, REQUEST_COUNT };
static const char *const names[REQUEST_COUNT] = {"attach", "hide", "reveal", "countErrors"};

/* attach takes the memory's buffer, and hide and reveal an address in it and a size. Each gives the
 * count of errors so far, or -1 outside Valgrind. */
static napi_value request(napi_env env, napi_callback_info info) {
  static void *memory;
  napi_value args[2], result = NULL;
  size_t count = 2;
  void *which = NULL;
  uint32_t address = 0, size = 0;
  if (napi_get_cb_info(env, info, &count, args, NULL, &which)) return NULL;
  if ((uintptr_t)which == ATTACH && napi_get_arraybuffer_info(env, args[0], &memory, &count))
    return NULL;
  (void)napi_get_value_uint32(env, args[0], &address);
  (void)napi_get_value_uint32(env, args[1], &size);
  if ((uintptr_t)which == HIDE) VALGRIND_MAKE_MEM_UNDEFINED((uint8_t *)memory + address, size);
  if ((uintptr_t)which == REVEAL) VALGRIND_MAKE_MEM_DEFINED((uint8_t *)memory + address, size);
  (void)napi_create_int32(env, RUNNING_ON_VALGRIND ? (int32_t)VALGRIND_COUNT_ERRORS : -1, &result);
  return result;
}

napi_value napi_register_module_v1(napi_env env, napi_value exports) {
  for (uintptr_t i = 0; i < REQUEST_COUNT; i++) {
    napi_value function;
    if (napi_create_function(env, names[i], SIZE_MAX, request, (void *)i, &function) ||
        napi_set_named_property(env, exports, names[i], function)) {
      return NULL;
    }
  }
  return exports;
}
