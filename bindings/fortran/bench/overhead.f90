! usage: overhead LOSS ROWS COLUMNS REPEATS. The fit of bindings/java/bench/overhead.c, from Fortran.
program overhead
  use glmamp
  implicit none
  real(c_double), allocatable, target :: x(:, :), y(:), coefficients(:)
  real(c_double) :: objective
  integer(c_int64_t) :: state = 1, start, finish, rate, least = huge(least)
  character(200) :: command, loss
  integer :: n, p, repeats, i, j

  call get_command(command)
  read (command(index(command, ' '):), *) loss, n, p, repeats
  allocate (x(n, p), y(n))
  do j = 1, p
    x(:, j) = [(uniform(), i=1, n)]
  end do
  y = merge(1, 0, x(:, 1) + x(:, 2) + 2 * [(uniform(), i=1, n)] > 0)

  do i = 1, repeats
    call system_clock(start)
    call fit_once()
    call system_clock(finish)
    least = min(least, finish - start)
  end do
  call system_clock(count_rate=rate)
  print '(a, t24, f10.4, a, f0.6)', 'Fortran', 1d3 * dble(least) / dble(rate), ' ms, objective ', objective

contains

  real(c_double) function uniform()
    state = mod(state * 48271, 2147483647_c_int64_t)
    uniform = real(state, c_double) / 2147483647 - 0.5d0
  end function

  subroutine fit_once()
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    call design%set_dense(x)
    call fit%set_design(design)
    call fit%set_response(y)
    call fit%set('loss', loss)
    call fit%set('lambda', 0.002d0)
    call fit%run()
    coefficients = fit%vector('coefficients')
    objective = fit%number('objective')
  end subroutine
end program
