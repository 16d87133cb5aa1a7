! glmamp for Fortran 2018. Compile this file with your program, and link with -lglmamp.

! Every function, constant and callback of glmamp.h, under its own name.
module glmamp_c
  use, intrinsic :: iso_c_binding
  implicit none
  include 'glmamp_interfaces.inc'
end module

include 'glmamp_deeds.inc'

! A derived type for each handle: glmamp_fit_set_response(fit, y, n) is fit%set_response(y).
! - Strings and arrays carry their own lengths.
! - A handle is created at its first use and destroyed when it goes out of scope. Using a copy stops the program.
! - A failure stops the program with the library's message, unless the argument stat is there to take its status.
!   On spread rows, a setter's failure waits for the next call that all ranks make, and so reaches them all.
! - A run without an answer stops the program too, unless the argument outcome is there to take it.
module glmamp_handles
  use glmamp_c
  use glmamp_deeds
  implicit none
  private
  public :: glmamp_string

  character(*), parameter :: copied = 'a handle cannot be copied: pass it as an argument, or move it with move_alloc'

  type, abstract :: handle
    type(c_ptr), private :: address = c_null_ptr
    type(deed), pointer, private :: title => null()
    character(:), allocatable, private :: complaint  ! about a call that never reached the library
    logical, private :: spread = .false.
  contains
    procedure(creator), deferred, private, nopass :: c_create
    procedure(messenger), deferred, private :: c_message
    procedure :: c_handle, message, check_ranks
    procedure, private :: release, check, check_setter, check_offset, check_models, complain, refuse_copy
    generic :: assignment(=) => refuse_copy
  end type

  ! The library keeps the address of a design's arrays, so they are pointer arguments: the compiler then demands the
  ! attribute target, and never passes a temporary copy.
  type, abstract, extends(handle) :: matrix_handle
  contains
    procedure, private :: set_doubles, set_floats, set_empty, set_sparse_int32, set_sparse_int64
    procedure, private :: check_columns, check_sparse
    generic :: set_dense => set_doubles, set_floats
    generic :: set_sparse => set_sparse_int32, set_sparse_int64
  end type

  type, public, abstract, extends(handle) :: glmamp_named_handle
  contains
    procedure(number_setter), deferred :: set_number
    procedure(text_setter), deferred :: set_text
    procedure(vector_setter), deferred :: set_vector
    procedure(number_getter), deferred :: get_number
    procedure(text_getter), deferred, private :: c_get_text
    procedure(length_getter), deferred :: get_length
    procedure(vector_getter), deferred :: get_vector
    procedure(outcome_getter), deferred :: outcome
    procedure, private :: set_int32, set_int64, set_logical, check_outcome
    generic :: set => set_number, set_int32, set_int64, set_logical, set_text, set_vector
    procedure :: number => number_result, text => text_result, vector => vector_result
  end type

  abstract interface
    type(c_ptr) function creator()
      import
    end function
    type(c_ptr) function messenger(self)
      import
      class(handle), intent(inout) :: self
    end function
    subroutine number_setter(self, name, value, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      real(c_double), intent(in) :: value
      integer, intent(out), optional :: stat
    end subroutine
    subroutine text_setter(self, name, text, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      character(*), intent(in) :: text
      integer, intent(out), optional :: stat
    end subroutine
    subroutine vector_setter(self, name, values, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      real(c_double), intent(in) :: values(:)
      integer, intent(out), optional :: stat
    end subroutine
    subroutine number_getter(self, name, number, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      real(c_double), intent(out) :: number
      integer, intent(out), optional :: stat
    end subroutine
    type(c_ptr) function text_getter(self, name)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
    end function
    subroutine length_getter(self, name, length, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      integer(c_int64_t), intent(out) :: length
      integer, intent(out), optional :: stat
    end subroutine
    subroutine vector_getter(self, name, buffer, stat)
      import
      class(glmamp_named_handle), intent(inout) :: self
      character(*), intent(in) :: name
      real(c_double), intent(out) :: buffer(:)
      integer, intent(out), optional :: stat
    end subroutine
    integer(c_int) function outcome_getter(self)
      import
      class(glmamp_named_handle), intent(inout) :: self
    end function
  end interface

  include 'glmamp_types.inc'

contains

  include 'glmamp_procedures.inc'

  ! A copy of a string from the library, such as glmamp_version(); empty for a null pointer.
  function glmamp_string(address) result(string)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: string
    character(kind=c_char), pointer :: characters(:)
    interface
      integer(c_size_t) function strlen(text) bind(c)
        import
        type(c_ptr), value :: text
      end function
    end interface
    string = ''
    if (.not. c_associated(address)) return
    call c_f_pointer(address, characters, [strlen(address)])
    string = transfer(characters, repeat(' ', size(characters)))
  end function

  pure function c_string(string)
    character(*), intent(in) :: string
    character(len_trim(string) + 1, c_char) :: c_string
    c_string = trim(string) // c_null_char
  end function

  type(c_ptr) function or_null(context)
    type(c_ptr), intent(in), optional :: context
    or_null = c_null_ptr
    if (present(context)) or_null = context
  end function

  ! The pointer for the functions of glmamp_c.
  type(c_ptr) function c_handle(self)
    class(handle), intent(inout), target :: self
    if (.not. associated(self%title)) call issue(self%title, c_loc(self%address))
    if (.not. is_held_by(self%title, c_loc(self%address))) call halt(copied)
    if (.not. c_associated(self%address)) self%address = self%c_create()
    c_handle = self%address
  end function

  ! Gives up the pointer that a finalizer must destroy, which is null for a copy.
  type(c_ptr) function release(self)
    class(handle), intent(inout), target :: self
    release = c_null_ptr
    if (is_held_by(self%title, c_loc(self%address))) then
      release = self%address
      call revoke(self%title)
    end if
    nullify (self%title)
    self%address = c_null_ptr
  end function

  ! The cause of the last call's failure.
  function message(self)
    class(handle), intent(inout) :: self
    character(:), allocatable :: message
    message = glmamp_string(self%c_message())
    if (allocated(self%complaint)) message = self%complaint
  end function

  subroutine check(self, status, stat)
    class(handle), intent(inout) :: self
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    if (allocated(self%complaint)) deallocate (self%complaint)
    if (present(stat)) stat = status
    if (status /= GLMAMP_OK .and. .not. present(stat)) call halt(self%message())
  end subroutine

  subroutine check_setter(self, status, stat)
    class(handle), intent(inout) :: self
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    integer :: deferred
    if (self%spread .and. .not. present(stat)) then
      call self%check(status, deferred)
    else
      call self%check(status, stat)
    end if
  end subroutine

  ! Takes the status of a C call that spreads the rows, such as that of the module glmamp_mpi.
  subroutine check_ranks(self, status, stat)
    class(handle), intent(inout) :: self
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    if (status == GLMAMP_OK) self%spread = .true.
    call self%check(status, stat)
  end subroutine

  subroutine complain(self, complaint, stat)
    class(handle), intent(inout) :: self
    character(*), intent(in) :: complaint
    integer, intent(out), optional :: stat
    if (.not. present(stat)) call halt(complaint)
    self%complaint = complaint
    stat = GLMAMP_INVALID_ARGUMENT
  end subroutine

  subroutine halt(cause)
    character(*), intent(in) :: cause
    error stop 'glmamp: ' // cause
  end subroutine

  impure elemental subroutine refuse_copy(self, other)
    class(handle), intent(inout) :: self
    class(handle), intent(in) :: other
    if (c_associated(self%address) .or. c_associated(other%address)) call halt(copied)
  end subroutine

  logical function check_offset(self, offset, rows, stat) result(valid)
    class(handle), intent(inout) :: self
    real(c_double), intent(in), optional :: offset(:)
    integer, intent(in) :: rows
    integer, intent(out), optional :: stat
    valid = .true.
    if (present(offset)) valid = size(offset) == rows
    if (.not. valid) call self%complain('offset must have the size of predictions', stat)
  end function

  logical function check_models(self, intercepts, coefficients, predictions, stat) result(valid)
    class(handle), intent(inout) :: self
    real(c_double), intent(in) :: intercepts(:), coefficients(:, :), predictions(:, :)
    integer, intent(out), optional :: stat
    valid = all([size(coefficients, 2), size(predictions, 2)] == size(intercepts))
    if (.not. valid) call self%complain('coefficients and predictions must have a column for each intercept', stat)
  end function

  subroutine check_outcome(self, outcome, stat)
    class(glmamp_named_handle), intent(inout) :: self
    integer, intent(out), optional :: outcome
    integer, intent(in), optional :: stat
    integer(c_int) :: ending
    ending = self%outcome()
    if (present(outcome)) outcome = ending
    if (present(outcome) .or. ending == GLMAMP_CONVERGED .or. ending == GLMAMP_RUNNING) return
    if (present(stat)) then
      if (stat /= GLMAMP_OK) return
    end if
    call halt('did not converge: ' // glmamp_string(glmamp_outcome_name(ending)))
  end subroutine

  ! Either kind may be the default integer.
  subroutine set_int32(self, name, value, stat)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    integer(c_int32_t), intent(in) :: value
    integer, intent(out), optional :: stat
    call self%set_number(name, real(value, c_double), stat)
  end subroutine

  subroutine set_int64(self, name, value, stat)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    integer(c_int64_t), intent(in) :: value
    integer, intent(out), optional :: stat
    call self%set_number(name, real(value, c_double), stat)
  end subroutine

  subroutine set_logical(self, name, value, stat)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    logical, intent(in) :: value
    integer, intent(out), optional :: stat
    call self%set(name, merge(1, 0, value), stat)
  end subroutine

  real(c_double) function number_result(self, name) result(number)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    call self%get_number(name, number)
  end function

  function text_result(self, name, stat) result(text)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(:), allocatable :: text
    type(c_ptr) :: address
    address = self%c_get_text(name)
    text = glmamp_string(address)
    call self%check(merge(GLMAMP_OK, GLMAMP_INVALID_ARGUMENT, c_associated(address)), stat)
  end function

  function vector_result(self, name) result(vector)
    class(glmamp_named_handle), intent(inout) :: self
    character(*), intent(in) :: name
    real(c_double), allocatable :: vector(:)
    integer(c_int64_t) :: length
    call self%get_length(name, length)
    allocate (vector(length))
    call self%get_vector(name, vector)
  end function

  include 'glmamp_matrices.inc'
end module

! Both of them, and iso_c_binding.
module glmamp
  use glmamp_c
  use glmamp_handles
  implicit none
end module
