! Generated from glmamp.h by generate.py, and included by glmamp.f90.
function design_create() result(answer)
  type(c_ptr) :: answer
  answer = glmamp_design_create()
end function

function design_message(self) result(answer)
  class(glmamp_design), intent(inout) :: self
  type(c_ptr) :: answer
  answer = glmamp_design_message(self%c_handle())
end function

subroutine design_set_operator(self, rows, columns, multiply, multiply_transposed, context, stat)
  class(glmamp_design), intent(inout) :: self
  integer, intent(in) :: rows
  integer, intent(in) :: columns
  procedure(glmamp_product_callback), optional :: multiply
  type(c_funptr) :: c_multiply
  procedure(glmamp_product_callback), optional :: multiply_transposed
  type(c_funptr) :: c_multiply_transposed
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_multiply = c_null_funptr
  if (present(multiply)) c_multiply = c_funloc(multiply)
  c_multiply_transposed = c_null_funptr
  if (present(multiply_transposed)) c_multiply_transposed = c_funloc(multiply_transposed)
  call self%check_setter(glmamp_design_set_operator(self%c_handle(), int(rows, c_int64_t), int(columns, c_int64_t), &
        c_multiply, c_multiply_transposed, or_null(context)), stat)
end subroutine

subroutine design_set_spectrum(self, values, stat)
  class(glmamp_design), intent(inout) :: self
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_design_set_spectrum(self%c_handle(), values, size(values, kind=c_int64_t)), stat)
end subroutine

subroutine design_set_threads(self, threads, stat)
  class(glmamp_design), intent(inout) :: self
  integer, intent(in) :: threads
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_design_set_threads(self%c_handle(), int(threads, c_int64_t)), stat)
end subroutine

subroutine design_predict(self, loss, intercept, coefficients, offset, scale, predictions, stat)
  class(glmamp_design), intent(inout) :: self
  character(*), intent(in) :: loss
  real(c_double), intent(in) :: intercept
  real(c_double), intent(in) :: coefficients(:)
  real(c_double), intent(in), optional :: offset(:)
  integer(c_int), intent(in) :: scale
  real(c_double), intent(out) :: predictions(:)
  integer, intent(out), optional :: stat
  if (.not. self%check_offset(offset, size(predictions, 1), stat)) return
  call self%check(glmamp_design_predict(self%c_handle(), c_string(loss), intercept, coefficients, size(coefficients, &
        kind=c_int64_t), offset, scale, predictions, size(predictions, kind=c_int64_t)), stat)
end subroutine

subroutine design_predict_many(self, loss, intercepts, coefficients, offset, scale, predictions, stat)
  class(glmamp_design), intent(inout) :: self
  character(*), intent(in) :: loss
  real(c_double), intent(in) :: intercepts(:)
  real(c_double), intent(in) :: coefficients(:, :)
  real(c_double), intent(in), optional :: offset(:)
  integer(c_int), intent(in) :: scale
  real(c_double), intent(out) :: predictions(:, :)
  integer, intent(out), optional :: stat
  if (.not. self%check_models(intercepts, coefficients, predictions, stat)) return
  if (.not. self%check_offset(offset, size(predictions, 1), stat)) return
  call self%check(glmamp_design_predict_many(self%c_handle(), c_string(loss), intercepts, size(intercepts, &
        kind=c_int64_t), coefficients, size(coefficients, 1, kind=c_int64_t), offset, scale, predictions, &
        size(predictions, 1, kind=c_int64_t)), stat)
end subroutine

impure elemental subroutine design_destroy(self)
  type(glmamp_design), intent(inout) :: self
  call glmamp_design_destroy(self%release())
end subroutine

function fit_create() result(answer)
  type(c_ptr) :: answer
  answer = glmamp_fit_create()
end function

function fit_message(self) result(answer)
  class(glmamp_fit), intent(inout) :: self
  type(c_ptr) :: answer
  answer = glmamp_fit_message(self%c_handle())
end function

subroutine fit_set_design(self, design, stat)
  class(glmamp_fit), intent(inout) :: self
  class(glmamp_design), intent(inout) :: design
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_set_design(self%c_handle(), design%c_handle()), stat)
end subroutine

subroutine fit_set_response(self, values, stat)
  class(glmamp_fit), intent(inout) :: self
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_set_response(self%c_handle(), values, size(values, kind=c_int64_t)), stat)
end subroutine

subroutine fit_set_number(self, name, value, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: value
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_set_number(self%c_handle(), c_string(name), value), stat)
end subroutine

subroutine fit_set_text(self, name, text, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  character(*), intent(in) :: text
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_set_text(self%c_handle(), c_string(name), c_string(text)), stat)
end subroutine

subroutine fit_set_vector(self, name, values, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_set_vector(self%c_handle(), c_string(name), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine fit_unset(self, name, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_unset(self%c_handle(), c_string(name)), stat)
end subroutine

subroutine fit_set_loss_callbacks(self, value, prox, context, stat)
  class(glmamp_fit), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_fit_set_loss_callbacks(self%c_handle(), c_value, c_prox, or_null(context)), stat)
end subroutine

subroutine fit_set_penalty_callbacks(self, value, prox, context, stat)
  class(glmamp_fit), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_fit_set_penalty_callbacks(self%c_handle(), c_value, c_prox, or_null(context)), stat)
end subroutine

subroutine fit_set_progress(self, progress, context, stat)
  class(glmamp_fit), intent(inout) :: self
  procedure(glmamp_progress_callback), optional :: progress
  type(c_funptr) :: c_progress
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_progress = c_null_funptr
  if (present(progress)) c_progress = c_funloc(progress)
  call self%check_setter(glmamp_fit_set_progress(self%c_handle(), c_progress, or_null(context)), stat)
end subroutine

subroutine fit_set_interrupt(self, interrupt, context, stat)
  class(glmamp_fit), intent(inout) :: self
  procedure(glmamp_interrupt_callback), optional :: interrupt
  type(c_funptr) :: c_interrupt
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_interrupt = c_null_funptr
  if (present(interrupt)) c_interrupt = c_funloc(interrupt)
  call self%check_setter(glmamp_fit_set_interrupt(self%c_handle(), c_interrupt, or_null(context)), stat)
end subroutine

subroutine fit_set_ranks(self, rank, ranks, sum, context, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(in) :: rank
  integer, intent(in) :: ranks
  procedure(glmamp_sum_callback), optional :: sum
  type(c_funptr) :: c_sum
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_sum = c_null_funptr
  if (present(sum)) c_sum = c_funloc(sum)
  call self%check_ranks(glmamp_fit_set_ranks(self%c_handle(), int(rank, c_int64_t), int(ranks, c_int64_t), c_sum, &
        or_null(context)), stat)
end subroutine

subroutine fit_refuse(self, cause, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: cause
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_fit_refuse(self%c_handle(), c_string(cause)), stat)
end subroutine

subroutine fit_run(self, outcome, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_run(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine fit_step(self, outcome, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_step(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine fit_cancel(self, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_cancel(self%c_handle()), stat)
end subroutine

function fit_outcome(self) result(answer)
  class(glmamp_fit), intent(inout) :: self
  integer(c_int) :: answer
  answer = glmamp_fit_outcome(self%c_handle())
end function

subroutine fit_run_path(self, outcome, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_run_path(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine fit_select(self, point, stat)
  class(glmamp_fit), intent(inout) :: self
  integer, intent(in) :: point
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_select(self%c_handle(), int(point, c_int64_t)), stat)
end subroutine

subroutine fit_get_number(self, name, number, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: number
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_get_number(self%c_handle(), c_string(name), number), stat)
end subroutine

function fit_get_text(self, name) result(answer)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  type(c_ptr) :: answer
  answer = glmamp_fit_get_text(self%c_handle(), c_string(name))
end function

subroutine fit_get_length(self, name, length, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  integer(c_int64_t), intent(out) :: length
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_get_length(self%c_handle(), c_string(name), length), stat)
end subroutine

subroutine fit_get_vector(self, name, buffer, stat)
  class(glmamp_fit), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_fit_get_vector(self%c_handle(), c_string(name), buffer, size(buffer, kind=c_int64_t)), stat)
end subroutine

subroutine fit_predict(self, design, offset, scale, predictions, stat)
  class(glmamp_fit), intent(inout) :: self
  class(glmamp_design), intent(inout) :: design
  real(c_double), intent(in), optional :: offset(:)
  integer(c_int), intent(in) :: scale
  real(c_double), intent(out) :: predictions(:)
  integer, intent(out), optional :: stat
  if (.not. self%check_offset(offset, size(predictions, 1), stat)) return
  call self%check(glmamp_fit_predict(self%c_handle(), design%c_handle(), offset, scale, predictions, &
        size(predictions, kind=c_int64_t)), stat)
end subroutine

impure elemental subroutine fit_destroy(self)
  type(glmamp_fit), intent(inout) :: self
  call glmamp_fit_destroy(self%release())
end subroutine

function evolution_create() result(answer)
  type(c_ptr) :: answer
  answer = glmamp_evolution_create()
end function

function evolution_message(self) result(answer)
  class(glmamp_evolution), intent(inout) :: self
  type(c_ptr) :: answer
  answer = glmamp_evolution_message(self%c_handle())
end function

subroutine evolution_set_number(self, name, value, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: value
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_evolution_set_number(self%c_handle(), c_string(name), value), stat)
end subroutine

subroutine evolution_set_text(self, name, text, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  character(*), intent(in) :: text
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_evolution_set_text(self%c_handle(), c_string(name), c_string(text)), stat)
end subroutine

subroutine evolution_set_vector(self, name, values, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_evolution_set_vector(self%c_handle(), c_string(name), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine evolution_unset(self, name, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_evolution_unset(self%c_handle(), c_string(name)), stat)
end subroutine

subroutine evolution_set_interrupt(self, interrupt, context, stat)
  class(glmamp_evolution), intent(inout) :: self
  procedure(glmamp_interrupt_callback), optional :: interrupt
  type(c_funptr) :: c_interrupt
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_interrupt = c_null_funptr
  if (present(interrupt)) c_interrupt = c_funloc(interrupt)
  call self%check_setter(glmamp_evolution_set_interrupt(self%c_handle(), c_interrupt, or_null(context)), stat)
end subroutine

subroutine evolution_set_loss_callbacks(self, value, prox, context, stat)
  class(glmamp_evolution), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_evolution_set_loss_callbacks(self%c_handle(), c_value, c_prox, or_null(context)), stat)
end subroutine

subroutine evolution_set_penalty_callbacks(self, value, prox, context, stat)
  class(glmamp_evolution), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_evolution_set_penalty_callbacks(self%c_handle(), c_value, c_prox, or_null(context)), &
        stat)
end subroutine

subroutine evolution_set_design(self, design, stat)
  class(glmamp_evolution), intent(inout) :: self
  class(glmamp_design), intent(inout) :: design
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_evolution_set_design(self%c_handle(), design%c_handle()), stat)
end subroutine

subroutine evolution_run(self, outcome, stat)
  class(glmamp_evolution), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_run(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine evolution_step(self, outcome, stat)
  class(glmamp_evolution), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_step(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

function evolution_outcome(self) result(answer)
  class(glmamp_evolution), intent(inout) :: self
  integer(c_int) :: answer
  answer = glmamp_evolution_outcome(self%c_handle())
end function

subroutine evolution_get_number(self, name, number, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: number
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_get_number(self%c_handle(), c_string(name), number), stat)
end subroutine

function evolution_get_text(self, name) result(answer)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  type(c_ptr) :: answer
  answer = glmamp_evolution_get_text(self%c_handle(), c_string(name))
end function

subroutine evolution_get_length(self, name, length, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  integer(c_int64_t), intent(out) :: length
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_get_length(self%c_handle(), c_string(name), length), stat)
end subroutine

subroutine evolution_get_vector(self, name, buffer, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_get_vector(self%c_handle(), c_string(name), buffer, size(buffer, &
        kind=c_int64_t)), stat)
end subroutine

subroutine evolution_expect(self, over, function, context, number, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: over
  procedure(glmamp_value_callback), optional :: function
  type(c_funptr) :: c_function
  type(c_ptr), intent(in), optional :: context
  real(c_double), intent(out) :: number
  integer, intent(out), optional :: stat
  c_function = c_null_funptr
  if (present(function)) c_function = c_funloc(function)
  call self%check(glmamp_evolution_expect(self%c_handle(), c_string(over), c_function, or_null(context), number), stat)
end subroutine

subroutine evolution_run_curve(self, option, values, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: option
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_run_curve(self%c_handle(), c_string(option), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine evolution_get_curve(self, name, buffer, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_get_curve(self%c_handle(), c_string(name), buffer, size(buffer, kind=c_int64_t)), &
        stat)
end subroutine

subroutine evolution_minimize(self, option, result, outcome, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: option
  character(*), intent(in) :: result
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_minimize(self%c_handle(), c_string(option), c_string(result)), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine evolution_reach(self, result, target, outcome, stat)
  class(glmamp_evolution), intent(inout) :: self
  character(*), intent(in) :: result
  real(c_double), intent(in) :: target
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_reach(self%c_handle(), c_string(result), target), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine evolution_separation_ratio(self, signal_variance, ratio, stat)
  class(glmamp_evolution), intent(inout) :: self
  real(c_double), intent(in) :: signal_variance
  real(c_double), intent(out) :: ratio
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_separation_ratio(self%c_handle(), signal_variance, ratio), stat)
end subroutine

subroutine evolution_recovery_ratio(self, density, ratio, stat)
  class(glmamp_evolution), intent(inout) :: self
  real(c_double), intent(in) :: density
  real(c_double), intent(out) :: ratio
  integer, intent(out), optional :: stat
  call self%check(glmamp_evolution_recovery_ratio(self%c_handle(), density, ratio), stat)
end subroutine

impure elemental subroutine evolution_destroy(self)
  type(glmamp_evolution), intent(inout) :: self
  call glmamp_evolution_destroy(self%release())
end subroutine

function robust_evolution_create() result(answer)
  type(c_ptr) :: answer
  answer = glmamp_robust_evolution_create()
end function

function robust_evolution_message(self) result(answer)
  class(glmamp_robust_evolution), intent(inout) :: self
  type(c_ptr) :: answer
  answer = glmamp_robust_evolution_message(self%c_handle())
end function

subroutine robust_evolution_set_number(self, name, value, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: value
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_robust_evolution_set_number(self%c_handle(), c_string(name), value), stat)
end subroutine

subroutine robust_evolution_set_text(self, name, text, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  character(*), intent(in) :: text
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_robust_evolution_set_text(self%c_handle(), c_string(name), c_string(text)), stat)
end subroutine

subroutine robust_evolution_set_vector(self, name, values, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_robust_evolution_set_vector(self%c_handle(), c_string(name), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine robust_evolution_unset(self, name, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_robust_evolution_unset(self%c_handle(), c_string(name)), stat)
end subroutine

subroutine robust_evolution_set_interrupt(self, interrupt, context, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  procedure(glmamp_interrupt_callback), optional :: interrupt
  type(c_funptr) :: c_interrupt
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_interrupt = c_null_funptr
  if (present(interrupt)) c_interrupt = c_funloc(interrupt)
  call self%check_setter(glmamp_robust_evolution_set_interrupt(self%c_handle(), c_interrupt, or_null(context)), stat)
end subroutine

subroutine robust_evolution_set_loss_callbacks(self, value, prox, context, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_robust_evolution_set_loss_callbacks(self%c_handle(), c_value, c_prox, &
        or_null(context)), stat)
end subroutine

subroutine robust_evolution_run(self, outcome, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_run(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine robust_evolution_step(self, outcome, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_step(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

function robust_evolution_outcome(self) result(answer)
  class(glmamp_robust_evolution), intent(inout) :: self
  integer(c_int) :: answer
  answer = glmamp_robust_evolution_outcome(self%c_handle())
end function

subroutine robust_evolution_get_number(self, name, number, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: number
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_get_number(self%c_handle(), c_string(name), number), stat)
end subroutine

function robust_evolution_get_text(self, name) result(answer)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  type(c_ptr) :: answer
  answer = glmamp_robust_evolution_get_text(self%c_handle(), c_string(name))
end function

subroutine robust_evolution_get_length(self, name, length, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  integer(c_int64_t), intent(out) :: length
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_get_length(self%c_handle(), c_string(name), length), stat)
end subroutine

subroutine robust_evolution_get_vector(self, name, buffer, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_get_vector(self%c_handle(), c_string(name), buffer, size(buffer, &
        kind=c_int64_t)), stat)
end subroutine

subroutine robust_evolution_evaluate(self, function, points, buffer, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: function
  real(c_double), intent(in) :: points(:)
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_evaluate(self%c_handle(), c_string(function), points, size(points, &
        kind=c_int64_t), buffer, size(buffer, kind=c_int64_t)), stat)
end subroutine

subroutine robust_evolution_run_curve(self, option, values, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: option
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_run_curve(self%c_handle(), c_string(option), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine robust_evolution_get_curve(self, name, buffer, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_get_curve(self%c_handle(), c_string(name), buffer, size(buffer, &
        kind=c_int64_t)), stat)
end subroutine

subroutine robust_evolution_minimize(self, option, result, outcome, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: option
  character(*), intent(in) :: result
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_minimize(self%c_handle(), c_string(option), c_string(result)), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine robust_evolution_reach(self, result, target, outcome, stat)
  class(glmamp_robust_evolution), intent(inout) :: self
  character(*), intent(in) :: result
  real(c_double), intent(in) :: target
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_robust_evolution_reach(self%c_handle(), c_string(result), target), stat)
  call self%check_outcome(outcome, stat)
end subroutine

impure elemental subroutine robust_evolution_destroy(self)
  type(glmamp_robust_evolution), intent(inout) :: self
  call glmamp_robust_evolution_destroy(self%release())
end subroutine

function simulation_create() result(answer)
  type(c_ptr) :: answer
  answer = glmamp_simulation_create()
end function

function simulation_message(self) result(answer)
  class(glmamp_simulation), intent(inout) :: self
  type(c_ptr) :: answer
  answer = glmamp_simulation_message(self%c_handle())
end function

subroutine simulation_set_number(self, name, value, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: value
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_simulation_set_number(self%c_handle(), c_string(name), value), stat)
end subroutine

subroutine simulation_set_text(self, name, text, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  character(*), intent(in) :: text
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_simulation_set_text(self%c_handle(), c_string(name), c_string(text)), stat)
end subroutine

subroutine simulation_set_vector(self, name, values, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(in) :: values(:)
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_simulation_set_vector(self%c_handle(), c_string(name), values, size(values, &
        kind=c_int64_t)), stat)
end subroutine

subroutine simulation_unset(self, name, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  integer, intent(out), optional :: stat
  call self%check_setter(glmamp_simulation_unset(self%c_handle(), c_string(name)), stat)
end subroutine

subroutine simulation_set_interrupt(self, interrupt, context, stat)
  class(glmamp_simulation), intent(inout) :: self
  procedure(glmamp_interrupt_callback), optional :: interrupt
  type(c_funptr) :: c_interrupt
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_interrupt = c_null_funptr
  if (present(interrupt)) c_interrupt = c_funloc(interrupt)
  call self%check_setter(glmamp_simulation_set_interrupt(self%c_handle(), c_interrupt, or_null(context)), stat)
end subroutine

subroutine simulation_set_loss_callbacks(self, value, prox, context, stat)
  class(glmamp_simulation), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_simulation_set_loss_callbacks(self%c_handle(), c_value, c_prox, or_null(context)), stat)
end subroutine

subroutine simulation_set_penalty_callbacks(self, value, prox, context, stat)
  class(glmamp_simulation), intent(inout) :: self
  procedure(glmamp_value_callback), optional :: value
  type(c_funptr) :: c_value
  procedure(glmamp_prox_callback), optional :: prox
  type(c_funptr) :: c_prox
  type(c_ptr), intent(in), optional :: context
  integer, intent(out), optional :: stat
  c_value = c_null_funptr
  if (present(value)) c_value = c_funloc(value)
  c_prox = c_null_funptr
  if (present(prox)) c_prox = c_funloc(prox)
  call self%check_setter(glmamp_simulation_set_penalty_callbacks(self%c_handle(), c_value, c_prox, &
        or_null(context)), stat)
end subroutine

subroutine simulation_match(self, evolution, stat)
  class(glmamp_simulation), intent(inout) :: self
  class(glmamp_evolution), intent(inout) :: evolution
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_match(self%c_handle(), evolution%c_handle()), stat)
end subroutine

subroutine simulation_match_robust(self, evolution, stat)
  class(glmamp_simulation), intent(inout) :: self
  class(glmamp_robust_evolution), intent(inout) :: evolution
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_match_robust(self%c_handle(), evolution%c_handle()), stat)
end subroutine

subroutine simulation_run(self, outcome, stat)
  class(glmamp_simulation), intent(inout) :: self
  integer, intent(out), optional :: outcome
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_run(self%c_handle()), stat)
  call self%check_outcome(outcome, stat)
end subroutine

subroutine simulation_draw(self, stat)
  class(glmamp_simulation), intent(inout) :: self
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_draw(self%c_handle()), stat)
end subroutine

subroutine simulation_measure(self, coefficients, stat)
  class(glmamp_simulation), intent(inout) :: self
  real(c_double), intent(in) :: coefficients(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_measure(self%c_handle(), coefficients, size(coefficients, kind=c_int64_t)), stat)
end subroutine

function simulation_outcome(self) result(answer)
  class(glmamp_simulation), intent(inout) :: self
  integer(c_int) :: answer
  answer = glmamp_simulation_outcome(self%c_handle())
end function

subroutine simulation_get_number(self, name, number, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: number
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_get_number(self%c_handle(), c_string(name), number), stat)
end subroutine

function simulation_get_text(self, name) result(answer)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  type(c_ptr) :: answer
  answer = glmamp_simulation_get_text(self%c_handle(), c_string(name))
end function

subroutine simulation_get_length(self, name, length, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  integer(c_int64_t), intent(out) :: length
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_get_length(self%c_handle(), c_string(name), length), stat)
end subroutine

subroutine simulation_get_vector(self, name, buffer, stat)
  class(glmamp_simulation), intent(inout) :: self
  character(*), intent(in) :: name
  real(c_double), intent(out) :: buffer(:)
  integer, intent(out), optional :: stat
  call self%check(glmamp_simulation_get_vector(self%c_handle(), c_string(name), buffer, size(buffer, &
        kind=c_int64_t)), stat)
end subroutine

impure elemental subroutine simulation_destroy(self)
  type(glmamp_simulation), intent(inout) :: self
  call glmamp_simulation_destroy(self%release())
end subroutine
