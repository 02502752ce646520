# Builds ../sign.c, and the library with it. Nothing is installed first.
#
#   npm pack falcon-simd
#   cmake -S . -B build -DFALCON_SIMD_ARCHIVE=$PWD/falcon-simd-0.1.0.tgz
#   cmake --build build
cmake_minimum_required(VERSION 3.19...3.25)
project(sign LANGUAGES C)

set(FALCON_SIMD_ARCHIVE "" CACHE STRING "The path or address of the package's tarball")

include(FetchContent)
FetchContent_Declare(falcon_simd URL ${FALCON_SIMD_ARCHIVE})
FetchContent_MakeAvailable(falcon_simd)

add_executable(sign ../sign.c)
target_link_libraries(sign PRIVATE falcon_simd::static)
install(TARGETS sign)
