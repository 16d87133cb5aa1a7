# Refuses an old GCC here, where the remedy can be given, and not through errors in the sources.
foreach(language IN ITEMS CXX C)
  if(CMAKE_${language}_COMPILER_ID STREQUAL GNU AND CMAKE_${language}_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "glmamp needs GCC 16 or later, but ${CMAKE_${language}_COMPILER} is GCC "
                        "${CMAKE_${language}_COMPILER_VERSION}. Install GCC 16 and put it first on PATH, or name it, "
                        "as in CC=gcc-16 CXX=g++-16. Then configure in an empty build folder, or with cmake --fresh.")
  endif()
endforeach()
