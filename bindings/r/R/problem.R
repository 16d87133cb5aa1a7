# What fits, paths and solvers share. A model is a list of plain results. Its "problem" is an environment with the
# data and the options, from which any further result is computed when it is first asked for.

format_version <- 1L

is_classifier <- function(loss) is.character(loss) && loss[1L] %in% c("logistic", "hinge")

as_response <- function(y, loss) {
  if (is.vector(y, "numeric")) return(y)
  if (NCOL(y) != 1L) abort("the response y must have one column, but has ", NCOL(y))
  if (is.data.frame(y)) y <- y[[1L]]
  if (isS4(y) || is.array(y)) y <- as.vector(y)
  if ((is.factor(y) || is.character(y)) && !is_classifier(loss)) {
    abort("the response y holds labels, which need loss = \"logistic\" or \"hinge\"")
  }
  y
}

response_codes <- function(y) {
  if (is.character(y)) y <- factor(y)
  if (is.object(y) && is.factor(y)) as.double(unclass(y)) else as_numbers(y, "the response y")
}

new_problem <- function(is_path, x, y, options) {
  problem <- new.env(hash = FALSE, parent = emptyenv())
  problem$is_path <- is_path
  problem$x <- x
  problem$y <- y
  problem$options <- options
  problem$results <- list()
  lockBinding("x", problem)
  lockBinding("options", problem)
  problem
}

new_model <- function(class, x, y, options, call) {
  options <- given(options)
  loss <- options$loss <- options[["loss"]] %||% "square"
  folds <- options[["folds"]]
  if (!is.null(folds) && !is.numeric(folds)) options$folds <- as.double(factor(folds))
  intercept <- !isTRUE(options[["intercept"]] == 0)
  encoded <- if (is.list(x) && is.data.frame(x) && !all(vapply(x, is_plain_column, NA))) encode_columns(x, intercept)
  x <- as_design(encoded$x %||% x)
  size <- dim(x)
  columns <- dimnames(x)[[2L]]
  options <- match_column_options(options, columns)
  call[[1L]] <- as.name(class)
  model <- c(list(
    format = format_version, call = call, loss = if (is.list(loss)) "custom" else loss, rows = size[1L],
    columns = size[2L], column_names = columns, has_intercept = intercept, has_offset = !is.null(options[["offset"]]),
    problem = new_problem(class == "glmamp_path", x, as_response(y, loss), options)
  ), encoded$coding)
  class(model) <- c(class, "glmamp_model")
  model
}

load_problem <- function(handle, problem) {
  with_design(problem$x, function(design) invoke(handle, "set_design", design$pointer))
  codes <- response_codes(problem$y)
  invoke(handle, "set_response", codes, length(codes))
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
  .subset2(model, "problem") %||%
    abort("this needs the model's data, but its element \"problem\" was removed", class = "glmamp_invalid_state")
}

# Computes something of the solution once, and keeps it in the model under `key`.
remembered <- function(model, key, compute) {
  problem <- problem_of(model)
  if (is.null(problem$results[[key]])) {
    if (any(.subset2(model, "outcome") == "cancelled", .subset2(model, "cancelled"))) {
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

# What a model holds, as a list whose `$` is quick and computes nothing.
held <- function(model) {
  if (.subset2(model, "format") > format_version) abort("this model was saved by a later version of glmamp")
  unclass(model)
}

`$.glmamp_model` <- function(x, name) {
  if (name %in% names(held(x))) return(.subset2(x, name))
  if (name == "coefficients") return(coef(x))
  result <- lazy_names(x)[name]
  if (!is.na(result)) remembered(x, name, function(handle) get_result(handle, result))
}

`[[.glmamp_model` <- function(x, i, ...) if (is.character(i)) `$.glmamp_model`(x, i) else NextMethod()

.DollarNames.glmamp_model <- function(x, pattern = "") { # nolint: object_name_linter.
  grep(pattern, union(names(x), names(lazy_names(x))), value = TRUE)
}

# The labels as the user gave them, from the library's two codes.
class_labels <- function(problem, codes) {
  if (length(codes) == 0L) return(NULL)
  if (is.double(problem$y) && !is.object(problem$y)) return(codes)
  rows <- response_codes(problem$y)
  unname(problem$y[c(which.max(rows == codes[1L]), which.max(rows == codes[2L]))])
}

outcome_notice <- function(outcome) {
  advice <- switch(outcome,
    "no finite solution" = ": the objective has no minimiser, as when classes are separable; add a penalty",
    "iteration limit" = ": raise max_iterations",
    "stalled" = ": rounding stopped progress before tol was certified"
  )
  paste0("did not converge (", outcome, ")", advice)
}

warn_unconverged <- function(...) warning(warningCondition(paste0(...), class = "glmamp_not_converged"))

coefficient_names <- function(model) {
  if (is.null(model$column_names)) return(.Call(routines$bare$numbered_names, model$has_intercept, model$columns, NULL))
  c(if (model$has_intercept) "(Intercept)", model$column_names)
}

nobs.glmamp_model <- function(object, ...) {
  weights <- problem_of(object)$options[["weights"]]
  if (is.null(weights)) object$rows else sum(weights > 0)
}

weights.glmamp_model <- function(object, ...) napredict(object$na.action, problem_of(object)$options[["weights"]])

formula.glmamp_model <- function(x, ...) formula(x$terms %||% abort("this model was not fitted with a formula"))

model.matrix.glmamp_model <- function(object, ...) problem_of(object)$x
