# The rows to predict at: a matrix in the training columns, and an offset.

checked_offset <- function(offset, rows) {
  if (is.null(offset)) return(NULL)
  if (length(offset) != rows) abort("offset has length ", length(offset), ", but there are ", rows, " rows")
  as_numbers(offset, "offset")
}

# Without newx, the training rows. After a formula, `complete` marks the rows of newx that have no missing value.
prediction_rows <- function(model, newx, offset) {
  if (is.null(newx)) {
    if (!is.null(offset)) abort("offset is given without newx")
    problem <- problem_of(model)
    return(list(x = as_design(problem$x), offset = checked_offset(problem$options[["offset"]], model$rows)))
  }
  if (!is.null(model$terms)) {
    rows <- encode_new_frame(model, newx, offset)
  } else {
    if (!is.list(newx)) newx <- without_integer64(load_methods(newx))
    if (is.vector(newx, "numeric") && model$columns > 1L) newx <- t(newx)
    x <- as_design(match_columns(newx, model$column_names), "newx")
    rows <- list(x = x, offset = checked_offset(offset, nrow(x)))
  }
  if (model$has_offset && is.null(rows$offset)) abort("the model was fitted with an offset, so newx needs one too")
  rows
}

# An expression's value on the first of the new rows alone, or NULL if that fails. One that reads the training rows,
# such as train$x, has as many values as they have.
on_first_row <- function(expression, scope) {
  first <- function(column) utils::head(column, 1L)
  data <- lapply(as.list(scope$data)[intersect(all.vars(expression), names(scope$data))], first)
  tryCatch(suppressWarnings(eval(expression, data, scope$environment)), error = function(error) NULL)
}

# The value of an offset's expression, or NULL unless each row's comes from that row of the new data.
offset_from <- function(expression, scope) {
  alone <- on_first_row(expression, scope)
  if (length(alone) > 1L || is.null(alone)) return(NULL)
  values <- as.vector(as_numbers(eval(expression, scope$data, scope$environment), "offset"))
  if (isTRUE(all.equal(utils::head(values, 1L), as.vector(as_numbers(alone, "offset"))))) values
}

# The sum of the formula's offset() `terms` and of the fit's `argument`. `offset` stands for the argument, and for any
# term that the new data do not give.
new_offset <- function(terms, argument, scope, offset, rows) {
  expressions <- c(terms, if (is.null(offset)) argument)
  values <- lapply(expressions, offset_from, scope)
  absent <- vapply(values, is.null, NA)
  if (is.null(offset) && any(absent)) {
    abort("the offset ", deparse(expressions[absent][[1L]], nlines = 1L), " is not a function of each row of newdata, ",
      "so predict() needs the argument offset"
    )
  }
  if (all(!is.null(offset), length(terms) > 0L, !absent, is.null(argument))) {
    abort("offset is given, but newdata gives the formula's ", deparse(terms[[1L]], nlines = 1L), " already")
  }
  Reduce(`+`, lapply(c(values[!absent], if (!is.null(offset)) list(offset)), checked_offset, rows))
}

# The model frame of the predictors alone, since the new data need not give the offsets.
predictor_frame <- function(terms, scope, levels) {
  kept <- setdiff(seq_len(length(attr(terms, "variables")) - 1L), attr(terms, "offset"))
  for (name in c("variables", "predvars")) attr(terms, name) <- attr(terms, name)[c(1L, kept + 1L)]
  if (is.matrix(attr(terms, "factors"))) attr(terms, "factors") <- attr(terms, "factors")[kept, , drop = FALSE]
  attr(terms, "offset") <- NULL
  environment(terms) <- scope$environment
  for (variable in as.list(attr(terms, "predvars"))[-1L]) {
    if (NROW(on_first_row(variable, scope)) > 1L) {
      abort("the variable ", deparse(variable, nlines = 1L), " does not come from newdata")
    }
  }
  frame <- without_integer64(model.frame(terms, scope$data, na.action = na.pass, xlev = levels))
  .checkMFClasses(attr(terms, "dataClasses"), frame)
  frame
}

encode_new_frame <- function(model, data, offset) {
  terms <- delete.response(model$terms)
  if (is.matrix(data)) data <- as.data.frame(without_integer64(data))
  if (is.environment(data)) data <- as.list(data)
  if (!is.list(data)) abort("newdata must be a data frame, but is a ", class(data)[1L])
  argument <- if ("(offset)" %in% names(attr(terms, "dataClasses"))) list(model$call[["offset"]])
  scope <- variable_scope(c(all.vars(terms), all.vars(argument[[1L]])), data, environment(terms))
  frame <- predictor_frame(terms, scope, model$xlevels)
  x <- without_intercept(model.matrix(attr(frame, "terms"), frame, contrasts.arg = model$contrasts))
  offset <- new_offset(as.list(attr(terms, "variables"))[attr(terms, "offset") + 1L], argument, scope, offset, nrow(x))
  if (!anyNA(x) && !anyNA(offset)) return(list(x = x, offset = offset))
  complete <- setNames(complete.cases(cbind(x, offset)), rownames(x))
  list(x = x[complete, , drop = FALSE], offset = offset[complete], complete = complete)
}
