enable_language(Fortran)
add_compile_options(-std=f2018 -Wall -Wextra $<$<BOOL:${GLMAMP_WARNINGS_AS_ERRORS}>:-Werror> -O1 -fcheck=bounds,pointer)
set(CMAKE_Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)

add_library(glmamp_fortran STATIC module/glmamp.f90)
target_link_libraries(glmamp_fortran PUBLIC glmamp::glmamp)

add_executable(example_fortran ${PROJECT_SOURCE_DIR}/examples/lasso.f90)
target_link_libraries(example_fortran PRIVATE glmamp_fortran)
target_compile_options(example_fortran PRIVATE -ffpe-trap=invalid,zero,overflow)  # the library must not set these off

add_executable(fortran_overhead bench/overhead.f90)
target_link_libraries(fortran_overhead PRIVATE glmamp_fortran)

if(GLMAMP_BUILD_TESTS)
  function(add_fortran_test name)
    add_test(NAME fortran.${name} COMMAND ${ARGN})
    set_tests_properties(fortran.${name} PROPERTIES LABELS fortran TIMEOUT 120)
  endfunction()

  add_library(fortran_checks STATIC test/checks.f90)
  target_link_libraries(fortran_checks PUBLIC glmamp_fortran)
  file(GLOB tests CONFIGURE_DEPENDS test/*_test.f90)
  foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(fortran_${name} ${source})
    target_link_libraries(fortran_${name} PRIVATE fortran_checks)
    add_fortran_test(${name} fortran_${name} ${PROJECT_SOURCE_DIR}/tests/cases/cases.txt)
  endforeach()

  # Users compile the module with their own flags, which may widen the default kinds.
  add_executable(fortran_wide_kinds module/glmamp.f90 test/checks.f90 test/fit_test.f90)
  target_compile_options(fortran_wide_kinds PRIVATE -fdefault-integer-8 -fdefault-real-8 -fdefault-double-8)
  target_link_libraries(fortran_wide_kinds PRIVATE glmamp::glmamp)
  set_target_properties(fortran_wide_kinds PROPERTIES Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/wide)
  add_fortran_test(wide_kinds fortran_wide_kinds)

  add_executable(fortran_stops test/stops.f90)
  target_link_libraries(fortran_stops PRIVATE fortran_checks)
  function(expect_stop message)
    foreach(cause IN LISTS ARGN)
      add_fortran_test(stops_${cause} fortran_stops ${cause})
      set_tests_properties(fortran.stops_${cause} PROPERTIES PASS_REGULAR_EXPRESSION "ERROR STOP glmamp: ${message}")
    endforeach()
  endfunction()
  expect_stop("l1 is -1" bad_option)
  expect_stop("did not converge: iteration limit" no_answer)
  expect_stop("a handle cannot be copied" assignment source polymorphic constructor copy_of_a_freed_handle)

  find_package(Python3 3.10 REQUIRED)
  add_fortran_test(covers_the_header Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py --check)
  add_fortran_test(example example_fortran)
  add_fortran_test(first_fit ${CMAKE_CURRENT_SOURCE_DIR}/test/first-fit ${PROJECT_BINARY_DIR})
endif()
