! A problem with known answers, assertions and callbacks.
module checks
  use glmamp
  implicit none

  ! Orthogonal columns: least squares gives (3; 2, 0.5), and l1 shrinks the slopes by l1 / 4.
  real(c_double), target :: x(4, 2) = reshape([1, 1, -1, -1, 1, -1, 1, -1], [4, 2])
  real(c_double), parameter :: y(4) = [5.75d0, 4.25d0, 1.25d0, 0.75d0]

contains

  subroutine expect(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (.not. condition) error stop 'failed: ' // what
  end subroutine

  subroutine expect_near(actual, expected, tolerance, what)
    real(c_double), intent(in) :: actual(:), expected(:), tolerance
    character(*), intent(in) :: what
    call expect(size(actual) == size(expected), what // ': size')
    if (all(abs(actual - expected) <= tolerance * max(1d0, abs(expected)))) return
    print *, 'expected', expected, 'but got', actual
    call expect(.false., what)
  end subroutine

  subroutine prepare(fit, design)
    type(glmamp_fit), intent(inout) :: fit
    type(glmamp_design), intent(inout), optional :: design
    type(glmamp_design) :: own
    if (present(design)) then
      call fit%set_design(design)
    else
      call own%set_dense(x)
      call fit%set_design(own)
    end if
    call fit%set_response(y)
    call fit%set('tol', 1d-12)
  end subroutine

  subroutine expect_lasso(fit, what)
    type(glmamp_fit), intent(inout) :: fit
    character(*), intent(in) :: what
    call fit%run()
    call expect_near([fit%number('intercept'), fit%vector('coefficients')], [3d0, 1.75d0, 0.25d0], 1d-5, what)
  end subroutine

  ! The square loss, times the number that the context points to.
  integer(c_int) function square_value(context, count, label, point, value) bind(c)
    type(c_ptr), value :: context
    integer(c_int64_t), value :: count
    real(c_double), intent(in) :: label(*), point(*)
    real(c_double), intent(out) :: value(*)
    real(c_double), pointer :: weight
    call c_f_pointer(context, weight)
    value(:count) = weight * (point(:count) - label(:count))**2 / 2
    square_value = 0
  end function

  integer(c_int) function square_prox(context, count, label, point, step, prox, slope) bind(c)
    type(c_ptr), value :: context
    integer(c_int64_t), value :: count
    real(c_double), intent(in) :: label(*), point(*), step(*)
    real(c_double), intent(out) :: prox(*), slope(*)
    real(c_double), pointer :: weight
    call c_f_pointer(context, weight)
    slope(:count) = 1 / (1 + weight * step(:count))
    prox(:count) = label(:count) + slope(:count) * (point(:count) - label(:count))
    square_prox = 0
  end function

  ! Multiplies by x or by its transpose, whichever fits.
  integer(c_int) function x_times(context, input_length, input, output_length, output) bind(c)
    type(c_ptr), value :: context
    integer(c_int64_t), value :: input_length, output_length
    real(c_double), intent(in) :: input(*)
    real(c_double), intent(out) :: output(*)
    if (input_length == 2) output(:output_length) = matmul(x, input(:2))
    if (input_length == 4) output(:output_length) = matmul(input(:4), x)
    x_times = merge(1_c_int, 0_c_int, c_associated(context))
  end function

  integer(c_int) function stop_at_three(context, iteration, objective, certificate) bind(c)
    type(c_ptr), value :: context
    integer(c_int64_t), value :: iteration
    real(c_double), value :: objective, certificate
    call expect(.not. c_associated(context) .and. objective > 2.374d0 .and. certificate >= 0, 'progress')
    stop_at_three = merge(1_c_int, 0_c_int, iteration == 3)
  end function
end module
