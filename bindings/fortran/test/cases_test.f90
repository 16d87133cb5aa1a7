! The cases that every binding runs. The argument is their file.
program cases_test
  use checks, only: expect, expect_near
  use glmamp
  implicit none
  character(1000) :: line, word, kind, name
  integer :: unit, status, count

  call get_command_argument(1, line)
  open (newunit=unit, file=line, status='old', action='read')
  count = 0
  do
    read (unit, *, iostat=status) word, kind, name
    if (is_iostat_end(status)) exit
    call expect(word == 'case', 'the start of a case')
    call run_case()
    count = count + 1
  end do
  call expect(count > 0, 'any case')
  print '(i0, a)', count, ' cases passed'

contains

  subroutine run_case()
    type(glmamp_fit) :: fit
    type(glmamp_evolution) :: evolution
    type(glmamp_robust_evolution) :: robust
    real(c_double), allocatable, target :: x(:, :)
    select case (kind)
    case ('evolution')
      call configure(evolution)
      call evolution%run()
      call compare(evolution)
    case ('robust_evolution')
      call configure(robust)
      call robust%run()
      call compare(robust)
    case default
      call read_data(fit, x)
      call configure(fit)
      if (kind == 'path') then
        call fit%run_path()
      else
        call fit%run()
      end if
      call compare(fit)
    end select
  end subroutine

  subroutine next_record()
    line = ''
    do while (line == '')
      read (unit, '(a)') line
    end do
    read (line, *) word
  end subroutine

  subroutine read_data(fit, x)
    type(glmamp_fit), intent(inout) :: fit
    real(c_double), allocatable, target, intent(out) :: x(:, :)
    type(glmamp_design) :: design
    real(c_double) :: values(500)
    integer :: n, p
    read (unit, *) word, n, p, values(:n * p)
    x = reshape(values, [n, p])
    call design%set_dense(x)
    call fit%set_design(design)
    read (unit, *) word, n, values(:n)
    call fit%set_response(values(:n))
  end subroutine

  subroutine configure(handle)
    class(glmamp_named_handle), intent(inout) :: handle
    character(100) :: option, text
    real(c_double) :: values(500)
    integer :: n
    do
      call next_record()
      select case (word)
      case ('text')
        read (line, *) word, option, text
        call handle%set(option, text)
      case ('number')
        read (line, *) word, option, values(1)
        call handle%set(option, values(1))
      case ('vector')
        read (line, *) word, option, n, values(:n)
        call handle%set(option, values(:n))
      case default
        return
      end select
    end do
  end subroutine

  subroutine compare(handle)
    class(glmamp_named_handle), intent(inout) :: handle
    character(100) :: key
    real(c_double) :: tolerance, values(500)
    integer :: n
    do while (word /= 'end')
      if (word == 'expect_number') then
        read (line, *) word, key, tolerance, values(1)
        call expect_near([handle%number(key)], values(:1), tolerance, trim(name) // ': ' // trim(key))
      else
        call expect(word == 'expect_vector', 'the record ' // trim(word))
        read (line, *) word, key, tolerance, n, values(:n)
        call expect_near(handle%vector(key), values(:n), tolerance, trim(name) // ': ' // trim(key))
      end if
      call next_record()
    end do
  end subroutine
end program
