# Checks and conversions of the arguments that users give.

abort <- function(..., class = "glmamp_invalid_argument") {
  stop(errorCondition(paste0(...), class = c(class, "glmamp_error")))
}

warn <- function(..., class) warning(warningCondition(paste0(...), class = class))

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

# R takes an integer64 for a double, and misreads its bits. This converts one, or those in a data frame or a list.
without_integer64 <- function(value) {
  if (inherits(value, "integer64")) {
    numbers <- .Call(routines$bare$from_integer64, value, NULL)
    attributes(numbers) <- attributes(value)[intersect(c("dim", "dimnames", "names"), names(attributes(value)))]
    return(numbers)
  }
  if (!is.list(value)) return(value)
  for (k in which(vapply(value, inherits, NA, "integer64"))) value[[k]] <- without_integer64(value[[k]])
  value
}

as_numbers <- function(value, name) {
  if (!is.numeric(value) && !is.logical(value)) abort(name, " must be numeric, but has class ", class(value)[1L])
  if (is.object(value)) value <- without_integer64(value)
  if (is.double(value)) value else as.double(value)
}

as_number <- function(value, name) {
  if (length(value) != 1L) abort(name, " must be one number, but has length ", length(value))
  as_numbers(value, name)
}

as_count <- function(value, name) {
  value <- as_number(value, name)
  if (!isTRUE(value >= 1 && value %% 1 == 0)) abort(name, " must be a whole number, at least 1")
  value
}

as_flag <- function(value, name) {
  value <- as_number(value, name)
  if (!value %in% 0:1) abort(name, " is ", value, ", but must be TRUE or FALSE")
  value == 1
}

# As match.arg, with a message that names the argument.
as_choice <- function(value, name, choices) {
  if (is.null(value) || identical(value, choices)) return(choices[1L])
  chosen <- if (is.character(value) && length(value) == 1L) pmatch(value, choices) else NA
  if (is.na(chosen)) abort(name, " must be ", paste0("\"", choices, "\"", collapse = " or "))
  choices[chosen]
}

check_named <- function(options) {
  names <- names(options)
  if (sum(nzchar(names)) < length(options)) abort("every option must be named")
  repeated <- anyDuplicated.default(names)
  if (repeated > 0L) abort("the option ", names[repeated], " is given twice")
  options
}

# The options that have a value; the library holds the defaults of the rest.
given <- function(options) check_named(.Call(routines$bare$without_nulls, options, NULL))

# What stands here for the arguments of the methods of glmnet, lm, glm, rlm and rq. The library does the same for
# the options of a fit.
method_habits <- c(
  s = "a path takes point = \"best\", \"one_se\" or an index; for a penalty, give lambda",
  newoffset = "predict() takes offset",
  se = "summary() takes inference = \"corrected\" or \"classical\"",
  se.fit = "standard errors are for coefficients only, in summary()",
  interval = "intervals are for coefficients only, in confint()",
  xvar = "a path is drawn against the penalty that it varies"
)

refuse_argument <- function(name) {
  if (!isTRUE(nzchar(name))) abort("unused argument without a name")
  abort("unused argument ", name, if (name %in% names(method_habits)) paste0(": ", method_habits[[name]]))
}

# A generic forces `...` on its methods, which must not drop what it holds.
refuse_dots <- function(...) if (...length() > 0L) refuse_argument(...names()[1L])

# For a method that passes on the arguments named in `.known`.
refuse_others <- function(.known, ...) {
  others <- setdiff(...names() %||% character(...length()), .known)
  if (length(others) > 0L) refuse_argument(others[1L])
}

# A list of columns as a data frame, under the arguments that data.frame() passes to as.data.frame.
# nolint start: object_name_linter.
as_table <- function(.table, row.names = NULL, optional = FALSE, ..., stringsAsFactors = FALSE) {
  refuse_dots(...)
  as.data.frame(as.list(.table), row.names = row.names, optional = optional, stringsAsFactors = stringsAsFactors)
}
# nolint end
