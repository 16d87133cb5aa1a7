# The response as the library's numbers, and its classes as the user's labels.

is_classifier <- function(loss) is.character(loss) && loss[1L] %in% c("logistic", "hinge")

# A list of `y`; of the `labels` that its numbers index, if it held strings or levels; and of `failures`, if it had two
# columns.
read_response <- function(y) {
  if (is.vector(y, "numeric")) return(list(y = y))
  y <- without_integer64(load_methods(y))
  if (NCOL(y) == 2L && !inherits(y, "Surv")) {
    counts <- as.matrix(y)
    return(list(y = as.vector(counts[, 1L]), failures = as.vector(counts[, 2L])))
  }
  if (NCOL(y) != 1L) abort("the response y must have one column, but has ", NCOL(y))
  if (is.data.frame(y)) y <- y[[1L]]
  if (isS4(y) || is.array(y)) y <- as.vector(y)
  if (is.factor(y) || is.character(y)) read_labels(y) else list(y = y)
}

# The order of strings depends on the locale, so it is settled here, once.
read_labels <- function(y) {
  levels <- levels(as.factor(y))
  list(y = match(y, levels), labels = if (is.factor(y)) factor(levels, levels, ordered = is.ordered(y)) else levels)
}

check_response <- function(response, loss) {
  if (!is.null(response$labels) && !is_classifier(loss)) {
    abort("the response y holds labels, which need loss = \"logistic\" or \"hinge\"")
  }
  if (!is.null(response$failures) && !identical(as.vector(loss), "logistic")) {
    abort("the response y must have one column, unless it holds successes and failures for loss = \"logistic\"")
  }
}

# The labels as the user gave them, from the library's two codes.
class_labels <- function(problem, codes) {
  if (length(codes) == 0L) return(NULL)
  if (is.null(problem$labels)) as.vector(codes, typeof(problem$y)) else problem$labels[codes]
}

# Each row's number of trials, if the response is a number of successes.
trials_of <- function(problem) {
  failures <- problem$options[["failures"]]
  if (!is.null(failures)) as_numbers(problem$y, "y") + as_numbers(failures, "failures")
}

# The response on the scale of the fitted values.
observed <- function(model) {
  problem <- problem_of(model)
  y <- as.double(problem$y)
  trials <- trials_of(problem)
  if (!is.null(trials)) return(ifelse(trials > 0, y / trials, 0))
  if (is.null(model$classes)) return(y)
  codes <- if (is.null(problem$labels)) as.double(model$classes) else match(model$classes, problem$labels)
  share <- (y - codes[1L]) / (codes[2L] - codes[1L])
  if (model$loss == "hinge") 2 * share - 1 else share
}
