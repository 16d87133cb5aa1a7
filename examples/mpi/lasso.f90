! Recovers three of 200 coefficients from noisy rows, of which each rank makes and holds 100.
!     mpifort glmamp/include/glmamp.f90 glmamp/include/glmamp_mpi.f90 lasso.f90 -Lglmamp/lib -lglmamp_mpi -lglmamp
program lasso
  use mpi_f08
  use glmamp_mpi
  implicit none
  integer, parameter :: n = 100, p = 200
  real(c_double), allocatable, target :: x(:, :)
  real(c_double) :: noise(n), b(p)
  type(glmamp_design) :: design
  type(glmamp_fit) :: fit
  integer :: thread_level, rank, ranks, seeds, j

  call MPI_Init_thread(MPI_THREAD_FUNNELED, thread_level)  ! so that a fit may use threads
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)

  call random_seed(size=seeds)
  call random_seed(put=[(104729 * (j + seeds * rank), j = 1, seeds)])
  allocate (x(n, p))
  call random_number(x)
  call random_number(noise)

  call glmamp_fit_set_communicator(fit, MPI_COMM_WORLD)
  call design%set_dense(x)
  call fit%set_design(design)
  call fit%set_response(3 * x(:, 1) - 2 * x(:, 2) + x(:, 3) + 0.1 * noise)
  call fit%set('lambda', 0.02d0)
  call fit%run()

  b = fit%vector('coefficients')
  if (rank == 0) then
    print '(2a, i0, a)', fit%text('outcome'), ' on ', ranks, ' ranks'
    do j = 1, p
      if (abs(b(j)) > 0) print '(a, i0, a, f5.2)', 'b(', j, ') = ', b(j)
    end do
  end if
  call MPI_Finalize()
end program
