# A user's project, which tests/installed/run builds against an installed copy of the library.
cmake_minimum_required(VERSION 4.4)
project(installed LANGUAGES C)
find_package(glmamp 0.1 REQUIRED)
add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE glmamp::glmamp m)
