cmake_minimum_required(VERSION 3.19)
project(sign LANGUAGES C)

find_package(falcon_simd REQUIRED)
add_executable(sign sign.c)
target_link_libraries(sign PRIVATE falcon_simd::static) # or falcon_simd::shared
