! Provokes the stop whose message is the argument.
program stops
  use checks
  implicit none
  type(glmamp_fit) :: fit, copy
  character(80) :: cause

  call get_command_argument(1, cause)
  call prepare(fit)
  if (cause == 'l1 is -1') call fit%set('l1', -1)
  if (cause == 'a handle cannot be copied') copy = fit
  call fit%set('solver', 'mlvamp')
  call fit%set('damping', 0.9d0)
  call fit%set('l1', 1)
  call fit%set('max_iterations', 1)
  call fit%run()
end program
