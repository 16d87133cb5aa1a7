# State evolution and planning. An evolution is a plain list of results that carries its kind and its options, from
# which each call below opens a handle of its own.

state_evolution <- function(ratio = NULL, loss = "square", l1 = NULL, l2 = NULL, threshold = NULL, spectrum = NULL,
                            teacher = NULL, prior = NULL, noise = NULL, ..., design = NULL) {
  options <- expand_laws(list(
    ratio = ratio, loss = loss, l1 = l1, l2 = l2, threshold = threshold, spectrum = spectrum, teacher = teacher,
    prior = prior, noise = noise, ...
  ))
  if (!is.null(design)) {
    if (!is.null(ratio) || !is.null(spectrum)) abort("design sets ratio and spectrum, so they cannot be given too")
    options$design <- as_design(design, "design")
  }
  evolve("evolution", options)
}

robust_state_evolution <- function(ratio, loss = "square", threshold = NULL, tau = NULL, noise = NULL, ...) {
  evolve("robust_evolution", expand_laws(list(
    ratio = ratio, loss = loss, threshold = threshold, tau = tau, noise = noise, ...
  )))
}

local_evolution <- function(kind, options, frame = parent.frame()) {
  handle <- local_handle(kind, frame)
  x <- options[["design"]]
  if (!is.null(x)) with_design(x, function(design) invoke(handle, "set_design", design$pointer))
  set_options(handle, options[names(options) != "design"])
  handle
}

# The name of the numeric option that was given several values, or NULL.
varied_option <- function(kind, options) {
  scalar <- tables[[kind]]$options[names(options)] %in% c("number", "integer")
  varied <- names(options)[scalar & lengths(options) > 1L]
  if (length(varied) > 1L) abort("only one option can have several values, but ", toString(varied), " do")
  if (length(varied) == 1L) varied
}

point_options <- function(options, varied, k) {
  if (!is.null(varied)) options[[varied]] <- options[[varied]][k]
  options
}

numeric_results <- function(kind) {
  types <- tables[[kind]]$results
  names(types)[types %in% c("number", "integer")]
}

new_evolution <- function(results, kind, options, varied = NULL) {
  results$converged <- results$outcome == "converged"
  evolution <- structure(results,
    format = format_version, kind = kind, options = options, varied = varied, class = "glmamp_evolution"
  )
  if (!all(results$converged)) warn_unconverged(evolution_notice(evolution))
  evolution
}

evolution_notice <- function(evolution) {
  failed <- evolution$outcome[!evolution$converged]
  detail <- if (is.null(attr(evolution, "varied"))) {
    paste0(": ", evolution$reason)
  } else {
    paste(" at", length(failed), "of", length(evolution$outcome), "points")
  }
  paste0("the state evolution has no answer (", toString(unique(failed)), ")", detail)
}

evolve <- function(kind, options) {
  varied <- varied_option(kind, options)
  handle <- local_evolution(kind, point_options(options, varied, 1L))
  if (is.null(varied)) {
    invoke(handle, "run")
    return(new_evolution(get_results(handle), kind, options))
  }
  values <- as_numbers(options[[varied]], varied)
  invoke(handle, "run_curve", varied, values, length(values))
  curve <- function(name) fill(handle, "get_curve", name, length = length(values))
  results <- sapply(numeric_results(kind), curve, simplify = FALSE)
  results[[varied]] <- values
  results$outcome <- outcome_names(curve("outcome"))
  new_evolution(results, kind, options, varied)
}

check_evolution <- function(evolution, kind = NULL) {
  if (!inherits(evolution, "glmamp_evolution") || !is.null(kind) && attr(evolution, "kind") != kind) {
    abort("this needs the result of ", if (identical(kind, "robust_evolution")) "robust_", "state_evolution()")
  }
  if (!is.null(attr(evolution, "varied"))) abort("this needs one value of ", attr(evolution, "varied"), ", not a curve")
}

reopen <- function(evolution, kind = NULL, frame = parent.frame()) {
  check_evolution(evolution, kind)
  local_evolution(attr(evolution, "kind"), options_of(evolution), frame)
}

# The evolution at the values of the options `moved` that a search has found.
found <- function(handle, evolution, moved) {
  results <- get_results(handle)
  options <- options_of(evolution)
  if (results$outcome == "converged") options[moved] <- results[moved]
  new_evolution(results, handle$kind, options)
}

optimal <- function(evolution, option, result = "mse") {
  handle <- reopen(evolution)
  invoke(handle, "minimize", paste(sort(option), collapse = ","), result)
  found(handle, evolution, unlist(strsplit(option, ",", fixed = TRUE)))
}

required_ratio <- function(evolution, target, result = "mse") {
  handle <- reopen(evolution)
  invoke(handle, "reach", result, as_number(target, "target"))
  found(handle, evolution, "ratio")
}

trajectory <- function(evolution, steps, start = NULL) {
  handle <- reopen(evolution)
  set_options(handle, given(list(start = start)))
  columns <- setdiff(numeric_results(handle$kind), "iterations")
  steps <- as_count(steps, "steps")
  rows <- lapply(seq_len(steps), function(step) {
    invoke(handle, "step")
    unlist(get_results(handle, columns))
  })
  data.frame(iteration = seq_len(steps) - 1L, do.call(rbind, rows))
}

# Moves a handle to the fixed point, or to an iteration of the trajectory.
move_to <- function(handle, iteration) {
  if (is.null(iteration)) return(invoke(handle, "run"))
  for (step in seq_len(as_count(as_number(iteration, "iteration") + 1, "iteration + 1"))) invoke(handle, "step")
}

expectation <- function(evolution, f, over = "coefficients", iteration = NULL) {
  handle <- reopen(evolution, "evolution")
  move_to(handle, iteration)
  fill_number(handle, "expect", over, pointwise(f, "f"))
}

robust_function <- function(evolution, name, points, iteration = NULL) {
  handle <- reopen(evolution, "robust_evolution")
  move_to(handle, iteration)
  fill(handle, "evaluate", name, as_numbers(points, "points"), length(points), length = length(points))
}

boundary <- function(verb, values, options) {
  options <- expand_laws(options)
  handle <- local_evolution("evolution", options)
  vapply(values, function(value) fill_number(handle, verb, value), 0)
}

separation_ratio <- function(signal_variance, teacher = teacher_logistic(), ...) {
  boundary("separation_ratio", as_numbers(signal_variance, "signal_variance"), list(teacher = teacher, ...))
}

recovery_ratio <- function(density, ...) boundary("recovery_ratio", as_numbers(density, "density"), list(...))

as.data.frame.glmamp_evolution <- function(x, ...) {
  as_table(unclass(x)[unique(c(attr(x, "varied"), numeric_results(attr(x, "kind")), "outcome"))], ...)
}

print.glmamp_evolution <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  refuse_dots(...)
  options <- options_of(x)
  writeLines(c(strwrap(paste("State evolution:", describe_options(options)), exdent = 2L), ""))
  headline <- c(
    attr(x, "varied"), "mse", "angle", "m_x", "q_x", "nonzero", "objective", "test_error", "b", "extra_variance",
    "classical_variance", if (!anyNA(x$sample_size)) "sample_size"
  )
  print(as.data.frame(x)[intersect(headline, names(x))], digits = digits, row.names = FALSE)
  if (!all(x$converged)) writeLines(c("", paste0("WARNING: ", evolution_notice(x), ".")))
  invisible(x)
}
