# Assembles the complete package, with the library and the generated layer in deps/usr, in the build folder.
find_package(SWIG 4.0 REQUIRED)
find_program(GLMAMP_JULIA julia PATHS $ENV{XDG_CACHE_HOME}/glmamp/julia/bin $ENV{HOME}/.cache/glmamp/julia/bin REQUIRED)
set(julia ${GLMAMP_JULIA} --startup-file=no)
set(package ${CMAKE_CURRENT_BINARY_DIR}/GLMAMP)
set(interface ${PROJECT_SOURCE_DIR}/bindings/glmamp.i)

add_custom_command(OUTPUT C.jl BYPRODUCTS glmamp.xml
  COMMAND ${SWIG_EXECUTABLE} -xml -I${PROJECT_SOURCE_DIR}/include -o glmamp.xml ${interface}
  COMMAND ${julia} --compile=min ${CMAKE_CURRENT_SOURCE_DIR}/generate.jl glmamp.xml C.jl
  DEPENDS ${interface} ${PROJECT_SOURCE_DIR}/include/glmamp.h generate.jl VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* test/*)
set(documents ${CMAKE_CURRENT_SOURCE_DIR}/Project.toml ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICES.md)
set(cases ${PROJECT_SOURCE_DIR}/tests/cases/cases.txt)
add_custom_command(OUTPUT ${package}/Project.toml
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src ${package}/src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/test ${package}/test
  COMMAND ${CMAKE_COMMAND} -E copy ${cases} ${package}/test
  COMMAND ${CMAKE_COMMAND} -E copy C.jl ${package}/deps/usr/C.jl
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:glmamp> ${package}/deps/usr/libglmamp${CMAKE_SHARED_LIBRARY_SUFFIX}
  COMMAND ${CMAKE_COMMAND} -E copy ${documents} ${package}
  DEPENDS glmamp C.jl ${sources} ${documents} ${cases} VERBATIM)
add_custom_target(glmamp_julia ALL DEPENDS ${package}/Project.toml)

if(GLMAMP_BUILD_TESTS)
  # The build folder serves as a package directory, and as the depot for what Julia compiles.
  add_test(NAME julia COMMAND ${julia} --threads=2 --depwarn=error -O1 ${package}/test/runtests.jl)
  set_tests_properties(julia PROPERTIES LABELS julia TIMEOUT 600 ENVIRONMENT
    "JULIA_LOAD_PATH=${CMAKE_CURRENT_BINARY_DIR}:@stdlib;JULIA_DEPOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/depot:")
endif()
