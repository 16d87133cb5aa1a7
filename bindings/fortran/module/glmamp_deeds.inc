! Tells a handle from its copies. Included by glmamp.f90.
!
! allocate (source=), array constructors and function results copy a variable without calling any of its procedures.
! So a handle points to a deed, which holds the address of the one variable that owns it. A copy may outlive that
! variable and even take its address, so deeds are recycled and never freed.
module glmamp_deeds
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: deed, issue, revoke, is_held_by

  type :: deed
    type(c_ptr), private :: owner = c_null_ptr
    type(deed), pointer, private :: next => null()
  end type

  type(deed), pointer :: spare => null()
  integer(c_int64_t) :: mutex(8) = 0  ! PTHREAD_MUTEX_INITIALIZER

  interface
    integer(c_int) function pthread_mutex_lock(mutex) bind(c)
      import
      integer(c_int64_t), intent(inout) :: mutex(*)
    end function
    integer(c_int) function pthread_mutex_unlock(mutex) bind(c)
      import
      integer(c_int64_t), intent(inout) :: mutex(*)
    end function
  end interface

contains

  subroutine issue(title, owner)
    type(deed), pointer, intent(out) :: title
    type(c_ptr), intent(in) :: owner
    call require(pthread_mutex_lock(mutex))
    if (.not. associated(spare)) allocate (spare)
    title => spare
    spare => title%next
    call require(pthread_mutex_unlock(mutex))
    title%owner = owner
  end subroutine

  subroutine revoke(title)
    type(deed), pointer, intent(inout) :: title
    title%owner = c_null_ptr
    call require(pthread_mutex_lock(mutex))
    title%next => spare
    spare => title
    call require(pthread_mutex_unlock(mutex))
    nullify (title)
  end subroutine

  logical function is_held_by(title, owner)
    type(deed), pointer, intent(in) :: title
    type(c_ptr), intent(in) :: owner
    is_held_by = associated(title)
    if (is_held_by) is_held_by = c_associated(title%owner, owner)
  end function

  subroutine require(error)
    integer(c_int), intent(in) :: error
    if (error /= 0) error stop 'glmamp: a mutex has failed'
  end subroutine
end module
