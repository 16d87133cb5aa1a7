program fit_test
  use checks
  implicit none

  call test_dense_designs()
  call test_sparse_designs_and_operators()
  call test_failures()
  call test_steps_and_callbacks()
  call test_a_path_and_its_inference()
  call test_a_stored_model()
  call test_only_an_intercept()
  call test_successes_and_failures()
  call test_undetermined_predictions()
  call test_the_c_layer()
  call test_a_copy_leaves_its_handle_alone()
  call test_handles_are_freed()

contains

  subroutine expect_is_x(design, what)
    type(glmamp_design), intent(inout) :: design
    character(*), intent(in) :: what
    type(glmamp_fit) :: fit
    call prepare(fit, design)
    call fit%set('l1', 1)
    call expect_lasso(fit, what)
  end subroutine

  subroutine test_dense_designs()
    type(glmamp_design) :: design
    real(c_double), target :: large(0:6, -1:3)
    real(c_float), target :: floats(4, 2)
    real(c_double) :: prediction(1)
    integer :: stat
    large = 99
    large(2:5, 0:2:2) = x
    call design%set_dense(large(2:5, 0:2:2))
    call expect_is_x(design, 'a section')
    call design%set_dense(large(2:2, 0:2:2))
    large(2, 2) = 7
    call design%predict('square', 0d0, [1d0, 1d0], scale=GLMAMP_LINK, predictions=prediction)
    call expect_near(prediction, [8d0], 1d-12, 'one row, read in place')
    floats = real(x, c_float)
    call design%set_dense(floats)
    call expect_is_x(design, 'floats')
    call design%set_dense(large(0:6:2, :), stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'strided rows')
    call expect(index(design%message(), 'contiguous') > 0, 'the message on strided rows')
    block  ! Only a fit on spread rows takes an empty block.
      type(glmamp_fit) :: alone
      call design%set_dense(large(1:0, :))
      call alone%set_design(design, stat)
      call expect(stat == GLMAMP_INVALID_ARGUMENT, 'no rows')
    end block
    call design%set_dense(large(:, 3:1:-1), stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'reversed columns')
  end subroutine

  subroutine test_sparse_designs_and_operators()
    type(glmamp_design) :: design
    integer(c_int32_t), target :: starts(3) = int([1, 5, 9], c_int32_t)
    integer(c_int32_t), target :: rows(8) = int([1, 2, 3, 4, 1, 2, 3, 4], c_int32_t)
    integer(c_int64_t), target :: row_starts(5) = [1, 3, 5, 7, 9], columns(8) = [1, 2, 1, 2, 1, 2, 1, 2]
    real(c_double), target :: entries(8)
    integer :: stat
    entries = [x]
    call design%set_sparse(4, 2, GLMAMP_COLUMN_MAJOR, starts, rows, entries)
    call expect_is_x(design, 'CSC')
    entries = [transpose(x)]
    call design%set_sparse(4, 2, GLMAMP_ROW_MAJOR, row_starts, columns, entries)
    call expect_is_x(design, 'CSR')
    call design%set_sparse(4, 2, GLMAMP_ROW_MAJOR, starts, rows, entries, stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'too few starts')
    call design%set_operator(4, 2, x_times, x_times)
    call design%set_spectrum([4d0])
    call expect_is_x(design, 'an operator')
  end subroutine

  subroutine test_failures()
    type(glmamp_fit) :: fit
    type(glmamp_design) :: design
    real(c_double) :: predictions(4)
    integer :: stat
    call fit%run(stat=stat)
    call expect(stat == GLMAMP_INVALID_STATE, 'no design')
    call prepare(fit)
    call fit%set('loss', 'cubic   ', stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'an unknown loss')
    call expect(index(fit%message(), '"cubic"') > 0, 'the message')
    call expect(fit%text('colour', stat) == '', 'no text')
    call expect(stat /= GLMAMP_OK, 'an unknown result')
    call fit%set('intercept', .false.)
    call fit%run()
    call expect(fit%text('outcome') == 'converged', 'a text')
    call design%set_dense(x)
    call fit%predict(design, y(:3), GLMAMP_LINK, predictions, stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'a short offset')
    call fit%predict(design, y, GLMAMP_LINK, predictions)
    call expect_near(predictions - y, [2.5d0, 1.5d0, -1.5d0, -2.5d0], 1d-5, 'an offset')
  end subroutine

  subroutine test_steps_and_callbacks()
    type(glmamp_fit) :: fit
    real(c_double), target :: weight = 2
    integer :: outcome
    call prepare(fit)
    call fit%set('solver', 'mlvamp')
    call fit%set('damping', 0.9d0)
    call fit%set('l1', 1)
    call fit%step()
    call expect(fit%outcome() == GLMAMP_RUNNING, 'a step')
    call expect(size(fit%vector('h2z')) == 4, 'a message of MLVAMP')
    call fit%set_progress(stop_at_three)
    call fit%run(outcome)
    call expect(outcome == GLMAMP_CANCELLED, 'cancelled')
    call expect(nint(fit%number('iterations')) == 3, 'the iterations')
    call expect_lasso(fit, 'carrying on')
    call fit%set_progress()
    call fit%unset('solver')
    call fit%unset('damping')
    call fit%set('l1', 2)
    call fit%set_loss_callbacks(square_value, square_prox, c_loc(weight))
    call expect_lasso(fit, 'a callback loss')
  end subroutine

  subroutine test_a_path_and_its_inference()
    type(glmamp_fit) :: fit
    type(glmamp_design) :: design
    real(c_double) :: slopes(2, 2), predictions(4, 2)
    integer :: stat
    call prepare(fit)
    call fit%set('path_l1', [1d0, 0d0])
    call fit%set('validation', 'none')
    call fit%run_path()
    call expect_near(fit%vector('standard_errors'), [0.25d0, 0.25d0, 0.25d0], 1d-5, 'standard errors')
    call fit%select(0)
    call expect_near(fit%vector('coefficients'), [1.75d0, 0.25d0], 1d-5, 'a point of a path')
    slopes = reshape(fit%vector('path_coefficients'), shape(slopes))
    call design%set_dense(x)
    call design%predict_many('square', fit%vector('path_intercept'), slopes, y, GLMAMP_LINK, predictions)
    call expect_near(predictions(:, 1) - y, [5d0, 4.5d0, 1.5d0, 1d0], 1d-5, 'predictions at the first point')
    call expect_near(predictions(:, 2) - y, [5.5d0, 4.5d0, 1.5d0, 0.5d0], 1d-5, 'predictions at the second')
    call design%predict_many('square', [0d0, 0d0], slopes, y, GLMAMP_LINK, predictions(:, :1), stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'too few columns of predictions')
  end subroutine

  subroutine test_a_stored_model()
    type(glmamp_design) :: design
    real(c_double) :: intercept, coefficients(2), predictions(4)
    integer :: unit
    open (newunit=unit, status='scratch', form='unformatted')
    block
      type(glmamp_fit) :: fit
      call prepare(fit)
      call fit%run()
      write (unit) fit%number('intercept'), fit%vector('coefficients')
    end block
    rewind (unit)
    read (unit) intercept, coefficients
    close (unit)
    call design%set_dense(x)
    call design%set_threads(1)
    call design%predict('square', intercept, coefficients, scale=GLMAMP_RESPONSE, predictions=predictions)
    call expect_near(predictions, [5.5d0, 4.5d0, 1.5d0, 0.5d0], 1d-5, 'a stored model')
  end subroutine

  subroutine test_only_an_intercept()
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    real(c_double) :: predictions(4)
    call design%set_dense(x(:, 1:0))
    call prepare(fit, design)
    call fit%run()
    call expect(size(fit%vector('coefficients')) == 0, 'no coefficients')
    call design%predict('square', fit%number('intercept'), fit%vector('coefficients'), scale=GLMAMP_LINK, &
                        predictions=predictions)
    call expect_near(predictions, [3d0, 3d0, 3d0, 3d0], 1d-12, 'the mean')
  end subroutine

  subroutine test_successes_and_failures()
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    call design%set_dense(x(:, :1))
    call prepare(fit, design)
    call fit%set_response([0d0, 2d0, 3d0, 6d0])
    call fit%set('failures', [4d0, 6d0, 1d0, 2d0])
    call fit%set('loss', 'logistic')
    call fit%run()
    call expect_near(fit%vector('fitted'), [2, 2, 9, 9] / 12d0, 1d-6, 'shares of successes')
    call expect(fit%text('weight_type') == 'trials', 'the type of the weights')
  end subroutine

  ! The third column repeats the first, so the data determine only the sum of their coefficients.
  subroutine test_undetermined_predictions()
    use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    real(c_double), target :: twins(4, 3), rows(2, 3) = reshape([1d0, 1d0, 1d0, 1d0, 1d0, 0d0], [2, 3])
    real(c_double) :: predictions(2), direction(4)
    twins = x(:, [1, 2, 1])
    call design%set_dense(twins)
    call prepare(fit, design)
    call fit%run()
    call design%set_dense(rows)
    call fit%predict(design, scale=GLMAMP_LINK, predictions=predictions)
    call expect_near(predictions(:1), [5.5d0], 1d-6, 'a row like the data')
    call expect(count(ieee_is_nan(predictions)) == 1, 'a row unlike them')
    direction = fit%vector('null_direction')
    call design%predict('square', direction(1), direction(2:), scale=GLMAMP_LINK, predictions=predictions)
    call expect(all(abs(predictions) > 1 .eqv. [.false., .true.]), 'the same from a stored model')
  end subroutine

  subroutine test_the_c_layer()
    type(glmamp_fit) :: fit
    call prepare(fit)
    call expect(glmamp_fit_set_number(fit%c_handle(), 'l1' // c_null_char, 1d0) == GLMAMP_OK, 'a C call')
    call expect_lasso(fit, 'an option from a C call')
    call expect(glmamp_string(glmamp_outcome_name(GLMAMP_STALLED)) == 'stalled', 'a C string')
  end subroutine

  subroutine test_a_copy_leaves_its_handle_alone()
    type(glmamp_fit), allocatable :: fit, copy, moved, several(:)
    allocate (fit)
    call prepare(fit)
    call fit%set('l1', 1_c_int64_t)
    allocate (copy, source=fit)
    allocate (several(2), source=fit)
    deallocate (copy, several)
    call expect_lasso(fit, 'after its copies are freed')
    allocate (copy, source=fit)
    call move_alloc(fit, moved)
    call moved%set('l1', 1_c_int32_t)
    call expect_lasso(moved, 'after a move')
    deallocate (moved, copy)
  end subroutine

  subroutine test_handles_are_freed()
    type, bind(c) :: heap_statistics
      integer(c_size_t) :: before(7), in_use, after(2)
    end type
    interface
      type(heap_statistics) function mallinfo2() bind(c)
        import
      end function
    end interface
    type(heap_statistics) :: first, last
    integer :: k
    first = mallinfo2()
    do k = 1, 1000
      call test_the_c_layer()
    end do
    last = mallinfo2()
    call expect(last%in_use - first%in_use < 100000, 'no leak: one handle takes over 1000 bytes')
  end subroutine
end program
