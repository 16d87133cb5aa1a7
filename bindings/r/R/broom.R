# Methods for the generics that broom uses, under broom's names. They are registered when that package is loaded.
# nolint start: object_name_linter.

tidy.glmamp <- function(x, conf.int = FALSE, conf.level = 0.95, inference = NULL, ..., exponentiate = FALSE) {
  refuse_dots(...)
  if (missing(conf.int) && !missing(conf.level)) abort("conf.level has no effect without conf.int = TRUE")
  table <- summary(x, inference)$coefficients
  if (conf.int) table <- cbind(table, confint(x, level = conf.level, inference = inference))
  # As in broom, the standard error and the test stay on the scale of the linear predictor.
  if (exponentiate) table[, -(2:4)] <- exp(table[, -(2:4)])
  colnames(table) <- c("estimate", "std.error", "statistic", "p.value", if (conf.int) c("conf.low", "conf.high"))
  data.frame(term = rownames(table), table, row.names = NULL)
}

glance.glmamp <- function(x, ...) {
  refuse_dots(...)
  data.frame(
    unclass(x)[c("loss", "l1", "l2", "objective", "gap", "iterations", "converged")],
    nonzero = sum(x$slopes != 0), nobs = nobs(x)
  )
}

tidy.glmamp_path <- function(x, return_zeros = FALSE, ...) {
  refuse_dots(...)
  values <- coef(x)
  at <- which(values != 0 | return_zeros, arr.ind = TRUE, useNames = FALSE)
  data.frame(
    term = rownames(values)[at[, 1L]], step = at[, 2L], estimate = values[at], lapply(path_axis(x), `[`, at[, 2L])
  )
}

glance.glmamp_path <- function(x, ...) {
  refuse_dots(...)
  axis <- path_axis(x)
  chosen <- setNames(as.list(axis[[1L]][c(x$best, x$one_se)]), paste0(names(axis), c(".min", ".1se")))
  data.frame(chosen, loo = x$loo[x$best], converged = all(x$converged), nobs = nobs(x))
}

# nolint end
