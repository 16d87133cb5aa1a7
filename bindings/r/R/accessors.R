# The methods of stats that read a model's inputs.

row_weights <- function(model) {
  problem <- problem_of(model)
  weights <- problem$options[["weights"]]
  if (is.object(weights)) weights <- as_numbers(weights, "weights")
  trials <- trials_of(problem)
  if (is.null(trials)) weights else trials * (weights %||% 1)
}

# stats passes use.fallback, which is for classes that cannot count their rows.
nobs.glmamp_model <- function(object, use.fallback = FALSE, ...) { # nolint: object_name_linter.
  refuse_dots(...)
  weights <- row_weights(object)
  if (is.null(weights)) object$rows else sum(weights > 0)
}

weights.glmamp_model <- function(object, type = "prior", ...) {
  refuse_dots(...)
  as_choice(type, "type", "prior")
  napredict(object$na.action, row_weights(object))
}

# as.formula() passes env, which is for formulas that have no environment.
formula.glmamp_model <- function(x, env = NULL, ...) {
  refuse_dots(...)
  formula(x$terms %||% abort("this model was not fitted with a formula"))
}

model.matrix.glmamp_model <- function(object, ...) {
  refuse_dots(...)
  as_design(problem_of(object)$x)
}

# The default method drops an argument that has no name.
update.glmamp_model <- function(object, formula., ..., evaluate = TRUE) { # nolint: object_name_linter.
  if (sum(nzchar(...names())) < ...length()) refuse_argument("")
  NextMethod()
}
