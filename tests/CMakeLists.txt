find_package(GTest REQUIRED)
include(GoogleTest)

# One executable for each folder of GoogleTest sources, labelled with the folder's name.
function(glmamp_add_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${folder}_tests PRIVATE GLMAMP_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${folder}_tests PRIVATE -O1)
  target_link_libraries(${folder}_tests PRIVATE ${library} glmamp_warnings GTest::gtest_main)
  gtest_discover_tests(${folder}_tests PROPERTIES LABELS ${folder} TIMEOUT 600 DISCOVERY_MODE PRE_TEST)
endfunction()

glmamp_add_tests(internals glmamp_static)
glmamp_add_tests(theory glmamp)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
glmamp_add_tests(fit "glmamp;Eigen3::Eigen")
set_source_files_properties(fit/reference.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
glmamp_add_tests(infer "glmamp;Eigen3::Eigen")
foreach(tests IN ITEMS fit_tests infer_tests)
  target_precompile_headers(${tests} PRIVATE <Eigen/Core> <gtest/gtest.h> <functional> <random>)
endforeach()

add_subdirectory(embedding)

add_test(NAME installed_library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed/run ${PROJECT_BINARY_DIR})
set_tests_properties(installed_library PROPERTIES LABELS c)

add_executable(options_page ${PROJECT_SOURCE_DIR}/scripts/options_page.c)
target_link_libraries(options_page PRIVATE glmamp glmamp_warnings)
# Linked as C++ so that a sanitizer's flags reach it.
set_target_properties(options_page PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINKER_LANGUAGE CXX)
add_test(NAME options_page_is_current
         COMMAND sh -c "$<TARGET_FILE:options_page> | diff - ${PROJECT_SOURCE_DIR}/docs/options.md")
