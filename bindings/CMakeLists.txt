list(SORT GLMAMP_BINDINGS)  # mpi builds on fortran
foreach(language IN LISTS GLMAMP_BINDINGS)
  add_subdirectory(${language})
endforeach()
