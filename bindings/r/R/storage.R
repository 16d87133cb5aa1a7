# Stored models. A model repeats its fit to compute a further result, so one from an earlier release needs the options
# and the response that mean today what its own meant then.

format_version <- 2L

# What a model holds, in the present format, as a list whose `$` is quick and computes nothing.
held <- function(model) {
  model <- unclass(model)
  if (model$format == format_version) return(model)
  if (model$format > format_version) abort("this model was saved by a later version of glmamp")
  problem <- model[["problem"]]
  if (is.null(problem)) return(model)
  if (is.null(problem$format)) upgrade_problem(problem, model[["classes"]])
  model["threads"] <- list(problem$options[["threads"]])
  if (problem$is_path) upgrade_path(model, problem$options) else model
}

# Adds the results that format 1 lacks. A new run could not, since its automatic grid may differ.
upgrade_path <- function(path, options) {
  path[["alpha"]] <- ifelse(path[["l2"]] > 0, path[["l1"]] / (path[["l1"]] + path[["l2"]]), 1)
  if (is.null(path[["loo"]])) return(path)
  by_loss <- is.null(options[["measure"]]) || options[["measure"]] == "loss"
  errors <- if (by_loss) path[["loo_se"]] else path[["loo_se"]] * NA
  c(path, list(measure = path[[if (by_loss) "loo" else "misclassification"]], measure_se = errors, loo_note = ""))
}

# Changes a problem of format 1 in place. That format took any two values of y for labels, in the order of `classes`,
# and whole weights for counts unless the loss was square. Its cached results lack those that were added since.
upgrade_problem <- function(problem, classes) {
  options <- problem$options
  options[c(idle_loss_options(options), idle_fit_options(options, problem$is_path))] <- NULL
  weights <- options[["weights"]]
  if (!is.null(weights) && !is_loss(options, "square") && all(abs(weights - round(weights)) <= 1e-9)) {
    options[c("weights", "weight_type")] <- list(round(weights), "counts")
  }
  # Only a row of weight 0 can have a third label.
  y <- if (is.null(classes)) problem$y else match(problem$y, classes, nomatch = 1L)
  upgraded <- as.list(new_problem(problem$is_path, problem$x, y, classes, options))
  rm(list = names(problem), envir = problem)
  list2env(upgraded, problem)
}

is_loss <- function(options, names) is.character(options[["loss"]]) && options[["loss"]] %in% names

# The options that format 1 ignored, and that are now refused.
idle_loss_options <- function(options) {
  c(if (!is_loss(options, "quantile")) "tau", if (!is_loss(options, c("huber", "logcosh"))) c("threshold", "scale"))
}

idle_fit_options <- function(options, is_path) {
  has <- function(...) any(c(...) %in% names(options))
  validation <- options[["validation"]] %||% "auto"
  grid <- c("path_lambda", "path_l1", "path_l2")
  penalised <- is_path | has("l1", "l2", "lambda", "penalty") | Inf %in% options[["penalty_factor"]]
  idle <- list(
    list(!penalised, "penalty_factor"),
    list(!has_intercept(options), "start_intercept"),
    list(!identical(options[["solver"]], "mlvamp"), c("damping", "h1x", "h2z", "Q1x", "Q2z")),
    list(!is_path, c(grid, "measure")),
    list(!is_path | has(grid), c("path_length", "path_ratio", "path_stop")),
    list(is_path & has("path_l2"), "l2"),
    list(validation %in% c("loo", "none"), c("folds", "fold_count")),
    list(has("folds"), "fold_count"),
    list(validation == "none", "measure")
  )
  unlist(lapply(idle, function(rule) if (rule[[1L]]) rule[[2L]]))
}

# An evolution's options. One of format 1 has no attribute "format".
options_of <- function(evolution) {
  options <- attr(evolution, "options")
  if (is.null(attr(evolution, "format"))) options[idle_loss_options(options)] <- NULL
  options
}
