set.seed(3)
n <- 60
x <- matrix(rnorm(n * 8), n, dimnames = list(NULL, letters[1:8]))
y <- drop(x[, 1:2] %*% c(2, -1)) + rnorm(n)

# Ridge regression has a closed form, and so has its leave-one-out risk.
l2 <- c(300, 3, 30)
ridge <- function(l2) solve(crossprod(cbind(1, x)) + diag(c(0, rep(l2, 8))), t(cbind(1, x)))
risk <- vapply(l2, function(l2) {
  hat <- cbind(1, x) %*% ridge(l2)
  mean(((y - hat %*% y) / (1 - diag(hat)))^2) / 2
}, 0)
path <- glmamp_path(x, y, l2 = l2, tol = 1e-13)
expect_false("loo" %in% names(path))
expect_true(distance(coef(path), sapply(l2, function(l2) ridge(l2) %*% y)) < 1e-6)
expect_equal(rownames(coef(path)), c("(Intercept)", letters[1:8]))
expect_equal(path$loo, risk, tolerance = 1e-6)
expect_equal(path$best, which.min(risk))
expect_equal(coef(path, "best"), coef(path)[, which.min(risk)])
expect_equal(predict(path, x), cbind(1, x) %*% coef(path))
expect_equal(predict(path, x, point = 3), predict(path)[, 3])
expect_equal(residuals(path), y - fitted(path))
expect_equal(glmamp(x, y, l2 = 30, tol = 1e-13)$loo, risk[3], tolerance = 1e-6)
expect_equal(dim(coef(glmamp_path(x, y, l1 = c(9, 3), l2 = 0, intercept = FALSE))), c(8L, 2L))
expect_error(coef(path, 4), "from 1 to 3")
expect_error(coef(path, s = 0.1), "unused argument s")

# Predictions along a path are plain products, for each kind of matrix.
shift <- rnorm(n) / 10
path <- glmamp_path(x, rpois(n, exp(x[, 1] / 2)), "poisson", offset = shift, lambda = 0.8^(0:39))
links <- cbind(1, x) %*% coef(path) + shift
by_columns <- Matrix::Matrix(x, sparse = TRUE)
operator <- linear_operator(n, 8, function(v) drop(x %*% v), function(u) drop(crossprod(x, u)))
for (newx in list(x, by_columns, methods::as(by_columns, "RsparseMatrix"), operator)) {
  expect_equal(predict(path, newx, offset = shift), links)
  expect_equal(predict(path, newx, "response", shift, point = c(30, 2)), exp(links[, c(30, 2)]))
}
expect_error(predict(path, replace(x, 2, NA), offset = shift), "row 2, column 1")

# Folds follow the rows that a formula keeps.
data <- data.frame(y, x, group = rep(c("p", "q", "r"), 20))
kept <- data[-1, ]
held_out <- unsplit(lapply(split(kept, kept$group), function(rows) {
  rows$y - predict(lm(y ~ a + b, kept[kept$group != rows$group[1], ]), rows)
}), kept$group)
path <- glmamp_path(y ~ a + b, data, subset = -1, l2 = c(1e-9, 100), folds = group, tol = 1e-13)
expect_equal(path$loo[1], mean(held_out^2) / 2, tolerance = 1e-6)
expect_equal(path$loo_method, "folds")

# An automatic grid, and the fit at one of its points.
data$high <- factor(y > 0, labels = c("low", "high"))
path <- glmamp_path(high ~ . - y - group, data, loss = "logistic", alpha = 0.9, tol = 1e-10)
expect_equal(path$nonzero[1], 0)
expect_true(path$one_se <= path$best && all(coef(path, "best")[c("a", "b")] != 0))
fit <- select_fit(path, "one_se")
expect_equal(coef(fit), coef(path, "one_se"), tolerance = 1e-4)
expect_equal(coef(update(fit)), coef(fit), tolerance = 1e-4)
expect_identical(predict(fit, data, "class"), predict(path, data, "class", point = "one_se"))
expect_equal(predict(path, data, "class")[, path$one_se], sapply(predict(fit, data, "class"), as.character))
expect_equal(nrow(as.data.frame(path)), length(path$lambda))
expect_stdout(print(path), "one_se")
expect_equal(generics::glance(path)$lambda.min, path$lambda[path$best])
expect_equal(nrow(generics::tidy(path)), sum(coef(path) != 0))
for (which in c("coefficients", "risk")) {
  plot(path, which)
  expect_true(all(findInterval(log10(path$lambda), graphics::par("usr")[1:2]) == 1L))
}

expect_warning(path <- glmamp_path(x, y > 0, "logistic", l1 = c(2, 1), max_iterations = 1), "iteration limit")
expect_stdout(print(path), "WARNING")
expect_warning(path <- glmamp_path(x, y, progress = function(...) TRUE), "cancelled")
expect_stdout(print(path), "cancelled")
