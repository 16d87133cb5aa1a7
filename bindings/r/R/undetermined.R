# Warnings of numbers that the data do not determine, from the library's result "null_direction".

has_unpenalised_column <- function(problem) {
  any(as_numbers(problem$options[["penalty_factor"]] %||% 1, "penalty_factor") == 0)
}

# That result for each point of a path. It concerns only unpenalised columns, so the points with a penalty share one.
read_null_directions <- function(handle, problem) {
  unpenalised <- get_result(handle, "path_l1") + get_result(handle, "path_l2") == 0
  directions <- rep(list(numeric()), length(unpenalised))
  for (points in list(which(unpenalised), which(!unpenalised & has_unpenalised_column(problem)))) {
    if (length(points) == 0L) next
    invoke(handle, "select", points[1L] - 1)
    directions[points] <- list(get_result(handle, "null_direction"))
  }
  directions
}

# A model of format 1 does not hold the result, so it repeats its fit if that could find a direction.
recomputed_null_direction <- function(model) {
  problem <- model[["problem"]]
  if (is.null(problem) || was_cancelled(model)) return(NULL)
  if (all(model$l1 + model$l2 > 0) && !has_unpenalised_column(problem)) return(NULL)
  remembered(model, "null_direction", function(handle) {
    if (problem$is_path) read_null_directions(handle, problem) else get_result(handle, "null_direction")
  })
}

# The distinct directions of a fit, or of some points of a path.
null_directions <- function(model, points = 1L) {
  directions <- if (model$format == 1L) recomputed_null_direction(model) else model[["null_direction"]]
  if (!is.list(directions)) return(if (length(directions) > 0L) list(directions))
  directions <- directions[points]
  unique(directions[lengths(directions) > 0L])
}

listed <- function(names, most = 5L) {
  paste0(toString(utils::head(names, most)), if (length(names) > most) paste(" and", length(names) - most, "more"))
}

warn_undetermined_coefficients <- function(model, points = 1L) {
  directions <- null_directions(model, points)
  if (length(directions) == 0L) return()
  moved <- Reduce(`|`, lapply(directions, `!=`, 0))
  warn("the data do not determine the coefficients of ",
    listed(coefficient_names(model)[if (model$has_intercept) moved else moved[-1L]]),
    ", so these are one of many solutions: drop collinear columns or add a penalty",
    class = "glmamp_undetermined"
  )
}

# `rows` are those of prediction_rows(), as `design`.
warn_undetermined_rows <- function(directions, design, rows) {
  count <- nrow(rows$x)
  moved <- logical(count)
  for (direction in directions) {
    slopes <- direction[-1L]
    change <- fill(design, "predict", "square", direction[1L], slopes, length(slopes), NULL, FALSE, length = count)
    moved <- moved | abs(change) > 1
  }
  if (!any(moved)) return()
  warn("the fit is rank-deficient, and the data do not determine the predictions for the rows ",
    listed((rownames(rows$x) %||% seq_len(count))[moved]),
    class = "glmamp_undetermined"
  )
}
