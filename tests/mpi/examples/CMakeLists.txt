# A user's project, which tests/mpi/examples/run builds against an installed copy of the library.
cmake_minimum_required(VERSION 4.4)
project(installed LANGUAGES C)
find_package(glmamp_mpi 0.1 REQUIRED)
add_executable(logistic ../../../examples/mpi/logistic.c)
target_link_libraries(logistic PRIVATE glmamp::mpi m)
