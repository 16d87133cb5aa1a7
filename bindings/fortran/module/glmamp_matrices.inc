! The arrays of a design, which the library reads in place. Included by glmamp.f90.

! Any block of a matrix will do, and so will every k-th column.
subroutine set_doubles(self, x, stat)
  class(matrix_handle), intent(inout) :: self
  real(c_double), pointer, intent(in) :: x(:, :)
  integer, intent(out), optional :: stat
  real(c_double), pointer, contiguous :: entries(:)
  integer(c_int64_t) :: n(2), low(2), next(2), stride
  n = shape(x, c_int64_t)
  if (any(n == 0)) then
    call self%set_empty(n, stat)
    return
  end if
  low = lbound(x, kind=c_int64_t)
  next = low + min(n - 1, 1_c_int64_t)
  associate (first => c_loc(x(low(1), low(2))), bytes => c_sizeof(0.0_c_double))
    if (.not. self%check_columns(distance(first, c_loc(x(next(1), low(2)))), bytes, stat)) return
    stride = distance(first, c_loc(x(low(1), next(2)))) / bytes
    call c_f_pointer(first, entries, [1])
  end associate
  call self%check(glmamp_design_set_dense(self%c_handle(), n(1), n(2), GLMAMP_COLUMN_MAJOR, entries, stride), stat)
end subroutine

subroutine set_floats(self, x, stat)
  class(matrix_handle), intent(inout) :: self
  real(c_float), pointer, intent(in) :: x(:, :)
  integer, intent(out), optional :: stat
  real(c_float), pointer, contiguous :: entries(:)
  integer(c_int64_t) :: n(2), low(2), next(2), stride
  n = shape(x, c_int64_t)
  if (any(n == 0)) then
    call self%set_empty(n, stat)
    return
  end if
  low = lbound(x, kind=c_int64_t)
  next = low + min(n - 1, 1_c_int64_t)
  associate (first => c_loc(x(low(1), low(2))), bytes => c_sizeof(0.0_c_float))
    if (.not. self%check_columns(distance(first, c_loc(x(next(1), low(2)))), bytes, stat)) return
    stride = distance(first, c_loc(x(low(1), next(2)))) / bytes
    call c_f_pointer(first, entries, [1])
  end associate
  call self%check(glmamp_design_set_dense_float(self%c_handle(), n(1), n(2), GLMAMP_COLUMN_MAJOR, entries, stride), &
                  stat)
end subroutine

! A rank may hold no rows, and a model may have no columns. Such a matrix has no address.
subroutine set_empty(self, n, stat)
  class(matrix_handle), intent(inout) :: self
  integer(c_int64_t), intent(in) :: n(2)
  integer, intent(out), optional :: stat
  real(c_double), target, save :: nothing(1)
  call self%check(glmamp_design_set_dense(self%c_handle(), n(1), n(2), GLMAMP_COLUMN_MAJOR, nothing, 0_c_int64_t), stat)
end subroutine

integer(c_intptr_t) function distance(from, to)
  type(c_ptr), intent(in) :: from, to
  distance = transfer(to, distance) - transfer(from, distance)
end function

logical function check_columns(self, row_step, entry_bytes, stat) result(valid)
  class(matrix_handle), intent(inout) :: self
  integer(c_intptr_t), intent(in) :: row_step
  integer(c_size_t), intent(in) :: entry_bytes
  integer, intent(out), optional :: stat
  valid = row_step == entry_bytes .or. row_step == 0  ! a single row
  if (.not. valid) call self%complain('each column of x must be contiguous: copy this section to an array', stat)
end function

! CSC (GLMAMP_COLUMN_MAJOR) or CSR (GLMAMP_ROW_MAJOR), with starts and indices that count from 1.
subroutine set_sparse_int32(self, rows, columns, layout, starts, indices, entries, stat)
  class(matrix_handle), intent(inout) :: self
  integer, intent(in) :: rows, columns
  integer(c_int), intent(in) :: layout
  integer(c_int32_t), pointer, contiguous, intent(in) :: starts(:), indices(:)
  real(c_double), pointer, contiguous, intent(in) :: entries(:)
  integer, intent(out), optional :: stat
  if (.not. self%check_sparse(rows, columns, layout, size(starts), size(indices) == size(entries), stat)) return
  call self%check(glmamp_design_set_sparse_int32(self%c_handle(), int(rows, c_int64_t), int(columns, c_int64_t), &
                  layout, starts, indices, entries, size(entries, kind=c_int64_t), 1_c_int64_t), stat)
end subroutine

subroutine set_sparse_int64(self, rows, columns, layout, starts, indices, entries, stat)
  class(matrix_handle), intent(inout) :: self
  integer, intent(in) :: rows, columns
  integer(c_int), intent(in) :: layout
  integer(c_int64_t), pointer, contiguous, intent(in) :: starts(:), indices(:)
  real(c_double), pointer, contiguous, intent(in) :: entries(:)
  integer, intent(out), optional :: stat
  if (.not. self%check_sparse(rows, columns, layout, size(starts), size(indices) == size(entries), stat)) return
  call self%check(glmamp_design_set_sparse(self%c_handle(), int(rows, c_int64_t), int(columns, c_int64_t), &
                  layout, starts, indices, entries, size(entries, kind=c_int64_t), 1_c_int64_t), stat)
end subroutine

logical function check_sparse(self, rows, columns, layout, starts, paired, stat) result(valid)
  class(matrix_handle), intent(inout) :: self
  integer, intent(in) :: rows, columns, starts
  integer(c_int), intent(in) :: layout
  logical, intent(in) :: paired
  integer, intent(out), optional :: stat
  valid = paired .and. starts - 1 == merge(rows, columns, layout == GLMAMP_ROW_MAJOR)
  if (.not. paired) then
    call self%complain('indices and entries must have the same size', stat)
  else if (.not. valid) then
    call self%complain('starts must have one more element than there are columns (CSC) or rows (CSR)', stat)
  end if
end function
