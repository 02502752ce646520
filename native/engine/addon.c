/* The `native` engine: the functions of native/engine/exports.h as a Node-API addon. */
#include "engine/exports.h"
#include "engine/node_api_subset.h"

typedef int32_t (*engine_function)(engine_io *io, uint32_t first, uint32_t second);

#define LIST_EXPORT(name) {#name, engine_##name},
static const struct {
  const char *name;
  engine_function function;
} functions[] = {VERIFYING_EXPORTS(LIST_EXPORT) SIGNING_EXPORTS(LIST_EXPORT)};

/* JavaScript passes a placeholder for the block, then the two numbers. Missing ones count as 0. */
static napi_value call(napi_env env, napi_callback_info info) {
  napi_value args[3], result = NULL;
  size_t count = 3;
  void *index = NULL, *io = NULL;
  uint32_t first = 0, second = 0;
  if (NODE(napi_get_cb_info)(env, info, &count, args, NULL, &index) ||
      NODE(napi_get_instance_data)(env, &io))
    return NULL;
  if (count > 1) (void)NODE(napi_get_value_uint32)(env, args[1], &first);
  if (count > 2) (void)NODE(napi_get_value_uint32)(env, args[2], &second);
  (void)NODE(napi_create_int32)(env, functions[(uintptr_t)index].function(io, first, second),
                                &result);
  return result;
}

/* The block lies in an ArrayBuffer, which a reference keeps alive as long as this thread. */
static int export_memory(napi_env env, napi_value exports) {
  void *memory = NULL;
  napi_value buffer, offset, backend;
  napi_ref keeper;
  if (NODE(napi_create_arraybuffer)(env, sizeof(engine_io) + 63, &memory, &buffer)) return 1;
  const uintptr_t padding = -(uintptr_t)memory & 63;
  return NODE(napi_create_reference)(env, buffer, 1, &keeper) ||
         NODE(napi_set_instance_data)(env, (uint8_t *)memory + padding, NULL, NULL) ||
         NODE(napi_create_int32)(env, (int32_t)padding, &offset) ||
         NODE(napi_set_named_property)(env, exports, "offset", offset) ||
         NODE(napi_create_string_utf8)(env, fsimd_backend(), SIZE_MAX, &backend) ||
         NODE(napi_set_named_property)(env, exports, "backend", backend) ||
         NODE(napi_set_named_property)(env, exports, "memory", buffer);
}

ADDON_ENTRY napi_value napi_register_module_v1(napi_env env, napi_value exports) {
  if (!find_node_api() || export_memory(env, exports)) return NULL;
  for (uintptr_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    napi_value function;
    if (NODE(napi_create_function)(env, functions[i].name, SIZE_MAX, call, (void *)i, &function) ||
        NODE(napi_set_named_property)(env, exports, functions[i].name, function)) {
      return NULL;
    }
  }
  return exports;
}
