# The program falcon_simd_selftest, and a test for the public functions and for each backend.

falcon_simd_add_dispatching_objects(falcon_simd_selftest_objects selftest/calls.c selftest/digest.c
  selftest/known_answers.c selftest/main.c selftest/timings.c)
add_executable(falcon_simd_selftest $<TARGET_OBJECTS:falcon_simd_selftest_objects>)
target_link_libraries(falcon_simd_selftest PRIVATE falcon_simd_static)
foreach(backend IN LISTS FSIMD_BACKENDS)
  falcon_simd_add_backend_objects(falcon_simd_selftest_${backend} ${backend} selftest/subroutines.c)
  target_sources(falcon_simd_selftest PRIVATE $<TARGET_OBJECTS:falcon_simd_selftest_${backend}>)
endforeach()

if(universal_architectures)
  # Which backends the program has depends on the half that runs.
  add_test(NAME falcon_simd COMMAND falcon_simd_selftest)
else()
  foreach(part IN ITEMS library ${FSIMD_BACKENDS})
    add_test(NAME falcon_simd_${part} COMMAND falcon_simd_selftest ${part})
    set_tests_properties(falcon_simd_${part} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
