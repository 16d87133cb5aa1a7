glmamp_path <- function(x, ...) UseMethod("glmamp_path", if (any(...names() == "formula")) ~1 else x)

read_path <- function(handle, problem) {
  stored <- c("lambda", "l1", "l2", "intercept", "nonzero", "objective", "gap", "scale", "outcome")
  results <- setNames(get_results(handle, paste0("path_", stored)), stored)
  results$outcome <- outcome_names(results$outcome)
  slopes <- get_result(handle, "path_coefficients")
  dim(slopes) <- c(ncol(problem$x), length(results$lambda))
  outcome <- outcome_of(handle)
  if (outcome != "converged") warn_unconverged("the path ", outcome_notice(outcome))
  c(results, list(
    slopes = slopes, converged = results$outcome == "converged", cancelled = outcome == "cancelled",
    classes = if (length(results$lambda) > 0L) class_labels(problem, get_result(handle, "classes"))
  ))
}

risk_results <- c("loo", "loo_se", "misclassification", "loo_method", "best", "one_se")

glmamp_path.default <- function(x, y, loss = "square", l1 = NULL, l2 = NULL, lambda = NULL, alpha = NULL, ...,
                                validation = NULL, folds = NULL, measure = NULL, progress = interactive()) {
  options <- list(
    loss = loss, path_l1 = l1, path_lambda = lambda, alpha = alpha, validation = validation, folds = folds,
    measure = measure, ...
  )
  options[[if (length(l2) > 1L) "path_l2" else "l2"]] <- l2
  path <- new_model("glmamp_path", x, y, options, match.call())
  problem <- path$problem
  # An automatic grid needs the risks to know where to stop. On the caller's grid they wait until they are asked for.
  own_grid <- any(c("path_l1", "path_l2", "path_lambda") %in% names(problem$options))
  deferred <- own_grid && is.null(c(validation, folds, measure))
  if (deferred) problem <- new_problem(TRUE, problem$x, problem$y, c(problem$options, validation = "none"))
  results <- with_solution(problem, progress = progress, function(handle) {
    results <- read_path(handle, problem)
    if (!deferred && !results$cancelled) {
      results[risk_results] <- lapply(paste0("path_", risk_results), get_result, handle = handle)
    }
    results
  })
  path[c(names(results), "by_lambda")] <- c(results, is.null(l1) && is.null(l2))
  path
}

glmamp_path.formula <- function(formula, data, ..., subset, weights, offset,
                                na.action, contrasts = NULL) { # nolint: object_name_linter.
  from_formula(glmamp_path.default, match.call(), parent.frame(), ..., contrasts = contrasts)
}

point_indices <- function(path, point) {
  count <- length(path$lambda)
  if (is.null(point)) return(seq_len(count))
  if (identical(point, "best") || identical(point, "one_se")) return(path[[point]])
  if (!is.numeric(point) || length(point) == 0L || !all(point %in% seq_len(count))) {
    abort("point must be \"best\", \"one_se\" or indices from 1 to ", count)
  }
  point
}

coef.glmamp_path <- function(object, point = NULL, ...) {
  refuse_dots(...)
  k <- point_indices(object, point)
  values <- if (is.null(point)) object$slopes else object$slopes[, k, drop = FALSE]
  if (object$has_intercept) values <- rbind(object$intercept[k], values)
  rownames(values) <- coefficient_names(object)
  if (length(point) == 1L) values[, 1L] else values
}

predict.glmamp_path <- function(object, newx = newdata, type = c("link", "response", "class"), offset = NULL,
                                point = NULL, ..., newdata = NULL) {
  refuse_dots(...)
  k <- point_indices(object, point)
  slopes <- if (is.null(point)) object$slopes else object$slopes[, k, drop = length(point) == 1L]
  predict_model(held(object), object$intercept[k], slopes, newx, match.arg(type), offset)
}

select_fit <- function(path, point = "best", progress = interactive()) {
  if (!inherits(path, "glmamp_path")) abort("path must come from glmamp_path()")
  k <- as_number(point_indices(path, point), "point")
  options <- problem_of(path)$options
  penalty <- if (path$by_lambda) list(lambda = path$lambda[k]) else list(l1 = path$l1[k], l2 = path$l2[k])
  options <- options[!startsWith(names(options), "path_")]
  options[names(penalty)] <- penalty
  options[c("start", "start_intercept")] <- list(path$slopes[, k], path$intercept[k])
  fit <- derive_fit(path, options)
  fit$call <- fit$call[!startsWith(names(fit$call), "path_")]
  fit$call[names(penalty)] <- penalty
  solve_fit(fit, progress)
}

# The penalty that varies along the path, as a named list of one vector.
path_axis <- function(path) unclass(path)[if (path$by_lambda) "lambda" else if (any(diff(path$l2) != 0)) "l2" else "l1"]

path_points <- function(path, risks) {
  columns <- c("nonzero", "objective", if (risks) c("loo", "loo_se", if (!is.null(path$classes)) "misclassification"))
  data.frame(path_axis(path), sapply(c(columns, "converged"), function(name) path[[name]], simplify = FALSE))
}

as.data.frame.glmamp_path <- function(x, ...) path_points(x, risks = !x$cancelled)

summary.glmamp_path <- function(object, point = "best", ...) summary(select_fit(object, point), ...)

confint.glmamp_path <- function(object, parm, level = NULL, point = "best", ...) {
  confint(select_fit(object, point), parm, level, ...)
}

print.glmamp_path <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  print_call(x$call)
  count <- length(x$lambda)
  tuned <- "loo" %in% names(x) && x$loo_method != "none"
  cat(sprintf("Loss: %s; %.0f rows; %.0f columns; %d penalties", x$loss, x$rows, x$columns, count),
    if (tuned) paste("; risks by", x$loo_method), "\n\n",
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
