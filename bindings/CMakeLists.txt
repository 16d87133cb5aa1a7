foreach(language IN LISTS GLMAMP_BINDINGS)
  add_subdirectory(${language})
endforeach()
