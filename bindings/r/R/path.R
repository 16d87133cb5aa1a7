glmamp_path <- function(x, ...) UseMethod("glmamp_path", dispatched(x, ...names()))

read_path <- function(handle, problem) {
  stored <- c("lambda", "alpha", "l1", "l2", "intercept", "nonzero", "objective", "gap", "scale", "outcome")
  results <- setNames(get_results(handle, paste0("path_", stored)), stored)
  results$outcome <- outcome_names(results$outcome)
  slopes <- get_result(handle, "path_coefficients")
  dim(slopes) <- c(ncol(problem$x), length(results$lambda))
  outcome <- outcome_of(handle)
  cancelled <- outcome == "cancelled"
  if (outcome != "converged") warn_unconverged("the path ", outcome_notice(outcome))
  c(results, list(
    slopes = slopes, converged = results$outcome == "converged", cancelled = cancelled,
    classes = if (length(results$lambda) > 0L) class_labels(problem, get_result(handle, "classes")),
    null_direction = if (!cancelled) read_null_directions(handle, problem)
  ))
}

risk_results <- c(
  "loo", "loo_se", "misclassification", "measure", "measure_se", "loo_method", "loo_note", "best", "one_se"
)

glmamp_path.default <- function(x, y, loss = "square", l1 = NULL, l2 = NULL, lambda = NULL, alpha = NULL, ...,
                                validation = NULL, folds = NULL, measure = NULL, progress = interactive()) {
  options <- list(
    loss = loss, path_l1 = l1, path_lambda = lambda, validation = validation, folds = folds,
    measure = measure, ...
  )
  options[[if (length(l2) > 1L) "path_l2" else "l2"]] <- l2
  options[[if (length(alpha) > 1L) "path_alpha" else "alpha"]] <- alpha
  path <- new_model("glmamp_path", x, y, options, match.call())
  problem <- path$problem
  # An automatic grid needs the risks to know where to stop. On the caller's grid they wait until they are asked for.
  own_grid <- any(c("path_l1", "path_l2", "path_lambda") %in% names(problem$options))
  tuning_options <- c("validation", "folds", "fold_count", "measure", "path_alpha")
  deferred <- own_grid && !any(tuning_options %in% names(problem$options))
  if (deferred) {
    problem <- new_problem(TRUE, problem$x, problem$y, problem$labels, c(problem$options, validation = "none"))
  }
  results <- with_solution(problem, progress = progress, function(handle) {
    results <- read_path(handle, problem)
    if (!deferred && !results$cancelled) {
      results[risk_results] <- lapply(paste0("path_", risk_results), get_result, handle = handle)
      warn_of_risks(handle, "path_loo_note")
    }
    results
  })
  path[c(names(results), "by_lambda")] <- c(results, !any(c("path_l1", "path_l2", "l2") %in% names(problem$options)))
  warn_undetermined_coefficients(held(path), seq_along(results$lambda))
  path
}

glmamp_path.formula <- function(formula, data = NULL, ..., subset, weights, offset,
                                na.action, contrasts = NULL) { # nolint: object_name_linter.
  from_formula(glmamp_path.default, match.call(), parent.frame(), formula, data, ..., contrasts = contrasts)
}

point_indices <- function(path, point) {
  count <- length(path$lambda)
  if (is.null(point)) return(seq_len(count))
  if (identical(point, "best") || identical(point, "one_se")) return(path[[point]])
  point <- without_integer64(point)
  if (!is.numeric(point) || length(point) == 0L || !all(point %in% seq_len(count))) {
    abort("point must be \"best\", \"one_se\" or indices from 1 to ", count, ", and not a penalty")
  }
  point
}

# A path of exact fits at these values of lambda, which need not be on the grid.
refitted_at <- function(path, lambda, point) {
  if (!is.null(point)) abort("give either point or lambda")
  if (!path$by_lambda) abort("the path varies l1 or l2, and not lambda")
  problem <- problem_of(path)
  options <- problem$options
  options <- options[!is_path_option(names(options)) & !names(options) %in% c("folds", "fold_count")]
  options[c("path_lambda", "alpha", "validation")] <- list(lambda, alpha_at(path, 1L), "none")
  problem <- new_problem(TRUE, problem$x, problem$y, problem$labels, options)
  results <- with_solution(problem, progress = FALSE, function(handle) read_path(handle, problem))
  path[names(results)] <- results
  path
}

# An automatic grid mixes the two penalties in proportion to the spread of the response.
alpha_at <- function(path, k) {
  total <- path$l1 + path$l2
  if (total[k] == 0) k <- which.max(total)
  if (total[k] > 0) path$l1[k] / total[k] else problem_of(path)$options[["alpha"]] %||% 1
}

coef.glmamp_path <- function(object, point = NULL, ..., lambda = NULL) {
  refuse_dots(...)
  if (!is.null(lambda)) return(coef(refitted_at(object, lambda, point), seq_along(lambda)))
  k <- point_indices(object, point)
  values <- if (is.null(point)) object$slopes else object$slopes[, k, drop = FALSE]
  if (object$has_intercept) values <- rbind(object$intercept[k], values)
  rownames(values) <- coefficient_names(object)
  if (length(point) == 1L) values[, 1L] else values
}

predict.glmamp_path <- function(object, newx = newdata, type = c("link", "response", "class"), offset = NULL,
                                point = NULL, ..., newdata = NULL, lambda = NULL, threads = NULL) {
  refuse_dots(...)
  if (!missing(newx) && !is.null(newdata)) abort("newx and newdata are two names for one argument")
  if (!is.null(lambda)) {
    object <- refitted_at(object, lambda, point)
    point <- seq_along(lambda)
  }
  k <- point_indices(object, point)
  path <- held(object)
  slopes <- if (is.null(point)) path$slopes else path$slopes[, k, drop = length(point) == 1L]
  points <- list(intercepts = path$intercept[k], slopes = slopes, null_directions = null_directions(path, k))
  predict_model(path, points, newx, type, offset, threads)
}

is_path_option <- function(names) startsWith(names, "path_") | names == "measure"

select_fit <- function(path, point = "best", progress = interactive()) {
  if (!inherits(path, "glmamp_path")) abort("path must come from glmamp_path()")
  k <- as_number(point_indices(path, point), "point")
  options <- problem_of(path)$options
  penalty <- if (path$by_lambda) list(lambda = path$lambda[k]) else list(l1 = path$l1[k], l2 = path$l2[k])
  if (path$by_lambda && path$l2[k] > 0) penalty$alpha <- alpha_at(path, k)
  options <- options[!is_path_option(names(options))]
  options[names(penalty)] <- penalty
  options[c("start", "start_intercept")] <- list(path$slopes[, k], path$intercept[k])
  fit <- derive_fit(path, options)
  fit$call <- fit$call[!is_path_option(names(fit$call)) & names(fit$call) != "alpha"]
  fit$call[names(penalty)] <- penalty
  solve_fit(fit, progress)
}

# The penalty that varies along the path, as a named list of one vector.
path_axis <- function(path) unclass(path)[if (path$by_lambda) "lambda" else if (any(diff(path$l2) != 0)) "l2" else "l1"]

path_points <- function(path, risks) {
  columns <- c("nonzero", "objective", if (risks) c("loo", "loo_se", if (!is.null(path$classes)) "misclassification"))
  values <- sapply(columns, function(name) path[[name]], simplify = FALSE)
  measure <- held(path)[["problem"]]$options[["measure"]]
  if (risks && !is.null(measure) && measure != "loss") values[[measure]] <- path$measure
  data.frame(path_axis(path), values, converged = path$converged)
}

as.data.frame.glmamp_path <- function(x, ...) as_table(path_points(x, risks = !x$cancelled), ...)

summary.glmamp_path <- function(object, point = "best", ...) summary(select_fit(object, point), ...)

confint.glmamp_path <- function(object, parm, level = NULL, point = "best", ...) {
  confint(select_fit(object, point), parm, level, ...)
}

print.glmamp_path <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  refuse_dots(...)
  print_call(x$call)
  count <- length(x$lambda)
  tuned <- "loo" %in% names(x) && x$loo_method != "none"
  mixture <- if (x$by_lambda && any(x$l2 > 0)) paste("alpha =", format(alpha_at(x, 1L), digits = digits))
  cat(sprintf("Loss: %s; %.0f rows; %.0f columns; %d penalties", x$loss, x$rows, x$columns, count),
    sprintf("; %s", c(mixture, describe_classes(x$classes), if (tuned) paste("risks by", x$loo_method))), "\n\n",
    sep = ""
  )
  if (count > 0L) {
    shown <- c(first = 1, if (tuned) c(one_se = x$one_se, best = x$best), last = count)
    points <- path_points(x, tuned)[shown, ]
    print(data.frame(point = shown, points[names(points) != "converged"], row.names = names(shown)), digits = digits)
  }
  failed <- c(x$outcome[!x$converged], if (x$cancelled) "cancelled")
  if (length(failed) > 0L) cat("\nWARNING: the path ", outcome_notice(failed[1L]), ".\n", sep = "")
  invisible(x)
}
