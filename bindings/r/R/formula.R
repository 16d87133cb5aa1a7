# Formulas and data frames. The "coding" that they leave in a model turns new data into the same columns.

without_intercept <- function(x) x[, attr(x, "assign") != 0L, drop = FALSE]

encode_frame <- function(frame, contrasts = NULL) {
  terms <- attr(frame, "terms")
  x <- model.matrix(terms, frame, contrasts)
  coding <- list(
    terms = terms, xlevels = .getXlevels(terms, frame), contrasts = attr(x, "contrasts"),
    assign = Filter(identity, attr(x, "assign")), na.action = attr(frame, "na.action")
  )
  list(x = without_intercept(x), coding = coding)
}

# A data frame given as x, with its factors and strings expanded.
encode_columns <- function(x, intercept) {
  incomplete <- Find(function(column) anyNA(x[[column]]), names(x))
  if (!is.null(incomplete)) abort("the column ", incomplete, " of x has missing values: use a formula to drop rows")
  formula <- as.formula(if (intercept) "~ ." else "~ . - 1", env = baseenv())
  encode_frame(model.frame(formula, x, drop.unused.levels = TRUE))
}

# Calls the matrix method `method` for the formula method's `call`.
from_formula <- function(method, call, caller, ..., contrasts, intercept = NULL, folds) {
  wanted <- match(c("formula", "data", "subset", "weights", "offset", "na.action", "folds"), names(call), 0L)
  frame <- eval(as.call(c(quote(stats::model.frame), as.list(call)[wanted], drop.unused.levels = TRUE)), caller)
  if (attr(attr(frame, "terms"), "response") == 0L) abort("the formula has no response")
  if (!is.null(intercept)) attr(attr(frame, "terms"), "intercept") <- as.integer(intercept)
  encoded <- encode_frame(frame, contrasts)
  model <- method(encoded$x, model.response(frame), ...,
    weights = model.weights(frame), offset = model.offset(frame), folds = frame[["(folds)"]],
    intercept = attr(encoded$coding$terms, "intercept") == 1L
  )
  call[[1L]] <- model$call[[1L]]
  model[c("call", names(encoded$coding))] <- c(list(call), encoded$coding)
  model
}

# The rows of `data` without missing values, as a matrix and an offset, and which rows those are.
encode_new_frame <- function(model, data, offset) {
  terms <- delete.response(model$terms)
  if (is.matrix(data)) data <- as.data.frame(data)
  frame <- model.frame(terms, data, na.action = na.pass, xlev = model$xlevels)
  .checkMFClasses(attr(terms, "dataClasses"), frame)
  if (is.null(offset) && !is.null(model$call$formula)) {
    offset <- eval(model$call$offset, data, environment(terms))
  }
  offset <- checked_offset(offset, nrow(frame))
  if (!is.null(model.offset(frame))) offset <- model.offset(frame) + (offset %||% 0)
  x <- without_intercept(model.matrix(terms, frame, contrasts.arg = model$contrasts))
  if (!anyNA(x) && !anyNA(offset)) return(list(x = x, offset = offset))
  complete <- setNames(complete.cases(x, offset), rownames(x))
  list(x = x[complete, , drop = FALSE], offset = offset[complete], complete = complete)
}
