glmamp_add_tests(memory glmamp_static)
target_link_options(memory_tests PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

glmamp_add_tests(host "glmamp;${CMAKE_DL_LIBS}")
target_compile_definitions(host_tests PRIVATE GLMAMP_LIBRARY="$<TARGET_FILE:glmamp>")
find_library(GLMAMP_HOST_OPENBLAS NAMES openblas-pthread/libopenblas.so.0
             DOC "A shared OpenBLAS with threads, which a test loads as a host would")
if(GLMAMP_HOST_OPENBLAS AND NOT GLMAMP_SYSTEM_BLAS)
  target_compile_definitions(host_tests PRIVATE GLMAMP_HOST_OPENBLAS="${GLMAMP_HOST_OPENBLAS}")
endif()
