include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glmamp)
install(TARGETS glmamp EXPORT glmamp-targets)
install(FILES include/glmamp.h TYPE INCLUDE)
install(DIRECTORY bindings/fortran/module/ TYPE INCLUDE)
install(FILES LICENSE NOTICES.md TYPE DOC)
install(EXPORT glmamp-targets NAMESPACE glmamp:: FILE glmamp-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(glmamp-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/glmamp-config-version.cmake DESTINATION ${package_dir})

# The paths are relative to the file itself, so that an installed tree can be moved.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_includedir ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/glmamp.pc.in glmamp.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/glmamp.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
