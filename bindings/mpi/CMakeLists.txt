if("fortran" IN_LIST GLMAMP_BINDINGS)
  enable_language(Fortran)
  set(fortran Fortran)
endif()
find_package(MPI REQUIRED COMPONENTS C ${fortran})

add_library(glmamp_mpi SHARED glmamp_mpi.c)
add_library(glmamp::mpi ALIAS glmamp_mpi)
target_include_directories(glmamp_mpi PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(glmamp_mpi PUBLIC glmamp MPI::MPI_C PRIVATE glmamp_warnings)
# Without these, mpi.h would make a C++ program need MPI's obsolete C++ library.
target_compile_definitions(glmamp_mpi PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
set_target_properties(glmamp_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      EXPORT_NAME mpi INSTALL_RPATH $ORIGIN LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glmamp_mpi)
install(TARGETS glmamp_mpi EXPORT glmamp_mpi-targets)
install(FILES glmamp_mpi.h glmamp_mpi.f90 TYPE INCLUDE)
install(EXPORT glmamp_mpi-targets NAMESPACE glmamp:: DESTINATION ${package_dir})
install(FILES glmamp_mpi-config.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/glmamp-config-version.cmake DESTINATION ${package_dir}
        RENAME glmamp_mpi-config-version.cmake)
configure_file(glmamp_mpi.pc.in glmamp_mpi.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/glmamp_mpi.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Users compile the module and the examples themselves. Here they are built for the tests and the compiler's warnings.
if(fortran)
  get_directory_property(fortran_options DIRECTORY ../fortran COMPILE_OPTIONS)
  add_library(glmamp_mpi_fortran STATIC glmamp_mpi.f90)
  target_compile_options(glmamp_mpi_fortran PUBLIC ${fortran_options})
  target_include_directories(glmamp_mpi_fortran PUBLIC ${CMAKE_CURRENT_BINARY_DIR}
                                                       ${CMAKE_CURRENT_BINARY_DIR}/../fortran/modules)
  target_link_libraries(glmamp_mpi_fortran PUBLIC glmamp_fortran glmamp::mpi MPI::MPI_Fortran)
  add_executable(example_mpi_lasso ${PROJECT_SOURCE_DIR}/examples/mpi/lasso.f90)
  target_link_libraries(example_mpi_lasso PRIVATE glmamp_mpi_fortran)
endif()
add_executable(example_mpi_logistic ${PROJECT_SOURCE_DIR}/examples/mpi/logistic.c)
target_link_libraries(example_mpi_logistic PRIVATE glmamp::mpi glmamp_warnings m)

add_executable(bench_ranks ${PROJECT_SOURCE_DIR}/bench/ranks/ranks.cpp)
target_include_directories(bench_ranks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_ranks PRIVATE glmamp::mpi glmamp_warnings)

if(GLMAMP_BUILD_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/mpi ${PROJECT_BINARY_DIR}/tests/mpi)
endif()
