! Recovers three of 200 coefficients from 100 noisy rows.
program lasso
  use glmamp
  implicit none
  integer, parameter :: n = 100, p = 200
  real(c_double), allocatable, target :: x(:, :)
  real(c_double) :: noise(n), b(p)
  type(glmamp_design) :: design
  type(glmamp_fit) :: fit
  integer :: j

  call random_init(repeatable=.true., image_distinct=.false.)
  allocate (x(n, p))
  call random_number(x)
  call random_number(noise)

  call design%set_dense(x)
  call fit%set_design(design)
  call fit%set_response(3 * x(:, 1) - 2 * x(:, 2) + x(:, 3) + 0.1 * noise)
  call fit%set('lambda', 0.02d0)
  call fit%run()

  b = fit%vector('coefficients')
  print '(a, es8.1)', 'duality gap: ', fit%number('gap')
  do j = 1, p
    if (abs(b(j)) > 0) print '(a, i0, a, f7.3)', 'b(', j, ') = ', b(j)
  end do
end program
