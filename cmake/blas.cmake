# glmamp_blas: a static OpenBLAS that stays private to the library, so that the host's BLAS and its thread settings
# neither affect ours nor are affected. The serial build is preferred because it starts no threads when it loads.
add_library(glmamp_blas INTERFACE)
if(GLMAMP_SYSTEM_BLAS)
  find_package(LAPACK REQUIRED)
  target_link_libraries(glmamp_blas INTERFACE LAPACK::LAPACK)
else()
  find_library(GLMAMP_OPENBLAS NAMES libopenblas.a PATH_SUFFIXES openblas-serial openblas-pthread
               PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu  # unknown to a compiler with its own sysroot
               DOC "A static, position-independent OpenBLAS")
  if(NOT GLMAMP_OPENBLAS)
    message(FATAL_ERROR "No libopenblas.a was found. Install libopenblas-serial-dev, name one with "
                        "-DGLMAMP_OPENBLAS=..., or pass -DGLMAMP_SYSTEM_BLAS=ON.")
  endif()
  target_link_libraries(glmamp_blas INTERFACE ${GLMAMP_OPENBLAS} m)
  target_compile_definitions(glmamp_blas INTERFACE GLMAMP_PRIVATE_OPENBLAS)
  # core/blas_workspace.cpp takes the place of its allocator.
  target_link_options(glmamp_blas INTERFACE LINKER:--wrap=blas_memory_alloc LINKER:--wrap=blas_memory_free)
endif()
