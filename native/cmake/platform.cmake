# What the compiler builds for, and so which backends. The compiler itself is asked, since
# CMAKE_SYSTEM_PROCESSOR names the host under -m32, CMAKE_OSX_ARCHITECTURES or a plain CC=.

# Whether a preprocessor condition holds, under the user's flags and any more that follow.
function(falcon_simd_target_has out condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(folder ${PROJECT_BINARY_DIR}/CMakeFiles/falcon_simd_target)
  file(WRITE ${folder}/condition.c "#if !(${condition})\n#error no\n#endif\nint holds = 1;\n")
  try_compile(FSIMD_CONDITION_HOLDS ${folder} ${folder}/condition.c COMPILE_DEFINITIONS ${ARGN})
  set(${out} ${FSIMD_CONDITION_HOLDS} PARENT_SCOPE)
  unset(FSIMD_CONDITION_HOLDS CACHE)
endfunction()

# A universal build for macOS compiles each file once for each of these.
set(universal_architectures)
if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES ";")
  set(universal_architectures ${CMAKE_OSX_ARCHITECTURES})
endif()

set(unaligned_moves -Wa,-muse-unaligned-vector-move)
set(misaligns_wide_vectors OFF)
if((WIN32 OR CYGWIN) AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(misaligns_wide_vectors ON)
  falcon_simd_target_has(FSIMD_ASSEMBLER_UNALIGNS 1 ${unaligned_moves})
endif()

# The backends of one architecture, by its name in defaults.json or by Apple's.
function(falcon_simd_family out architecture)
  string(REGEX REPLACE "^arm64.*" "aarch64" architecture ${architecture})
  string(REGEX REPLACE "^x86_64h$" "x86_64" architecture ${architecture})
  falcon_simd_read(defaults backends/defaults.json)
  falcon_simd_json_list(backends "${defaults}" ${architecture})
  set(${out} ${backends} PARENT_SCOPE)
endfunction()

function(falcon_simd_default_backends out)
  set(backends)
  foreach(architecture IN LISTS universal_architectures)
    falcon_simd_family(family ${architecture})
    list(APPEND backends ${family})
  endforeach()

  set(is_x86_64 "defined(__x86_64__)")
  set(is_aarch64 "defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)")
  set(is_riscv64 "__riscv_xlen == 64 && __riscv_flen >= 64")
  # A compiler's own software doubles branch on their operands, and the x87 rounds twice.
  set(is_without_doubles "(defined(__i386__) && !defined(__SSE2_MATH__)) || defined(_SOFT_FLOAT) \
|| (defined(__arm__) && !(__ARM_FP & 8)) || (defined(__riscv) && __riscv_flen < 64) \
|| defined(__mips_soft_float) || defined(__XTENSA__)")
  foreach(kind IN ITEMS x86_64 aarch64 riscv64 without_doubles)
    if(NOT backends)
      falcon_simd_target_has(matches "${is_${kind}}")
      if(matches)
        falcon_simd_family(backends ${kind})
      endif()
    endif()
  endforeach()
  if(NOT backends)
    set(backends portable)
  endif()

  # Only clang can add V to the user's -march, and an old one lacks the ratified intrinsics.
  if(rvv IN_LIST backends)
    falcon_simd_backend_flags(flags rvv)
    falcon_simd_target_has(has_intrinsics "__riscv_v_intrinsic >= 12000" ${flags})
    if(NOT has_intrinsics)
      list(REMOVE_ITEM backends rvv)
    endif()
  endif()
  if(misaligns_wide_vectors AND NOT FSIMD_ASSEMBLER_UNALIGNS)
    list(REMOVE_ITEM backends avx512 avx2)
  endif()
  set(${out} ${backends} PARENT_SCOPE)
endfunction()

# FSIMD_BACKENDS, less those of a universal build's other architectures.
function(falcon_simd_backends_for out architecture)
  falcon_simd_family(own ${architecture})
  set(backends ${FSIMD_BACKENDS})
  foreach(other IN LISTS universal_architectures)
    falcon_simd_family(family ${other})
    if(NOT family STREQUAL own)
      list(REMOVE_ITEM backends ${family})
    endif()
  endforeach()
  if(NOT backends)
    message(FATAL_ERROR "FSIMD_BACKENDS has no backend for ${architecture}")
  endif()
  set(${out} ${backends} PARENT_SCOPE)
endfunction()

# Changes the two named lists, so that a universal build gives a backend's code and flags to its own
# architectures alone. For the others, each of its files is empty.
function(falcon_simd_confine sources_name flags_name backend)
  set(own_flags)
  foreach(architecture IN LISTS universal_architectures)
    falcon_simd_backends_for(backends ${architecture})
    if(backend IN_LIST backends)
      foreach(flag IN ITEMS -DFSIMD_OWN_ARCHITECTURE ${${flags_name}})
        list(APPEND own_flags "SHELL:-Xarch_${architecture} ${flag}")
      endforeach()
    endif()
  endforeach()
  set(wrappers)
  foreach(source IN LISTS ${sources_name})
    set(wrapper ${PROJECT_BINARY_DIR}/universal/${backend}/${source})
    file(CONFIGURE OUTPUT ${wrapper}
      CONTENT "#ifdef FSIMD_OWN_ARCHITECTURE\n#include \"${PROJECT_SOURCE_DIR}/${source}\"\n#endif\n")
    list(APPEND wrappers ${wrapper})
  endforeach()
  set(${sources_name} ${wrappers} PARENT_SCOPE)
  set(${flags_name} ${own_flags} PARENT_SCOPE)
endfunction()
