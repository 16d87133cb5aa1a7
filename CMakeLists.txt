cmake_minimum_required(VERSION 3.22)
project(glmamp VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "High-dimensional regression by approximate message passing")

option(GLMAMP_BUILD_TESTS "Build the tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
option(GLMAMP_BUILD_EXAMPLES "Build the examples (needs zlib)" ${PROJECT_IS_TOP_LEVEL})
option(GLMAMP_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(GLMAMP_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
option(GLMAMP_SYSTEM_BLAS "Link the system's BLAS and LAPACK instead of a private OpenBLAS" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(GNUInstallDirs)

add_library(glmamp_warnings INTERFACE)
target_compile_options(glmamp_warnings INTERFACE
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;$<$<BOOL:${GLMAMP_WARNINGS_AS_ERRORS}>:-Werror>>")

add_subdirectory(libglmamp)
include(cmake/install.cmake)

if(GLMAMP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GLMAMP_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GLMAMP_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
