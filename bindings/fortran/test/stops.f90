! Provokes the stop that the argument names.
program stops
  use checks
  implicit none
  type(glmamp_fit), allocatable :: fit, copy, several(:)
  class(glmamp_named_handle), allocatable :: any_handle
  character(80) :: cause

  call get_command_argument(1, cause)
  allocate (fit)
  call prepare(fit)
  select case (cause)
  case ('bad_option')
    call fit%set('l1', -1)
  case ('no_answer')
    call fit%set('solver', 'mlvamp')
    call fit%set('damping', 0.9d0)
    call fit%set('l1', 1)
    call fit%set('max_iterations', 1)
    call fit%run()
  case ('assignment')
    allocate (copy)
    copy = fit
  case ('source')
    allocate (copy, source=fit)
    call copy%run()
  case ('polymorphic')
    allocate (any_handle, source=fit)
    call any_handle%set('l1', 1)
  case ('constructor')
    allocate (several, source=[fit, fit])
    call several(2)%run()
  case ('copy_of_a_freed_handle')
    ! The allocator gives the second copy the address of the original.
    allocate (copy, source=fit)
    deallocate (fit)
    allocate (fit, source=copy)
    call fit%run()
  end select
end program
