# Formulas and data frames. The "coding" that they leave in a model turns new data into the same columns.

# What glmamp() and glmamp_path() dispatch on. As in lm, a formula may be named, a string, or not yet evaluated.
dispatched <- function(x, names) {
  if (any(names == "formula") || is.call(x) || is.character(x) && length(x) == 1L) ~1 else x
}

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

# The `data` and the `environment` in which to find `variables`, with any integer64 among them as doubles.
variable_scope <- function(variables, data, environment) {
  if (is.environment(data)) return(variable_scope(variables, NULL, data))
  for (k in which(names(data) %in% variables | "." %in% variables)) {
    if (inherits(data[[k]], "integer64")) data[[k]] <- without_integer64(data[[k]])
  }
  outside <- mget(setdiff(variables, names(data)), environment, inherits = TRUE, ifnotfound = list(NULL))
  outside <- Filter(function(value) inherits(value, c("integer64", "data.frame")), outside)
  list(data = data, environment = list2env(lapply(outside, without_integer64), parent = environment))
}

# The model frame of a formula method's `call`. The arguments with a value for each row are found as variables are.
frame_of_call <- function(call, caller, formula, data) {
  if (is.function(data) || inherits(data, "family")) abort("data must be a data frame; a family is given as loss")
  formula <- as.formula(formula, env = caller)
  by_row <- as.list(call)[intersect(c("subset", "weights", "offset", "folds", "failures"), names(call))]
  home <- environment(formula) %||% caller
  scope <- variable_scope(all.vars(as.call(c(quote(list), formula, by_row))), data, home)
  environment(formula) <- scope$environment
  arguments <- c(alist(formula, data), by_row, as.list(call)[names(call) == "na.action"], drop.unused.levels = TRUE)
  frame <- eval(as.call(c(quote(stats::model.frame), arguments)), list(formula = formula, data = scope$data), caller)
  environment(attr(frame, "terms")) <- home
  without_integer64(frame)
}

# Calls the matrix method for a formula method's call. The dots in the names keep users' options from matching them.
from_formula <- function(.method, .call, .caller, .formula, .data, ..., contrasts, intercept = NULL, folds, failures) {
  frame <- frame_of_call(.call, .caller, .formula, .data)
  if (attr(attr(frame, "terms"), "response") == 0L) abort("the formula has no response")
  if (!is.null(intercept)) attr(attr(frame, "terms"), "intercept") <- as.integer(as_flag(intercept, "intercept"))
  encoded <- encode_frame(frame, contrasts)
  model <- .method(encoded$x, model.response(frame), ...,
    weights = model.weights(frame), offset = model.offset(frame), folds = frame[["(folds)"]],
    failures = frame[["(failures)"]], intercept = attr(encoded$coding$terms, "intercept") == 1L
  )
  .call[[1L]] <- model$call[[1L]]
  model[c("call", names(encoded$coding))] <- c(list(.call), encoded$coding)
  model
}
