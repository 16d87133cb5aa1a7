# Builds the source package that users get, and installs it in library/ against the core that is already built.
find_program(GLMAMP_R R REQUIRED)
find_program(GLMAMP_RSCRIPT Rscript REQUIRED)
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(archive ${here}/glmamp_${PROJECT_VERSION}.tar.gz)
set(installed ${here}/library/glmamp/DESCRIPTION)
set(use_core GLMAMP_LIBRARY_DIR=$<TARGET_FILE_DIR:glmamp>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS R/* man/* src/* tests/*)
add_custom_command(OUTPUT ${installed} BYPRODUCTS ${archive}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package ${here} ${here}
  COMMAND ${CMAKE_COMMAND} -E make_directory library
  COMMAND ${CMAKE_COMMAND} -E env ${use_core} ${GLMAMP_R} CMD INSTALL --library=library ${archive}
  DEPENDS ${sources} DESCRIPTION NAMESPACE configure tools/generate typemaps.i ../glmamp.i
          ${PROJECT_SOURCE_DIR}/include/glmamp.h
  COMMENT "Installing the R package" VERBATIM)
add_custom_target(glmamp_r ALL DEPENDS ${installed})
add_dependencies(glmamp_r glmamp)

# R compiles the hand-written C with its own flags; this holds it to the project's warnings too.
execute_process(COMMAND ${GLMAMP_RSCRIPT} -e "cat(R.home('include'))" OUTPUT_VARIABLE r_headers)
add_library(glmamp_r_bridge OBJECT src/bridge.c src/handles.c src/values.c)
target_include_directories(glmamp_r_bridge SYSTEM PRIVATE ${r_headers})
target_link_libraries(glmamp_r_bridge PRIVATE glmamp glmamp_warnings)

add_test(NAME r.tests COMMAND ${GLMAMP_RSCRIPT} tinytest.R WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
set_tests_properties(r.tests PROPERTIES LABELS r ENVIRONMENT R_LIBS=${here}/library)

# The check looks for dependency cycles in a repository. An empty local one keeps it off the network.
file(WRITE ${here}/repository/src/contrib/PACKAGES "")
file(WRITE ${here}/profile.R "options(repos = c(local = 'file://${here}/repository'))\n")
add_test(NAME r.check COMMAND ${CMAKE_COMMAND} -E env ${use_core} R_PROFILE_USER=${here}/profile.R LC_ALL=C.UTF-8
                              ${GLMAMP_R} CMD check --no-manual --no-tests ${archive})
set_tests_properties(r.check PROPERTIES LABELS r PASS_REGULAR_EXPRESSION "Status: OK")
