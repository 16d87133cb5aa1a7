# The C interface, call by call. A handle is a list of its kind, such as "fit", and its pointer.

routines <- new.env(parent = emptyenv())
tables <- new.env(parent = emptyenv())

# A routine goes by its handle's kind and its verb, as in routines$fit$run. Those without a handle have the kind "bare".
# SWIG gives each routine that returns anything but a pointer one more argument, which it ignores.
.onLoad <- function(libname, pkgname) {
  all <- unclass(getDLLRegisteredRoutines(pkgname)$.Call)
  names(all) <- sub("R_swig_glmamp_", "", names(all), fixed = TRUE)
  routines$bare <- list2env(all)
  for (kind in c("design", "fit", "evolution", "robust_evolution", "simulation")) {
    own <- all[startsWith(names(all), kind)]
    routines[[kind]] <- list2env(setNames(own, substring(names(own), nchar(kind) + 2L)))
    tables[[kind]] <- sapply(c("options", "results"), table_types, kind = kind, simplify = FALSE)
  }
}

status_classes <- paste0(
  "glmamp_", c("invalid_argument", "invalid_state", "out_of_memory", "callback_failed", "internal_error")
)

fail <- function(handle, status) {
  abort(.Call(routines[[handle$kind]]$message, handle$pointer), class = status_classes[status])
}

invoke <- function(handle, verb, ...) {
  status <- .Call(routines[[handle$kind]][[verb]], handle$pointer, ..., NULL)
  if (status != 0L) fail(handle, status)
}

# For the calls that end in a buffer and its capacity.
fill <- function(handle, verb, ..., length) {
  buffer <- numeric(length)
  invoke(handle, verb, ..., buffer, length)
  buffer
}

# For the calls that end in a pointer to one number.
fill_number <- function(handle, verb, ...) {
  number <- numeric(1L)
  invoke(handle, verb, ..., number)
  number
}

new_handle <- function(kind) {
  handle <- list(kind = kind, pointer = .Call(routines[[kind]]$create))
  if (kind != "design") invoke(handle, "set_interrupt")
  handle
}

release <- function(handle) if (!is.null(handle)) .Call(routines[[handle$kind]]$destroy, handle$pointer)

# The collector cannot see a handle's memory, so a handle is freed as soon as the function that needs it returns.
local_handle <- function(kind, frame = parent.frame()) {
  handle <- new_handle(kind)
  do.call(on.exit, list(as.call(list(release, handle)), add = TRUE), envir = frame)
  handle
}

outcome_names <- function(codes) vapply(codes, function(code) .Call(routines$bare$outcome_name, code), "")

outcome_of <- function(handle) outcome_names(.Call(routines[[handle$kind]]$outcome, handle$pointer, NULL))

glmamp_version <- function() .Call(routines$bare$version)

table_column <- function(table, field) {
  entry_at <- function(row) .Call(routines$bare$table_entry, table, row, field)
  entries <- character()
  while (!is.null(entry <- entry_at(length(entries)))) entries <- c(entries, entry)
  entries
}

glmamp_table <- function(table = "fit_options") {
  fields <- c("name", "type", "range", "default", "description")
  rows <- as.data.frame(sapply(fields, table_column, table = table, simplify = FALSE))
  if (nrow(rows) == 0L) abort("there is no table named \"", table, "\"")
  rows
}

# The types of a table's rows, by name.
table_types <- function(kind, part) {
  table <- paste0(kind, "_", part)
  setNames(table_column(table, "type"), table_column(table, "name"))
}

result_names <- function(kind) names(tables[[kind]]$results)

# The library knows our spelling of other packages' options, so it refuses an unknown name, whatever the value.
refuse_habits <- function(handle, name, value) {
  if (!name %in% c("penalty", names(tables[[handle$kind]]$options))) set_option(handle, name, NULL)
  if (name == "loss" && inherits(value, c("family", "function"))) {
    abort("loss must be a name, such as \"logistic\" or \"poisson\", or a convex_function(), and not a family")
  }
}

# An option that is not NULL, one string or plain numbers.
set_special <- function(handle, name, value) {
  refuse_habits(handle, name, value)
  if (inherits(value, "glmamp_convex") && name %in% c("loss", "penalty")) {
    invoke(handle, paste0("set_", name, "_callbacks"), value)
  } else if (name == "penalty") {
    if (!is.null(value)) abort("penalty must come from convex_function(); the built-in ones are l1, l2 and lambda")
    invoke(handle, "set_penalty_callbacks", NULL)
  } else if (is.character(value) && length(value) != 1L) {
    abort(name, " must be one string, but has length ", length(value))
  } else {
    if (!is.character(value)) value <- as_numbers(value, name)
    set_option(handle, name, `attributes<-`(value, NULL))
  }
}

set_options <- function(handle, options) {
  special <- .Call(routines[[handle$kind]]$set_options, handle$pointer, options, NULL)
  if (is.integer(special)) fail(handle, special)
  for (name in special) set_special(handle, name, options[[name]])
}

set_option <- function(handle, name, value) set_options(handle, setNames(list(value), name))

get_results <- function(handle, names = result_names(handle$kind)) {
  kind <- handle$kind
  results <- .Call(routines[[kind]]$get_results, handle$pointer, names, tables[[kind]]$results, NULL)
  if (is.list(results)) results else fail(handle, results)
}

get_result <- function(handle, name) {
  value <- get_results(handle, name)[[1L]]
  if (name == "path_best" || name == "path_one_se") value + 1 else value
}
