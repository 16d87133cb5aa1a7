# add_mpi_test(NAME RANKS PROGRAM [ARGUMENT...]) adds the test mpi.NAME.RANKS. A deadlock ends in its timeout.
function(add_mpi_test name ranks program)
  add_test(NAME mpi.${name}.${ranks}
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/mpirun ${ranks} $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(mpi.${name}.${ranks} PROPERTIES LABELS mpi PROCESSORS ${ranks} TIMEOUT 300)
endfunction()

# The library is linked statically, so that its allocations can be refused while those of MPI are not.
find_package(GTest REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mpi_tests ${sources} ../fit/problems.cpp ../fit/random_cases.cpp ../fit/reference.cpp
                         ../embedding/memory/heap.cpp $<TARGET_OBJECTS:glmamp_mpi>)
target_include_directories(mpi_tests PRIVATE .. ${PROJECT_SOURCE_DIR}/bindings/mpi)
target_compile_definitions(mpi_tests PRIVATE OMPI_SKIP_MPICXX)
target_compile_options(mpi_tests PRIVATE -O1)
target_link_libraries(mpi_tests PRIVATE glmamp_static MPI::MPI_C GTest::gtest)
target_link_options(mpi_tests PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
foreach(ranks 1 2 3)
  foreach(suite Match Failure)
    add_mpi_test(${suite} ${ranks} mpi_tests --gtest_filter=${suite}*)
  endforeach()
endforeach()
add_mpi_test(Threads 1 mpi_tests --gtest_filter=Threads*)
add_mpi_test(Communicator 3 mpi_tests --gtest_filter=-Match*:Failure*:Threads*)

if(fortran)
  add_executable(mpi_fortran_test fortran_test.f90)
  target_link_libraries(mpi_fortran_test PRIVATE glmamp_mpi_fortran fortran_checks)
  foreach(ranks 1 2 3)
    add_mpi_test(fortran ${ranks} mpi_fortran_test)
  endforeach()
  add_mpi_test(fortran_stops 2 mpi_fortran_test stop)
  set_tests_properties(mpi.fortran_stops.2 PROPERTIES PASS_REGULAR_EXPRESSION "ERROR STOP glmamp: on rank 1, l1 is -1")

  add_test(NAME mpi.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/run ${PROJECT_BINARY_DIR})
  set_tests_properties(mpi.examples PROPERTIES LABELS mpi PROCESSORS 2 TIMEOUT 300)
endif()
