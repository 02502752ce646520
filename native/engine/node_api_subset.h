/* The few functions of Node-API 6 that the addon calls. Its ABI is stable, and declaring them here
 * means that a build needs no download and no Node headers. Each returns 0 on success. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct opaque_env *napi_env;
typedef struct opaque_value *napi_value;
typedef struct opaque_ref *napi_ref;
typedef struct opaque_call *napi_callback_info;

int napi_get_cb_info(napi_env env, napi_callback_info info, size_t *count, napi_value *args,
                     napi_value *receiver, void **data);
int napi_get_value_uint32(napi_env env, napi_value value, uint32_t *result);
int napi_create_int32(napi_env env, int32_t value, napi_value *result);
int napi_create_string_utf8(napi_env env, const char *text, size_t size, napi_value *result);
int napi_create_arraybuffer(napi_env env, size_t size, void **data, napi_value *result);
int napi_create_reference(napi_env env, napi_value value, uint32_t count, napi_ref *result);
int napi_create_function(napi_env env, const char *name, size_t name_size,
                         napi_value (*function)(napi_env, napi_callback_info), void *data,
                         napi_value *result);
int napi_set_named_property(napi_env env, napi_value object, const char *name, napi_value value);
int napi_set_instance_data(napi_env env, void *data, void (*finalize)(napi_env, void *, void *),
                           void *hint);
int napi_get_instance_data(napi_env env, void **data);

#ifdef _WIN32
/* A DLL cannot leave names undefined, and an import library would tie the addon to a program named
 * node.exe. So each function is looked up in whichever program has loaded it. */
#include <windows.h>

/* clang-format off */
#define EACH_NODE_FUNCTION(X) \
  X(napi_get_cb_info)         \
  X(napi_get_value_uint32)    \
  X(napi_create_int32)        \
  X(napi_create_string_utf8)  \
  X(napi_create_arraybuffer)  \
  X(napi_create_reference)    \
  X(napi_create_function)     \
  X(napi_set_named_property)  \
  X(napi_set_instance_data)   \
  X(napi_get_instance_data)
/* clang-format on */

#define NODE_POINTER(name) __typeof__(name) *name;
static struct {
  EACH_NODE_FUNCTION(NODE_POINTER)
} host;

/* Threads that race here store the same values. */
static inline bool find_node_api(void) {
#define FIND_IN_HOST(name)                                                                       \
  host.name = (__typeof__(name) *)(void (*)(void))GetProcAddress(GetModuleHandleW(NULL), #name); \
  if (!host.name) return false;
  EACH_NODE_FUNCTION(FIND_IN_HOST)
  return true;
}

#define NODE(name) host.name
#define ADDON_ENTRY __declspec(dllexport)
#else
static inline bool find_node_api(void) { return true; }

#define NODE(name) name
#define ADDON_ENTRY __attribute__((visibility("default")))
#endif
