glmamp <- function(x, ...) UseMethod("glmamp", dispatched(x, ...names()))

# What a fit stores. Every other result is computed when it is asked for.
stored_results <- c(
  "intercept", "objective", "gap", "kkt", "certificate", "outcome", "methods", "iterations", "objective_history",
  "certificate_history", "l1", "l2", "scale", "weight_type"
)

# An unsolved fit, completed with the handle's results.
read_fit <- function(fit, handle) {
  results <- get_results(handle, stored_results)
  more <- get_results(handle, c("coefficients", "classes"))
  solved <- c(unclass(fit), results, list(
    slopes = more$coefficients, converged = results$outcome == "converged",
    classes = class_labels(problem_of(fit), more$classes),
    null_direction = if (!results$outcome %in% c("running", "cancelled")) get_result(handle, "null_direction")
  ))
  class(solved) <- class(fit)
  solved
}

# Some options follow the dots, where glmnet's thresh and s cannot pass for threshold and standardize.
glmamp.default <- function(x, y, loss = "square", l1 = NULL, l2 = NULL, lambda = NULL, alpha = NULL, weights = NULL,
                           offset = NULL, penalty_factor = NULL, lower = NULL, upper = NULL, intercept = TRUE, ...,
                           standardize = NULL, threshold = NULL, scale = NULL, tau = NULL, solver = NULL, tol = NULL,
                           threads = NULL, penalty = NULL, progress = interactive()) {
  options <- list(
    loss = loss, l1 = l1, l2 = l2, lambda = lambda, alpha = alpha, weights = weights, offset = offset,
    penalty_factor = penalty_factor, lower = lower, upper = upper, intercept = intercept, standardize = standardize,
    threshold = threshold, scale = scale, tau = tau, solver = solver, tol = tol, threads = threads, penalty = penalty,
    ...
  )
  if (length(lambda) > 1L || length(l1) > 1L) abort("glmamp() fits one penalty: use glmamp_path() for several")
  solve_fit(new_model("glmamp", x, y, options, match.call()), progress)
}

# An unsolved fit to the data of `model`, with other options.
derive_fit <- function(model, options) {
  problem <- problem_of(model)
  fit <- assemble_model("glmamp", as_design(problem$x), problem, options, model$call)
  coding <- intersect(c("terms", "xlevels", "contrasts", "assign", "na.action"), names(model))
  fit[coding] <- unclass(model)[coding]
  fit
}

solve_fit <- function(fit, progress) {
  fit <- with_solution(.subset2(fit, "problem"), function(handle) read_fit(fit, handle), progress)
  if (!.subset2(fit, "converged")) warn_unconverged("the fit ", outcome_notice(fit$outcome))
  warn_undetermined_coefficients(held(fit))
  fit
}

glmamp.formula <- function(formula, data = NULL, ..., subset, weights, offset,
                           na.action, contrasts = NULL) { # nolint: object_name_linter.
  from_formula(glmamp.default, match.call(), parent.frame(), formula, data, ..., contrasts = contrasts)
}

coef.glmamp <- function(object, ...) {
  refuse_dots(...)
  fit <- held(object)
  values <- c(if (fit$has_intercept) fit$intercept, fit$slopes)
  names(values) <- coefficient_names(fit)
  values
}

print_call <- function(call) cat("\nCall:\n", paste(deparse(call, nlines = 6L), collapse = "\n"), "\n\n", sep = "")

# Which label is positive is worth saying unless they are numbers.
describe_classes <- function(classes) {
  if (is.factor(classes) || is.character(classes)) paste("positive class:", classes[2L])
}

describe_fit <- function(fit, digits) {
  shown <- c(l1 = fit$l1, l2 = fit$l2, scale = fit$scale)
  shown <- shown[is.finite(shown) & shown > 0]
  paste(
    c(
      paste("Loss:", fit$loss), describe_classes(fit$classes),
      paste(names(shown), signif(shown, digits), sep = " = "),
      sprintf("%.0f rows; %.0f of %.0f slopes are not zero", fit$rows, sum(fit$slopes != 0), fit$columns)
    ),
    collapse = "; "
  )
}

describe_outcome <- function(fit, digits) {
  if (!fit$converged) return(paste0("WARNING: the fit ", outcome_notice(fit$outcome), "."))
  sprintf(
    "Converged in %.0f iteration%s: objective %s, certificate %.1e.", fit$iterations,
    if (fit$iterations == 1) "" else "s", format(fit$objective, digits = digits + 2L), fit$certificate
  )
}

print.glmamp <- function(x, digits = max(3L, getOption("digits") - 3L), most = 40L, ...) {
  refuse_dots(...)
  print_call(x$call)
  coefficients <- coef(x)
  long <- length(coefficients) > most
  if (long) coefficients <- coefficients[coefficients != 0]
  cat(if (long) "Non-zero coefficients:\n" else "Coefficients:\n")
  print(utils::head(coefficients, most), digits = digits)
  if (length(coefficients) > most) cat("... and", length(coefficients) - most, "more\n")
  writeLines(c("", describe_fit(x, digits), describe_outcome(x, digits)))
  invisible(x)
}
