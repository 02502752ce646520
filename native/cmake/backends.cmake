# Object libraries: those compiled as one backend, and those that choose among the backends.

function(falcon_simd_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ${shared_is_supported})
  # These follow the user's flags, and so win.
  set(flags -fno-fast-math -ffp-contract=off -fno-math-errno -fno-strict-aliasing -Wall -Wextra)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Not for clang: -fno-fast-math is enough there, and an old one takes the first of these to ask
    # for strict exceptions, which stops it optimising.
    list(APPEND flags -fno-unsafe-math-optimizations -fno-associative-math -fno-reciprocal-math
      -fsigned-zeros -fno-finite-math-only -fno-single-precision-constant)
  else()
    # -fno-fast-math resets contraction, and clang warns when it is then set again.
    list(PREPEND flags -Wno-unknown-warning-option -Wno-overriding-option -Wno-overriding-t-option)
  endif()
  # gcc for Windows spills wide vectors to a stack that it does not align for them.
  if(misaligns_wide_vectors AND FSIMD_ASSEMBLER_UNALIGNS)
    list(APPEND flags ${unaligned_moves})
  endif()
  # clang-cl ignores a GNU flag unless it is passed through.
  if(CMAKE_C_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
    list(TRANSFORM flags PREPEND /clang:)
  endif()
  # A parent project with no build type has not asked for code that is 16 times slower.
  if(NOT CMAKE_C_FLAGS MATCHES "(^| )[-/]O")
    list(APPEND flags $<$<CONFIG:>:-O2>)
  endif()
  target_compile_options(${target} PRIVATE ${flags})
  target_compile_definitions(${target} PRIVATE FSIMD_MAX_DEGREE=${FSIMD_MAX_DEGREE})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
endfunction()

function(falcon_simd_add_backend_objects target backend)
  set(sources ${ARGN})
  falcon_simd_backend_flags(flags ${backend})
  falcon_simd_backend_definitions(definitions ${backend})
  if(universal_architectures)
    falcon_simd_confine(sources flags ${backend})
  endif()
  falcon_simd_add_objects(${target} ${sources})
  target_compile_options(${target} PRIVATE ${flags})
  target_compile_definitions(${target} PRIVATE ${definitions})
endfunction()

# The list for dispatch/dispatch.h. It is an option, since CMake drops a definition with parameters.
function(falcon_simd_dispatch_flag out)
  list(TRANSFORM ARGN REPLACE "(.+)" "X(\\1,name)" OUTPUT_VARIABLE entries)
  list(JOIN entries "" entries)
  set(${out} "-DFSIMD_EACH_BACKEND(X,name)=${entries}" PARENT_SCOPE)
endfunction()

function(falcon_simd_add_dispatching_objects target)
  falcon_simd_add_objects(${target} ${ARGN})
  foreach(architecture IN LISTS universal_architectures)
    falcon_simd_backends_for(backends ${architecture})
    falcon_simd_dispatch_flag(flag ${backends})
    target_compile_options(${target} PRIVATE "SHELL:-Xarch_${architecture} ${flag}")
  endforeach()
  if(NOT universal_architectures)
    falcon_simd_dispatch_flag(flag ${FSIMD_BACKENDS})
    target_compile_options(${target} PRIVATE ${flag})
  endif()
  # With nothing to choose from, the dispatcher keeps the backend's promises too, such as to spare r9.
  if(NOT FSIMD_BACKENDS MATCHES ";")
    falcon_simd_backend_flags(flags ${FSIMD_BACKENDS})
    target_compile_options(${target} PRIVATE ${flags})
  endif()
endfunction()
