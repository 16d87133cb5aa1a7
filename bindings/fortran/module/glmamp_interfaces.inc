! Generated from glmamp.h by generate.py, and included by glmamp.f90.
enum, bind(c)
  enumerator :: GLMAMP_OK = 0
  enumerator :: GLMAMP_INVALID_ARGUMENT = 1
  enumerator :: GLMAMP_INVALID_STATE = 2
  enumerator :: GLMAMP_OUT_OF_MEMORY = 3
  enumerator :: GLMAMP_CALLBACK_FAILED = 4
  enumerator :: GLMAMP_INTERNAL_ERROR = 5
end enum

enum, bind(c)
  enumerator :: GLMAMP_NOT_STARTED = 0
  enumerator :: GLMAMP_RUNNING = 1
  enumerator :: GLMAMP_CONVERGED = 2
  enumerator :: GLMAMP_ITERATION_LIMIT = 3
  enumerator :: GLMAMP_STALLED = 4
  enumerator :: GLMAMP_DIVERGED = 5
  enumerator :: GLMAMP_CANCELLED = 6
  enumerator :: GLMAMP_NO_FINITE_SOLUTION = 7
end enum

enum, bind(c)
  enumerator :: GLMAMP_COLUMN_MAJOR = 0
  enumerator :: GLMAMP_ROW_MAJOR = 1
end enum

enum, bind(c)
  enumerator :: GLMAMP_LINK = 0
  enumerator :: GLMAMP_RESPONSE = 1
end enum

abstract interface
  function glmamp_value_callback(context, count, label, point, value) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int64_t), value :: count
    real(c_double), intent(in) :: label(*)
    real(c_double), intent(in) :: point(*)
    real(c_double), intent(out) :: value(*)
    integer(c_int) :: glmamp_value_callback
  end function
  function glmamp_prox_callback(context, count, label, point, step, prox, slope) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int64_t), value :: count
    real(c_double), intent(in) :: label(*)
    real(c_double), intent(in) :: point(*)
    real(c_double), intent(in) :: step(*)
    real(c_double), intent(out) :: prox(*)
    real(c_double), intent(out) :: slope(*)
    integer(c_int) :: glmamp_prox_callback
  end function
  function glmamp_progress_callback(context, iteration, objective, certificate) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int64_t), value :: iteration
    real(c_double), value :: objective
    real(c_double), value :: certificate
    integer(c_int) :: glmamp_progress_callback
  end function
  function glmamp_interrupt_callback(context) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_interrupt_callback
  end function
  function glmamp_product_callback(context, input_length, input, output_length, output) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int64_t), value :: input_length
    real(c_double), intent(in) :: input(*)
    integer(c_int64_t), value :: output_length
    real(c_double), intent(out) :: output(*)
    integer(c_int) :: glmamp_product_callback
  end function
  function glmamp_sum_callback(context, count, values) bind(c)
    import
    type(c_ptr), value :: context
    integer(c_int64_t), value :: count
    real(c_double), intent(out) :: values(*)
    integer(c_int) :: glmamp_sum_callback
  end function
end interface

interface
  function glmamp_version() bind(c)
    import
    type(c_ptr) :: glmamp_version
  end function
  function glmamp_outcome_name(outcome) bind(c)
    import
    integer(c_int), value :: outcome
    type(c_ptr) :: glmamp_outcome_name
  end function
  function glmamp_table_entry(table, row, field) bind(c)
    import
    character(kind=c_char), intent(in) :: table(*)
    integer(c_int64_t), value :: row
    character(kind=c_char), intent(in) :: field(*)
    type(c_ptr) :: glmamp_table_entry
  end function
  function glmamp_design_create() bind(c)
    import
    type(c_ptr) :: glmamp_design_create
  end function
  subroutine glmamp_design_destroy(design) bind(c)
    import
    type(c_ptr), value :: design
  end subroutine
  function glmamp_design_message(design) bind(c)
    import
    type(c_ptr), value :: design
    type(c_ptr) :: glmamp_design_message
  end function
  function glmamp_design_set_dense(design, rows, columns, layout, entries, leading_dimension) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: rows
    integer(c_int64_t), value :: columns
    integer(c_int), value :: layout
    real(c_double), intent(in), target :: entries(*)
    integer(c_int64_t), value :: leading_dimension
    integer(c_int) :: glmamp_design_set_dense
  end function
  function glmamp_design_set_dense_float(design, rows, columns, layout, entries, leading_dimension) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: rows
    integer(c_int64_t), value :: columns
    integer(c_int), value :: layout
    real(c_float), intent(in), target :: entries(*)
    integer(c_int64_t), value :: leading_dimension
    integer(c_int) :: glmamp_design_set_dense_float
  end function
  function glmamp_design_set_sparse(design, rows, columns, layout, starts, indices, entries, stored, base) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: rows
    integer(c_int64_t), value :: columns
    integer(c_int), value :: layout
    integer(c_int64_t), intent(in), target :: starts(*)
    integer(c_int64_t), intent(in), target :: indices(*)
    real(c_double), intent(in), target :: entries(*)
    integer(c_int64_t), value :: stored
    integer(c_int64_t), value :: base
    integer(c_int) :: glmamp_design_set_sparse
  end function
  function glmamp_design_set_sparse_int32(design, rows, columns, layout, starts, indices, entries, stored, base) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: rows
    integer(c_int64_t), value :: columns
    integer(c_int), value :: layout
    integer(c_int32_t), intent(in), target :: starts(*)
    integer(c_int32_t), intent(in), target :: indices(*)
    real(c_double), intent(in), target :: entries(*)
    integer(c_int64_t), value :: stored
    integer(c_int64_t), value :: base
    integer(c_int) :: glmamp_design_set_sparse_int32
  end function
  function glmamp_design_set_operator(design, rows, columns, multiply, multiply_transposed, context) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: rows
    integer(c_int64_t), value :: columns
    type(c_funptr), value :: multiply
    type(c_funptr), value :: multiply_transposed
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_design_set_operator
  end function
  function glmamp_design_set_spectrum(design, values, length) bind(c)
    import
    type(c_ptr), value :: design
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_design_set_spectrum
  end function
  function glmamp_design_set_threads(design, threads) bind(c)
    import
    type(c_ptr), value :: design
    integer(c_int64_t), value :: threads
    integer(c_int) :: glmamp_design_set_threads
  end function
  function glmamp_design_predict(design, loss, intercept, coefficients, columns, offset, scale, predictions, &
        rows) bind(c)
    import
    type(c_ptr), value :: design
    character(kind=c_char), intent(in) :: loss(*)
    real(c_double), value :: intercept
    real(c_double), intent(in) :: coefficients(*)
    integer(c_int64_t), value :: columns
    real(c_double), intent(in), optional :: offset(*)
    integer(c_int), value :: scale
    real(c_double), intent(out) :: predictions(*)
    integer(c_int64_t), value :: rows
    integer(c_int) :: glmamp_design_predict
  end function
  function glmamp_design_predict_many(design, loss, intercepts, models, coefficients, columns, offset, scale, &
        predictions, rows) bind(c)
    import
    type(c_ptr), value :: design
    character(kind=c_char), intent(in) :: loss(*)
    real(c_double), intent(in) :: intercepts(*)
    integer(c_int64_t), value :: models
    real(c_double), intent(in) :: coefficients(*)
    integer(c_int64_t), value :: columns
    real(c_double), intent(in), optional :: offset(*)
    integer(c_int), value :: scale
    real(c_double), intent(out) :: predictions(*)
    integer(c_int64_t), value :: rows
    integer(c_int) :: glmamp_design_predict_many
  end function
  function glmamp_fit_create() bind(c)
    import
    type(c_ptr) :: glmamp_fit_create
  end function
  subroutine glmamp_fit_destroy(fit) bind(c)
    import
    type(c_ptr), value :: fit
  end subroutine
  function glmamp_fit_message(fit) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_ptr) :: glmamp_fit_message
  end function
  function glmamp_fit_set_design(fit, design) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_ptr), value :: design
    integer(c_int) :: glmamp_fit_set_design
  end function
  function glmamp_fit_set_response(fit, values, length) bind(c)
    import
    type(c_ptr), value :: fit
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_fit_set_response
  end function
  function glmamp_fit_set_number(fit, name, value) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), value :: value
    integer(c_int) :: glmamp_fit_set_number
  end function
  function glmamp_fit_set_text(fit, name, text) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_int) :: glmamp_fit_set_text
  end function
  function glmamp_fit_set_vector(fit, name, values, length) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_fit_set_vector
  end function
  function glmamp_fit_unset(fit, name) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int) :: glmamp_fit_unset
  end function
  function glmamp_fit_set_loss_callbacks(fit, value, prox, context) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_fit_set_loss_callbacks
  end function
  function glmamp_fit_set_penalty_callbacks(fit, value, prox, context) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_fit_set_penalty_callbacks
  end function
  function glmamp_fit_set_progress(fit, progress, context) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_funptr), value :: progress
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_fit_set_progress
  end function
  function glmamp_fit_set_interrupt(fit, interrupt, context) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_funptr), value :: interrupt
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_fit_set_interrupt
  end function
  function glmamp_fit_set_ranks(fit, rank, ranks, sum, context) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int64_t), value :: rank
    integer(c_int64_t), value :: ranks
    type(c_funptr), value :: sum
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_fit_set_ranks
  end function
  function glmamp_fit_refuse(fit, cause) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: cause(*)
    integer(c_int) :: glmamp_fit_refuse
  end function
  function glmamp_fit_run(fit) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int) :: glmamp_fit_run
  end function
  function glmamp_fit_step(fit) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int) :: glmamp_fit_step
  end function
  function glmamp_fit_cancel(fit) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int) :: glmamp_fit_cancel
  end function
  function glmamp_fit_outcome(fit) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int) :: glmamp_fit_outcome
  end function
  function glmamp_fit_run_path(fit) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int) :: glmamp_fit_run_path
  end function
  function glmamp_fit_select(fit, point) bind(c)
    import
    type(c_ptr), value :: fit
    integer(c_int64_t), value :: point
    integer(c_int) :: glmamp_fit_select
  end function
  function glmamp_fit_get_number(fit, name, number) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: number
    integer(c_int) :: glmamp_fit_get_number
  end function
  function glmamp_fit_get_text(fit, name) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    type(c_ptr) :: glmamp_fit_get_text
  end function
  function glmamp_fit_get_length(fit, name, length) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int64_t), intent(out) :: length
    integer(c_int) :: glmamp_fit_get_length
  end function
  function glmamp_fit_get_vector(fit, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: fit
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_fit_get_vector
  end function
  function glmamp_fit_predict(fit, design, offset, scale, predictions, rows) bind(c)
    import
    type(c_ptr), value :: fit
    type(c_ptr), value :: design
    real(c_double), intent(in), optional :: offset(*)
    integer(c_int), value :: scale
    real(c_double), intent(out) :: predictions(*)
    integer(c_int64_t), value :: rows
    integer(c_int) :: glmamp_fit_predict
  end function
  function glmamp_evolution_create() bind(c)
    import
    type(c_ptr) :: glmamp_evolution_create
  end function
  subroutine glmamp_evolution_destroy(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
  end subroutine
  function glmamp_evolution_message(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_ptr) :: glmamp_evolution_message
  end function
  function glmamp_evolution_set_number(evolution, name, value) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), value :: value
    integer(c_int) :: glmamp_evolution_set_number
  end function
  function glmamp_evolution_set_text(evolution, name, text) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_int) :: glmamp_evolution_set_text
  end function
  function glmamp_evolution_set_vector(evolution, name, values, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_evolution_set_vector
  end function
  function glmamp_evolution_unset(evolution, name) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int) :: glmamp_evolution_unset
  end function
  function glmamp_evolution_set_interrupt(evolution, interrupt, context) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_funptr), value :: interrupt
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_evolution_set_interrupt
  end function
  function glmamp_evolution_set_loss_callbacks(evolution, value, prox, context) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_evolution_set_loss_callbacks
  end function
  function glmamp_evolution_set_penalty_callbacks(evolution, value, prox, context) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_evolution_set_penalty_callbacks
  end function
  function glmamp_evolution_set_design(evolution, design) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_ptr), value :: design
    integer(c_int) :: glmamp_evolution_set_design
  end function
  function glmamp_evolution_run(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_evolution_run
  end function
  function glmamp_evolution_step(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_evolution_step
  end function
  function glmamp_evolution_outcome(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_evolution_outcome
  end function
  function glmamp_evolution_get_number(evolution, name, number) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: number
    integer(c_int) :: glmamp_evolution_get_number
  end function
  function glmamp_evolution_get_text(evolution, name) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    type(c_ptr) :: glmamp_evolution_get_text
  end function
  function glmamp_evolution_get_length(evolution, name, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int64_t), intent(out) :: length
    integer(c_int) :: glmamp_evolution_get_length
  end function
  function glmamp_evolution_get_vector(evolution, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_evolution_get_vector
  end function
  function glmamp_evolution_expect(evolution, over, function, context, number) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: over(*)
    type(c_funptr), value :: function
    type(c_ptr), value :: context
    real(c_double), intent(out) :: number
    integer(c_int) :: glmamp_evolution_expect
  end function
  function glmamp_evolution_run_curve(evolution, option, values, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: option(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_evolution_run_curve
  end function
  function glmamp_evolution_get_curve(evolution, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_evolution_get_curve
  end function
  function glmamp_evolution_minimize(evolution, option, result) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: option(*)
    character(kind=c_char), intent(in) :: result(*)
    integer(c_int) :: glmamp_evolution_minimize
  end function
  function glmamp_evolution_reach(evolution, result, target) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: result(*)
    real(c_double), value :: target
    integer(c_int) :: glmamp_evolution_reach
  end function
  function glmamp_evolution_separation_ratio(evolution, signal_variance, ratio) bind(c)
    import
    type(c_ptr), value :: evolution
    real(c_double), value :: signal_variance
    real(c_double), intent(out) :: ratio
    integer(c_int) :: glmamp_evolution_separation_ratio
  end function
  function glmamp_evolution_recovery_ratio(evolution, density, ratio) bind(c)
    import
    type(c_ptr), value :: evolution
    real(c_double), value :: density
    real(c_double), intent(out) :: ratio
    integer(c_int) :: glmamp_evolution_recovery_ratio
  end function
  function glmamp_robust_evolution_create() bind(c)
    import
    type(c_ptr) :: glmamp_robust_evolution_create
  end function
  subroutine glmamp_robust_evolution_destroy(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
  end subroutine
  function glmamp_robust_evolution_message(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_ptr) :: glmamp_robust_evolution_message
  end function
  function glmamp_robust_evolution_set_number(evolution, name, value) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), value :: value
    integer(c_int) :: glmamp_robust_evolution_set_number
  end function
  function glmamp_robust_evolution_set_text(evolution, name, text) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_int) :: glmamp_robust_evolution_set_text
  end function
  function glmamp_robust_evolution_set_vector(evolution, name, values, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_robust_evolution_set_vector
  end function
  function glmamp_robust_evolution_unset(evolution, name) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int) :: glmamp_robust_evolution_unset
  end function
  function glmamp_robust_evolution_set_interrupt(evolution, interrupt, context) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_funptr), value :: interrupt
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_robust_evolution_set_interrupt
  end function
  function glmamp_robust_evolution_set_loss_callbacks(evolution, value, prox, context) bind(c)
    import
    type(c_ptr), value :: evolution
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_robust_evolution_set_loss_callbacks
  end function
  function glmamp_robust_evolution_run(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_robust_evolution_run
  end function
  function glmamp_robust_evolution_step(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_robust_evolution_step
  end function
  function glmamp_robust_evolution_outcome(evolution) bind(c)
    import
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_robust_evolution_outcome
  end function
  function glmamp_robust_evolution_get_number(evolution, name, number) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: number
    integer(c_int) :: glmamp_robust_evolution_get_number
  end function
  function glmamp_robust_evolution_get_text(evolution, name) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    type(c_ptr) :: glmamp_robust_evolution_get_text
  end function
  function glmamp_robust_evolution_get_length(evolution, name, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int64_t), intent(out) :: length
    integer(c_int) :: glmamp_robust_evolution_get_length
  end function
  function glmamp_robust_evolution_get_vector(evolution, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_robust_evolution_get_vector
  end function
  function glmamp_robust_evolution_evaluate(evolution, function, points, length, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: function(*)
    real(c_double), intent(in) :: points(*)
    integer(c_int64_t), value :: length
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_robust_evolution_evaluate
  end function
  function glmamp_robust_evolution_run_curve(evolution, option, values, length) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: option(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_robust_evolution_run_curve
  end function
  function glmamp_robust_evolution_get_curve(evolution, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_robust_evolution_get_curve
  end function
  function glmamp_robust_evolution_minimize(evolution, option, result) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: option(*)
    character(kind=c_char), intent(in) :: result(*)
    integer(c_int) :: glmamp_robust_evolution_minimize
  end function
  function glmamp_robust_evolution_reach(evolution, result, target) bind(c)
    import
    type(c_ptr), value :: evolution
    character(kind=c_char), intent(in) :: result(*)
    real(c_double), value :: target
    integer(c_int) :: glmamp_robust_evolution_reach
  end function
  function glmamp_simulation_create() bind(c)
    import
    type(c_ptr) :: glmamp_simulation_create
  end function
  subroutine glmamp_simulation_destroy(simulation) bind(c)
    import
    type(c_ptr), value :: simulation
  end subroutine
  function glmamp_simulation_message(simulation) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_ptr) :: glmamp_simulation_message
  end function
  function glmamp_simulation_set_number(simulation, name, value) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), value :: value
    integer(c_int) :: glmamp_simulation_set_number
  end function
  function glmamp_simulation_set_text(simulation, name, text) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_int) :: glmamp_simulation_set_text
  end function
  function glmamp_simulation_set_vector(simulation, name, values, length) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(in) :: values(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_simulation_set_vector
  end function
  function glmamp_simulation_unset(simulation, name) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int) :: glmamp_simulation_unset
  end function
  function glmamp_simulation_set_interrupt(simulation, interrupt, context) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_funptr), value :: interrupt
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_simulation_set_interrupt
  end function
  function glmamp_simulation_set_loss_callbacks(simulation, value, prox, context) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_simulation_set_loss_callbacks
  end function
  function glmamp_simulation_set_penalty_callbacks(simulation, value, prox, context) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_funptr), value :: value
    type(c_funptr), value :: prox
    type(c_ptr), value :: context
    integer(c_int) :: glmamp_simulation_set_penalty_callbacks
  end function
  function glmamp_simulation_match(simulation, evolution) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_simulation_match
  end function
  function glmamp_simulation_match_robust(simulation, evolution) bind(c)
    import
    type(c_ptr), value :: simulation
    type(c_ptr), value :: evolution
    integer(c_int) :: glmamp_simulation_match_robust
  end function
  function glmamp_simulation_run(simulation) bind(c)
    import
    type(c_ptr), value :: simulation
    integer(c_int) :: glmamp_simulation_run
  end function
  function glmamp_simulation_draw(simulation) bind(c)
    import
    type(c_ptr), value :: simulation
    integer(c_int) :: glmamp_simulation_draw
  end function
  function glmamp_simulation_measure(simulation, coefficients, length) bind(c)
    import
    type(c_ptr), value :: simulation
    real(c_double), intent(in) :: coefficients(*)
    integer(c_int64_t), value :: length
    integer(c_int) :: glmamp_simulation_measure
  end function
  function glmamp_simulation_outcome(simulation) bind(c)
    import
    type(c_ptr), value :: simulation
    integer(c_int) :: glmamp_simulation_outcome
  end function
  function glmamp_simulation_get_number(simulation, name, number) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: number
    integer(c_int) :: glmamp_simulation_get_number
  end function
  function glmamp_simulation_get_text(simulation, name) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    type(c_ptr) :: glmamp_simulation_get_text
  end function
  function glmamp_simulation_get_length(simulation, name, length) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int64_t), intent(out) :: length
    integer(c_int) :: glmamp_simulation_get_length
  end function
  function glmamp_simulation_get_vector(simulation, name, buffer, capacity) bind(c)
    import
    type(c_ptr), value :: simulation
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: buffer(*)
    integer(c_int64_t), value :: capacity
    integer(c_int) :: glmamp_simulation_get_vector
  end function
end interface
