# The headers, and the files by which pkg-config and find_package find the libraries.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/falcon_simd)
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/falcon_simd.pc.in falcon_simd.pc @ONLY)
write_basic_package_version_file(falcon_simdConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES include/falcon_simd.h TYPE INCLUDE)
if(FSIMD_PQCLEAN)
  install(FILES include/falcon_simd_pqclean.h TYPE INCLUDE)
endif()
install(FILES ${PROJECT_BINARY_DIR}/falcon_simd.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/falcon_simdConfigVersion.cmake DESTINATION ${package_folder})
install(EXPORT falcon_simd NAMESPACE falcon_simd:: FILE falcon_simdConfig.cmake DESTINATION ${package_folder})
