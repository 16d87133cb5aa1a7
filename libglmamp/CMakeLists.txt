find_package(Eigen3 3.4 REQUIRED NO_MODULE)
include(${PROJECT_SOURCE_DIR}/cmake/boost.cmake)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/blas.cmake)

# What the library's own code is compiled with; the tests of its internals use it too.
add_library(glmamp_internals INTERFACE)
target_include_directories(glmamp_internals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(glmamp_internals INTERFACE EIGEN_MPL2_ONLY EIGEN_DONT_PARALLELIZE)
# Vectors begin on a cache line, for the kernels' sake.
target_compile_definitions(glmamp_internals INTERFACE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=16)
target_compile_options(glmamp_internals INTERFACE -fno-math-errno -fno-trapping-math)
target_link_libraries(glmamp_internals INTERFACE Eigen3::Eigen glmamp_boost Threads::Threads glmamp_blas
                                                 glmamp_warnings)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "core/simd/")
add_library(glmamp_objects OBJECT ${sources})
target_link_libraries(glmamp_objects PRIVATE glmamp_internals)
target_compile_definitions(glmamp_objects PRIVATE GLMAMP_VERSION="${PROJECT_VERSION}")
set_target_properties(glmamp_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# Parsing these is half the work of compiling a typical source. Our own headers stay out, so that clang-tidy sees them.
target_precompile_headers(glmamp_objects PRIVATE <Eigen/Core> <algorithm> <chrono> <functional> <map> <memory>
                                                 <optional> <ranges> <sstream> <variant>)
set(objects $<TARGET_OBJECTS:glmamp_objects>)

# One kernel source, compiled once for each instruction set; core/kernels.cpp picks one at run time.
file(GLOB simd_sources CONFIGURE_DEPENDS core/simd/*.cpp)
set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND instruction_sets avx2 avx512)
  set(avx2_flags -march=x86-64-v3)
  set(avx512_flags -march=x86-64-v4 -mprefer-vector-width=512)
endif()
foreach(set IN LISTS instruction_sets)
  if(simd_sources)
    add_library(glmamp_${set} OBJECT ${simd_sources})
    target_link_libraries(glmamp_${set} PRIVATE glmamp_internals)
    target_compile_definitions(glmamp_${set} PRIVATE GLMAMP_INSTRUCTION_SET=${set})
    target_compile_options(glmamp_${set} PRIVATE ${${set}_flags} -ffp-contract=fast)
    set_target_properties(glmamp_${set} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    list(APPEND objects $<TARGET_OBJECTS:glmamp_${set}>)
  endif()
endforeach()

add_library(glmamp SHARED ${objects})
add_library(glmamp::glmamp ALIAS glmamp)
target_include_directories(glmamp PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(glmamp PRIVATE Threads::Threads glmamp_blas)
set(version_script ${PROJECT_SOURCE_DIR}/cmake/exports.map)
target_link_options(glmamp PRIVATE LINKER:--version-script=${version_script} LINKER:--exclude-libs,ALL)
# Nothing is torn down at exit or by dlclose: see core/exit.cpp.
target_link_options(glmamp PRIVATE LINKER:--wrap=__cxa_atexit,--wrap=gotoblas_dynamic_quit,-z,nodelete)
set_target_properties(glmamp PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LINKER_LANGUAGE CXX LINK_DEPENDS ${version_script}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The same code with nothing hidden, for the tests and benchmarks of internals.
add_library(glmamp_static STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(glmamp_static PUBLIC glmamp_internals)
set_target_properties(glmamp_static PROPERTIES LINKER_LANGUAGE CXX)
