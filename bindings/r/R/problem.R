# What fits, paths and solvers share. A model is a list of plain results. Its "problem" is an environment with the
# data and the options, from which any further result is computed when it is first asked for.

new_problem <- function(is_path, x, y, labels, options) {
  problem <- new.env(hash = FALSE, parent = emptyenv())
  problem$format <- format_version
  problem$is_path <- is_path
  problem$x <- x
  problem$y <- y
  problem$labels <- labels
  problem$options <- options
  problem$results <- list()
  lockBinding("x", problem)
  lockBinding("options", problem)
  problem
}

# Options as the library takes them: folds as numbers, and a value for every column.
encode_options <- function(options, columns, count) {
  folds <- options[["folds"]]
  if (!is.null(folds) && !is.numeric(folds)) options$folds <- as.double(factor(folds))
  for (option in names(column_defaults)) {
    values <- options[[option]]
    if (!is.null(names(values))) options[[option]] <- match_column_option(values, option, columns, count)
  }
  options
}

has_intercept <- function(options) as_flag(options[["intercept"]] %||% TRUE, "intercept")

# An unsolved model of a design, a result of read_response() and encoded options.
assemble_model <- function(class, x, response, options, call) {
  loss <- options$loss <- options[["loss"]] %||% "square"
  check_response(response, loss)
  size <- dim(x)
  call[[1L]] <- as.name(class)
  model <- list(
    format = format_version, call = call, loss = if (is.list(loss)) "custom" else loss, rows = size[1L],
    columns = size[2L], column_names = dimnames(x)[[2L]], has_intercept = has_intercept(options),
    has_offset = !is.null(options[["offset"]]), threads = options[["threads"]],
    problem = new_problem(class == "glmamp_path", x, response$y, response$labels, options)
  )
  class(model) <- c(class, "glmamp_model")
  model
}

new_model <- function(class, x, y, options, call) {
  response <- read_response(y)
  options <- given(c(options, list(failures = response$failures)))
  coded <- is.list(x) && is.data.frame(x) && !all(vapply(x, is_plain_column, NA))
  encoded <- if (coded) encode_columns(without_integer64(x), has_intercept(options))
  x <- as_design(encoded$x %||% x)
  model <- assemble_model(class, x, response, encode_options(options, dimnames(x)[[2L]], dim(x)[2L]), call)
  if (coded) model[names(encoded$coding)] <- encoded$coding
  model
}

load_problem <- function(handle, problem) {
  with_design(problem$x, function(design) invoke(handle, "set_design", design$pointer))
  invoke(handle, "set_response", as_numbers(problem$y, "the response y"), length(problem$y))
  set_options(handle, problem$options)
}

# Only the latest model keeps its handle, so that the summary which usually follows a fit needs no second run while
# many fits hold no more of the library's memory than one does.
latest <- new.env(parent = emptyenv())

# An owner frees its handle when its model is collected. It refers to no data, which a finaliser would keep alive.
disown <- function(owner) {
  if (identical(owner$handle, latest$handle)) latest$handle <- NULL
  release(owner$handle)
}

new_owner <- function(handle) {
  owner <- new.env(hash = FALSE, parent = emptyenv())
  owner$handle <- handle
  reg.finalizer(owner, disown)
  owner
}

# Calls `action` on a handle that has solved the problem. The library is deterministic, so a second run repeats the
# first one.
with_solution <- function(problem, action, progress = FALSE) {
  handle <- problem$owner$handle
  solved <- !is.null(handle) && identical(handle, latest$handle)
  if (!solved) release(latest$handle)
  latest$handle <- NULL
  on.exit(if (solved) {
    release(latest$handle)
    latest$handle <- handle
  } else {
    release(handle)
  })
  if (!solved) {
    handle <- new_handle("fit")
    problem$owner <- new_owner(handle)
    load_problem(handle, problem)
    run_with_progress(handle, progress, if (problem$is_path) "run_path" else "run")
    solved <- TRUE
  }
  action(handle)
}

problem_of <- function(model) {
  held(model)[["problem"]] %||%
    abort("this needs the model's data, but its element \"problem\" was removed", class = "glmamp_invalid_state")
}

was_cancelled <- function(model) any(.subset2(model, "outcome") == "cancelled", .subset2(model, "cancelled"))

# Computes something of the solution once, and keeps it in the model under `key`.
remembered <- function(model, key, compute) {
  problem <- problem_of(model)
  if (is.null(problem$results[[key]])) {
    if (was_cancelled(model)) {
      abort("the run was cancelled, so it has no further results", class = "glmamp_invalid_state")
    }
    problem$results[[key]] <- with_solution(problem, compute)
  }
  problem$results[[key]]
}

# The library's names of a model's results, named as in R. A path's names drop the prefix "path_".
lazy_names <- function(model) {
  all <- result_names("fit")
  is_path <- inherits(model, "glmamp_path")
  own <- all[startsWith(all, "path_") == is_path]
  setNames(own, if (is_path) substring(own, 6L) else own)
}

result_habits <- c(
  lambda.min = "$lambda[path$best]", lambda.1se = "$lambda[path$one_se]", cvm = "$measure", cvsd = "$measure_se"
)

warn_of_risks <- function(handle, name) {
  note <- get_result(handle, name)
  if (nzchar(note)) warning(note, call. = FALSE)
}

read_lazily <- function(handle, result) {
  if (result %in% c("loo", "loo_predictions")) warn_of_risks(handle, "loo_note")
  if (result %in% c("path_loo", "path_best", "path_one_se")) warn_of_risks(handle, "path_loo_note")
  get_result(handle, result)
}

`$.glmamp_model` <- function(x, name) {
  model <- held(x)
  if (name %in% names(model)) return(model[[name]])
  if (name == "coefficients") return(coef(x))
  if (name %in% names(result_habits)) abort("there is no result ", name, ": use ", result_habits[[name]])
  result <- lazy_names(x)[name]
  if (!is.na(result)) remembered(x, name, function(handle) read_lazily(handle, result))
}

`[[.glmamp_model` <- function(x, i, ...) if (is.character(i)) `$.glmamp_model`(x, i) else NextMethod()

.DollarNames.glmamp_model <- function(x, pattern = "") { # nolint: object_name_linter.
  grep(pattern, union(names(x), names(lazy_names(x))), value = TRUE)
}

outcome_notice <- function(outcome) {
  advice <- switch(outcome,
    "no finite solution" = ": the objective has no minimiser, as when classes are separable; add a penalty",
    "iteration limit" = ": raise max_iterations",
    "stalled" = ": rounding stopped progress before tol was certified"
  )
  paste0("did not converge (", outcome, ")", advice)
}

warn_unconverged <- function(...) warn(..., class = "glmamp_not_converged")
