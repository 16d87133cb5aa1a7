! glmamp on rows that are spread over MPI ranks. Compile it after glmamp.f90, and link with -lglmamp_mpi -lglmamp.

! All of the module glmamp, and glmamp_fit_set_communicator(fit, communicator [, stat]).
module glmamp_mpi
  use glmamp
  use mpi_f08, only: MPI_Comm
  implicit none
  private :: MPI_Comm, set_integer_communicator, set_typed_communicator

  ! For a communicator from the module mpi, or from mpi_f08.
  interface glmamp_fit_set_communicator
    module procedure set_integer_communicator, set_typed_communicator
  end interface

  interface
    integer(c_int) function glmamp_fit_set_fortran_communicator(fit, communicator) bind(c)
      import
      type(c_ptr), value :: fit
      integer(c_int), value :: communicator
    end function
  end interface

contains

  subroutine set_integer_communicator(fit, communicator, stat)
    class(glmamp_fit), intent(inout) :: fit
    integer(c_int), intent(in) :: communicator
    integer, intent(out), optional :: stat
    call fit%check_ranks(glmamp_fit_set_fortran_communicator(fit%c_handle(), communicator), stat)
  end subroutine

  subroutine set_typed_communicator(fit, communicator, stat)
    class(glmamp_fit), intent(inout) :: fit
    type(MPI_Comm), intent(in) :: communicator
    integer, intent(out), optional :: stat
    call set_integer_communicator(fit, communicator%MPI_VAL, stat)
  end subroutine
end module
