# Columns by name: those of new rows, of options and of tests. A name that could mean two columns is an error.

numbered_names <- function(intercept, columns) .Call(routines$bare$numbered_names, intercept, columns, NULL)

coefficient_names <- function(model) {
  if (is.null(model$column_names)) return(numbered_names(model$has_intercept, model$columns))
  c(if (model$has_intercept) "(Intercept)", model$column_names)
}

# A formula puts backticks round a name such as "dose mg", and a user may or may not.
comparable <- function(names) replace(gsub("`", "", names, fixed = TRUE), is.na(names), "")

describe_column <- function(name) if (nzchar(name)) paste("the column", name) else "a column without a name"

# Where each of `names` is among those of `owner`.
locate <- function(names, among, owner) {
  names <- comparable(names)
  among <- comparable(among)
  absent <- setdiff(names, among)
  if (length(absent) > 0L) abort(owner, " lacks ", describe_column(absent[1L]))
  repeated <- intersect(names, among[duplicated(among)])
  if (length(repeated) > 0L) abort(owner, " has ", describe_column(repeated[1L]), " more than once")
  match(names, among)
}

is_unnamed <- function(names) !any(nzchar(comparable(names)))

# Puts the columns of new rows in the training order. They go by position only if either side has no names.
match_columns <- function(x, columns) {
  if (is.null(columns) || identical(colnames(x), columns)) return(x)
  if (is.data.frame(x) && any(vapply(x, is.matrix, NA))) x <- as_design(x, "newx")
  if (is_unnamed(colnames(x)) || is_unnamed(columns) || identical(colnames(x), columns)) return(x)
  locate(columns, columns, "newx must have the training columns in their order, since the model")
  x[, locate(columns, colnames(x), "newx"), drop = FALSE]
}

# Options with a value for each column may name the columns. The others then take these values.
column_defaults <- c(penalty_factor = 1, lower = -Inf, upper = Inf, start = 0, tested = 0)

match_column_option <- function(values, option, columns, count) {
  named <- names(values)
  if (identical(named, columns) || is_unnamed(named)) return(values)
  among <- columns %||% numbered_names(FALSE, count)
  if (is.null(columns) && length(values) == count && !any(named %in% among)) return(values)
  locate(named, named, option)
  places <- locate(named, among, paste(option, "names what is not a column: x"))
  replace(rep(column_defaults[[option]], count), places, as_numbers(values, option))
}

# The columns that indices, column names or the labels of a formula's terms stand for.
tested_columns <- function(fit, columns) {
  names <- fit$column_names %||% numbered_names(FALSE, fit$columns)
  labels <- comparable(attr(fit$terms, "term.labels")[fit$assign])
  columns <- if (is.character(columns)) comparable(columns) else as_numbers(columns, "columns")
  known <- if (is.character(columns)) c(comparable(names), labels) else seq_len(fit$columns)
  if (!all(columns %in% known)) abort("the fit has no column or term ", setdiff(columns, known)[1L])
  if (!is.character(columns)) return(columns)
  c(which(labels %in% columns), locate(setdiff(columns, labels), names, "the fit"))
}
