# The C interface, call by call. A handle is a list of its kind, such as "fit", and its pointer.

routines <- new.env(parent = emptyenv())
tables <- new.env(parent = emptyenv())

.onLoad <- function(libname, pkgname) {
  for (routine in getDLLRegisteredRoutines(pkgname)$.Call) {
    routines[[sub("R_swig_glmamp_", "", routine$name, fixed = TRUE)]] <- routine
  }
}

# SWIG gives some routines one more argument, which they ignore.
native <- function(name, ...) {
  routine <- routines[[name]]
  if (routine$numParameters > ...length()) .Call(routine, ..., NULL) else .Call(routine, ...)
}

abort <- function(..., class = "glmamp_invalid_argument") {
  stop(errorCondition(paste0(...), class = c(class, "glmamp_error")))
}

status_classes <- paste0(
  "glmamp_", c("invalid_argument", "invalid_state", "out_of_memory", "callback_failed", "internal_error")
)

ask <- function(handle, verb, ...) native(paste0(handle$kind, "_", verb), handle$pointer, ...)

invoke <- function(handle, verb, ...) {
  status <- ask(handle, verb, ...)
  if (status != 0L) abort(ask(handle, "message"), class = status_classes[status])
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
  handle <- list(kind = kind, pointer = native(paste0(kind, "_create")))
  if (kind != "design") invoke(handle, "set_interrupt")
  handle
}

release <- function(handle) if (!is.null(handle)) ask(handle, "destroy")

# The collector cannot see a handle's memory, so a handle is freed as soon as the function that needs it returns.
local_handle <- function(kind, frame = parent.frame()) {
  handle <- new_handle(kind)
  do.call(on.exit, list(as.call(list(release, handle)), add = TRUE), envir = frame)
  handle
}

outcome_names <- function(codes) vapply(codes, function(code) native("outcome_name", code), "")

outcome_of <- function(handle) outcome_names(ask(handle, "outcome"))

glmamp_version <- function() native("version")

table_column <- function(table, field) {
  entries <- character()
  while (!is.null(entry <- native("table_entry", table, length(entries), field))) entries <- c(entries, entry)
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
  if (is.null(tables[[table]])) tables[[table]] <- setNames(table_column(table, "type"), table_column(table, "name"))
  tables[[table]]
}

result_names <- function(kind) names(table_types(kind, "results"))

as_numbers <- function(value, name) {
  if (!is.numeric(value) && !is.logical(value)) abort(name, " must be numeric, but has class ", class(value)[1L])
  if (is.double(value)) value else as.double(value)
}

set_option <- function(handle, name, value) {
  if (inherits(value, "family")) abort("loss must be a name, such as \"logistic\" or \"poisson\", and not a family")
  if (inherits(value, "glmamp_convex") && name %in% c("loss", "penalty")) {
    invoke(handle, paste0("set_", name, "_callbacks"), value)
  } else if (name == "penalty") {
    if (!is.null(value)) abort("penalty must come from convex_function(); the built-in ones are l1, l2 and lambda")
    invoke(handle, "set_penalty_callbacks", NULL)
  } else if (is.null(value)) {
    invoke(handle, "unset", name)
  } else if (is.character(value)) {
    if (length(value) != 1L) abort(name, " must be one string, but has length ", length(value))
    invoke(handle, "set_text", name, value)
  } else if (length(value) == 1L) {
    invoke(handle, "set_number", name, as_numbers(value, name))
  } else {
    invoke(handle, "set_vector", name, as_numbers(value, name), length(value))
  }
}

check_named <- function(options) {
  if (sum(nzchar(names(options))) < length(options)) abort("every option must be named")
  repeated <- anyDuplicated(names(options))
  if (repeated > 0L) abort("the option ", names(options)[repeated], " is given twice")
  options
}

# The options that have a value; the library holds the defaults of the rest.
given <- function(options) check_named(options[!vapply(options, is.null, NA)])

set_options <- function(handle, options) {
  for (name in names(options)) set_option(handle, name, options[[name]])
}

get_result <- function(handle, name) {
  type <- table_types(handle$kind, "results")[name]
  if (type %in% "vector") {
    fill(handle, "get_vector", name, length = fill_number(handle, "get_length", name))
  } else if (type %in% "text") {
    ask(handle, "get_text", name) %||% abort(ask(handle, "message"), class = "glmamp_invalid_state")
  } else if (name %in% c("path_best", "path_one_se")) {
    fill_number(handle, "get_number", name) + 1
  } else {
    fill_number(handle, "get_number", name)
  }
}

get_results <- function(handle, names = result_names(handle$kind)) {
  setNames(lapply(names, get_result, handle = handle), names)
}

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value
