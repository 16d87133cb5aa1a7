# Included by scripts/sanitize, whose builds start from nothing and have to be quick.
function(glmamp_quicken_build)
  # These see only the C interface, and their reference solvers are not under test.
  foreach(tests IN ITEMS fit_tests infer_tests theory_tests)
    target_compile_options(${tests} PRIVATE -fno-sanitize=all -DEIGEN_NO_DEBUG)
  endforeach()
endfunction()
cmake_language(DEFER CALL glmamp_quicken_build)
