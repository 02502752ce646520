cmake_minimum_required(VERSION 3.19)
project(falcon_simd_addon LANGUAGES C ASM)

set(FSIMD_SHARED OFF CACHE BOOL "")
add_subdirectory(.. library EXCLUDE_FROM_ALL)

add_library(addon MODULE addon.c exports.c)
set_target_properties(addon PROPERTIES PREFIX "" SUFFIX ".node" C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_include_directories(addon PRIVATE ..)
target_link_libraries(addon PRIVATE falcon_simd::static)
if(APPLE)
  target_link_options(addon PRIVATE -undefined dynamic_lookup)
endif()
