# A fit's handle that stays open, to be stepped and inspected. Unlike a fit, it is changed in place.

glmamp_solver <- function(x, y, loss = "square", ...) {
  model <- new_model("glmamp", x, y, list(loss = loss, ...), match.call())
  state <- list2env(list(model = model, options = model$problem$options, handle = new_handle("fit")))
  load_problem(state$handle, model$problem)
  structure(list(state), class = "glmamp_solver")
}

state_of <- function(solver) {
  if (!inherits(solver, "glmamp_solver")) abort("this needs the result of glmamp_solver()")
  .subset2(solver, 1L)
}

advance <- function(object, steps = 1, progress = interactive()) {
  steps <- without_integer64(steps)
  if (!is.numeric(steps) || !isTRUE(steps >= 0)) abort("steps must be one number, at least 0")
  handle <- state_of(object)$handle
  if (is.infinite(steps)) {
    run_with_progress(handle, progress)
  } else {
    for (step in seq_len(steps)) {
      run_with_progress(handle, if (is.function(progress)) progress else FALSE, "step")
      if (outcome_of(handle) != "running") break
    }
  }
  outcome <- outcome_of(handle)
  if (!outcome %in% c("not started", "running", "converged")) warn_unconverged("the solver ", outcome_notice(outcome))
  if (outcome == "converged") warn_undetermined_coefficients(held(snapshot(object)))
  invisible(object)
}

reconfigure <- function(object, ...) {
  state <- state_of(object)
  changes <- encode_options(check_named(list(...)), state$model$column_names, state$model$columns)
  for (name in names(changes)) {
    set_option(state$handle, name, changes[[name]])
    if (name == "loss" && !inherits(changes[[name]], "glmamp_convex")) invoke(state$handle, "set_loss_callbacks", NULL)
    state$options[[name]] <- changes[[name]]
  }
  invisible(object)
}

`$.glmamp_solver` <- function(x, name) {
  handle <- state_of(x)$handle
  if (name == "converged") outcome_of(handle) == "converged" else get_result(handle, name)
}

.DollarNames.glmamp_solver <- function(x, pattern = "") { # nolint: object_name_linter.
  grep(pattern, c("converged", result_names("fit")), value = TRUE)
}

# The present iterate, with what the methods of a fit need.
snapshot <- function(solver) {
  state <- state_of(solver)
  read_fit(derive_fit(state$model, state$options), state$handle)
}

coef.glmamp_solver <- function(object, ...) coef(snapshot(object), ...)

predict.glmamp_solver <- function(object, ...) predict(snapshot(object), ...)

plot.glmamp_solver <- function(x, ...) plot(snapshot(x), ...)

print.glmamp_solver <- function(x, ...) {
  refuse_dots(...)
  cat(sprintf("A glmamp solver after %.0f iterations: %s\n", x$iterations, x$outcome))
  invisible(x)
}
