# An integer64 counts as the doubles of the same values, wherever it is given.
u <- c(1, 1, -1, -1, 2, 0)
w <- c(1, 2, 1, 3, 2, 1)
y <- c(6, 4, 1, 0, 9, 3)
x <- cbind(u, w)
uses <- function(as) {
  data <- data.frame(f = factor(c(1, 1, 1, 2, 2, 2)))
  data[c("u", "w", "y")] <- list(as(u), as(w), as(y))
  outside <- as(u) # nolint: object_usage_linter.
  fit <- glmamp(x, y)
  path <- glmamp_path(x, y, l2 = as(c(4, 1)), folds = as(c(-1, -2, 0, -1, -2, 0)))
  by_formula <- glmamp(y ~ poly(u, 2) + offset(u / 2), data, weights = w, offset = w, subset = u > -5)
  list(
    coef(glmamp(as(x), as(y), weights = as(w), offset = as(w), l2 = as(2), upper = as(c(u = 1)))),
    coef(glmamp(as(u), data["y"])), coef(glmamp(data[c("u", "w")], y)), predict(glmamp(data[c("u", "f")], y), data),
    predict(fit, as(x), offset = as(w), threads = as(1)), predict(fit, data), predict(fit, as(c(2, 3))),
    confint(fit, as(2)), lr_test(fit, as(2))$p.value, path$loo, coef(path, as(2)),
    predict(glmamp(w, as(sign(u - 0.5)), "logistic"), type = "class"), weights(glmamp(x, y, weights = as(w))),
    coef(glmamp(u, as(cbind(w, y)), "logistic")), residuals(glmamp(x, as(y))),
    predict(by_formula, data), coef(glmamp(y ~ scale(outside))), coef(glmamp(data$y ~ I(data$u / 2))),
    state_evolution(as(2:3))$mse, trajectory(state_evolution(2), as(2))
  )
}
expected <- uses(identity)
actual <- uses(integer64)
for (k in seq_along(expected)) expect_equal(actual[[k]], expected[[k]], info = k)

# The least integer, whose bits are those of -0, marks a missing value.
missing <- structure(c(1, 0, -0, 0, 0, 0) * 2^-1074, class = "integer64")
expect_error(glmamp(missing, y), "row 3")
expect_warning(glmamp(x, y, l2 = structure(2 + 2^-51, class = "integer64")), "rounded")

# With bit64 loaded, the class has methods of its own.
if (requireNamespace("bit64", quietly = TRUE)) {
  expect_identical(integer64(u), bit64::as.integer64(u))
  expect_equal(uses(integer64), expected)
}
