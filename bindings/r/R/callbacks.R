# R functions that the library calls. Each is wrapped so that it returns exactly the numbers that the bridge expects.

check_function <- function(f, name) if (!is.function(f)) abort(name, " must be a function")

returned <- function(value, count, name) {
  if (isS4(value)) value <- as.vector(value)
  if (length(value) != count || !(is.numeric(value) || is.logical(value))) {
    abort(name, " must be ", count, " numbers, but has length ", length(value), " and class ", class(value)[1L],
      class = "glmamp_callback_failed"
    )
  }
  as.double(as_numbers(value, name))
}

pointwise <- function(f, name) {
  check_function(f, name)
  function(label, point) returned(f(label, point), length(point), paste("the result of", name))
}

convex_function <- function(value, prox) {
  check_function(prox, "prox")
  joined <- function(label, point, step) {
    result <- prox(label, point, step)
    if (!is.list(result)) abort("prox must return list(prox = , slope = )", class = "glmamp_callback_failed")
    c(returned(result[["prox"]], length(point), "prox"), returned(result[["slope"]], length(point), "slope"))
  }
  structure(list(value = pointwise(value, "value"), prox = joined), class = "glmamp_convex")
}

linear_operator <- function(rows, columns, multiply, multiply_transposed, spectrum = NULL) {
  size <- c(as_numbers(rows, "rows"), as_numbers(columns, "columns"))
  if (length(size) != 2L || !isTRUE(all(size >= 1 & size <= 2^53 & size %% 1 == 0))) {
    abort("rows and columns must each be one positive whole number")
  }
  check_function(multiply, "multiply")
  check_function(multiply_transposed, "multiply_transposed")
  products <- list(
    function(v) returned(multiply(v), size[1L], "the result of multiply"),
    function(v) returned(multiply_transposed(v), size[2L], "the result of multiply_transposed")
  )
  structure(list(size = size, products = products, spectrum = spectrum), class = "glmamp_operator")
}

dim.glmamp_operator <- function(x) x$size

# A status line that appears only once a run has taken a while.
status_line <- function(delay = getOption("glmamp.progress_delay", 2)) {
  clock <- function() proc.time()[["elapsed"]]
  due <- clock() + delay
  shown <- FALSE
  list(
    report = function(iteration, objective, certificate) {
      if (clock() >= due) {
        due <<- clock() + 0.25
        shown <<- TRUE
        message(sprintf("\rstep %.0f: objective %-14.8g certificate %-8.1e", iteration, objective, certificate),
          appendLF = FALSE
        )
      }
      0
    },
    close = function() if (shown) message("")
  )
}

run_with_progress <- function(handle, progress, verb = "run") {
  if (isFALSE(progress)) return(invoke(handle, verb))
  if (!isTRUE(progress) && !is.function(progress)) abort("progress must be TRUE, FALSE or a function")
  watcher <- if (isTRUE(progress)) status_line() else list(report = function(...) as.double(isTRUE(progress(...))))
  invoke(handle, "set_progress", watcher$report)
  on.exit({
    invoke(handle, "set_progress", NULL)
    if (isTRUE(progress)) watcher$close()
  })
  invoke(handle, verb)
}
