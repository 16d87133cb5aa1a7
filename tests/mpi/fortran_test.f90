! The lasso of the module checks with its four rows spread over the ranks. An argument provokes a stop on all of them.
program fortran_test
  use checks
  use glmamp_mpi
  implicit none
  integer :: rank, ranks, first, last

  call start()
  first = 4 * rank / ranks + 1
  last = 4 * (rank + 1) / ranks
  if (command_argument_count() > 0) call stop_together()
  call test_failed_setter()
  call test_blocks()
  ! Now the last rank holds all.
  first = 1
  last = merge(4, 0, rank == ranks - 1)
  call test_blocks()
  call test_sparse_blocks()
  call finish()

contains

  subroutine start()
    use mpi_f08
    type(glmamp_fit) :: fit
    integer :: stat
    call glmamp_fit_set_communicator(fit, MPI_COMM_WORLD, stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'before MPI_Init')
    call expect(index(fit%message(), 'MPI is not running') == 1, 'its message')
    call MPI_Init()
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    call glmamp_fit_set_communicator(fit, MPI_COMM_NULL, stat)
    call expect(index(fit%message(), 'MPI_COMM_NULL') > 0, 'the null communicator')
  end subroutine

  subroutine finish()
    use mpi_f08
    call MPI_Finalize()
  end subroutine

  subroutine spread_over_world(fit, design)
    use mpi
    type(glmamp_fit), intent(inout) :: fit
    type(glmamp_design), intent(inout) :: design
    call glmamp_fit_set_communicator(fit, MPI_COMM_WORLD)
    call fit%set_design(design)
    call fit%set_response(y(first:last))
    call fit%set('weights', spread(1d0, 1, last - first + 1))
    call fit%set('l1', 1)
    call fit%set('tol', 1d-12)
  end subroutine

  subroutine test_blocks()
    use mpi_f08
    real(c_double), parameter :: fitted(4) = [5d0, 4.5d0, 1.5d0, 1d0]
    real(c_double) :: predictions(first:last)
    real(c_float), allocatable, target :: floats(:, :)
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    call design%set_dense(x(first:last, :))
    call spread_over_world(fit, design)
    call expect_lasso(fit, 'a communicator from the module mpi')
    call expect_near(fit%vector('fitted'), fitted(first:last), 1d-5, 'fitted')
    call fit%predict(design, 0 * y(first:last), GLMAMP_LINK, predictions)
    call expect_near(predictions, fitted(first:last), 1d-5, 'predictions')

    allocate (floats, source=real(x(first:last, :), c_float))
    call design%set_dense(floats)
    call glmamp_fit_set_communicator(fit, MPI_COMM_WORLD)
    call fit%set_design(design)
    call expect_lasso(fit, 'a communicator from the module mpi_f08')
  end subroutine

  subroutine test_sparse_blocks()
    integer(c_int32_t), allocatable, target :: starts(:), indices(:)
    real(c_double), allocatable, target :: entries(:)
    type(glmamp_design) :: design
    type(glmamp_fit) :: fit
    integer :: i
    allocate (starts, source=[(2 * i + 1, i = 0, last)])
    allocate (indices, source=[(1, 2, i = 1, last)])
    allocate (entries, source=[(x(i, :), i = 1, last)])
    call design%set_sparse(last, 2, GLMAMP_ROW_MAJOR, starts, indices, entries)
    call spread_over_world(fit, design)
    call expect_lasso(fit, 'sparse')
  end subroutine

  subroutine spoil(fit)
    type(glmamp_fit), intent(inout) :: fit
    type(glmamp_design) :: design
    call design%set_dense(x(first:last, :))
    call spread_over_world(fit, design)
    if (rank == ranks - 1) call fit%set('l1', -1)
  end subroutine

  subroutine test_failed_setter()
    type(glmamp_fit) :: fit
    integer :: stat
    call spoil(fit)
    call fit%run(stat=stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'the status of a failed setter')
    call expect(index(fit%message(), 'l1 is -1') > 0, 'its message')
    if (rank == 0) call fit%refuse('no such file')
    call fit%run(stat=stat)
    call expect(stat == GLMAMP_INVALID_ARGUMENT, 'the status of a refusal')
    call expect(index(fit%message(), 'no such file') > 0, 'its message')
    call expect_lasso(fit, 'after a failed setter')
  end subroutine

  subroutine stop_together()
    type(glmamp_fit) :: fit
    call spoil(fit)
    call fit%run()
  end subroutine
end program
