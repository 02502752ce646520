cmake_minimum_required(VERSION 3.19)
set(falcon_simd_source ${CMAKE_CURRENT_LIST_DIR}/../../native)
set(CMAKE_TOOLCHAIN_FILE ${falcon_simd_source}/cmake/cortex-m4.cmake)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(bootloader C ASM)

set(KEYS ${PROJECT_SOURCE_DIR}/keys CACHE PATH "The folder that `sign.mjs keygen` made")

set(FSIMD_VERIFY_ONLY ON CACHE BOOL "")
set(FSIMD_MAX_DEGREE 512 CACHE STRING "")
add_subdirectory(${falcon_simd_source} falcon_simd)

add_executable(bootloader main.c board/board.c board/memory.c)
target_include_directories(bootloader PRIVATE ${KEYS})
target_link_libraries(bootloader PRIVATE falcon_simd::static gcc)
target_link_options(bootloader PRIVATE -nostdlib -Wl,--gc-sections -T${PROJECT_SOURCE_DIR}/board/link.ld)
