# Lets FetchContent and add_subdirectory take the repository, or the npm package, as it is.
cmake_minimum_required(VERSION 3.19)
project(falcon_simd_package LANGUAGES C ASM)

enable_testing()
add_subdirectory(native)
