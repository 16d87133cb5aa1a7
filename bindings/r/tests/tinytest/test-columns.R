# Columns by name. On this orthogonal design least squares gives (3; 2, 0.5), and the lasso with l1 = 1 (3; 1.75, 0.25).
u <- c(1, 1, -1, -1)
v <- c(1, -1, 1, -1)
x <- cbind(u, v)
y <- c(5.75, 4.25, 1.25, 0.75)
refused <- "glmamp_invalid_argument"

fit <- glmamp(x, y)
expect_equal(predict(fit, cbind(w = 9, v, u)), 3 + 2 * u + v / 2)
expect_equal(predict(fit, newdata = data.frame(id = "a", v = 1, u = 2)), 7.5)
expect_equal(predict(fit, c(v = 1, u = 2)), 7.5)
expect_equal(predict(fit, Matrix::Matrix(cbind(v, u), sparse = TRUE)), 3 + 2 * u + v / 2)
expect_equal(predict(fit, unname(x)), 3 + 2 * u + v / 2)
expect_error(predict(fit, cbind(u)), "lacks the column v", class = refused)
expect_error(predict(fit, cbind(V = v, U = u)), "lacks the column u", class = refused)
expect_error(predict(fit, cbind(v, u, u = 0)), "column u more than once", class = refused)
expect_error(predict(fit, data.frame(v, u, u, check.names = FALSE)), "column u more than once", class = refused)
nested <- data.frame(m = I(x))
expect_equivalent(predict(glmamp(nested, y), nested), 3 + 2 * u + v / 2)

# With the product the fit is exact. One blank name is a name like any other; two are not.
for (blank in c("", NA)) {
  fit <- glmamp(`colnames<-`(cbind(u, v, u * v), c("u", "v", blank)), y)
  expect_equal(predict(fit, cbind(u * v, v, u)), y)
  expect_error(predict(fit, cbind(v, u, w = u * v)), "lacks a column without a name")
  expect_error(predict(fit, cbind(v, u, 1, u * v)), "without a name more than once")
}
for (twice in list(cbind(u, +v, u * v), cbind(u, w = v, w = u * v))) {
  fit <- glmamp(twice, y)
  expect_equal(predict(fit, twice), y)
  expect_error(predict(fit, twice[, 3:1]), "in their order", class = refused)
}
expect_error(glmamp(twice, y, lower = c(w = 0)), "column w more than once")
expect_error(confint(fit, "w"), "column w more than once")
expect_error(lr_test(fit, "w"), "column w more than once")

# Options for each column may name them, also by the numbered names of a matrix that has none.
expect_equivalent(coef(glmamp(x, y, l1 = 1, penalty_factor = c(v = 0), tol = 1e-12)), c(3, 1.75, 0.5))
expect_equivalent(coef(glmamp(x, y, upper = c(v = 9, u = 1))), c(3, 1, 0.5))
expect_equivalent(coef(glmamp(unname(x), y, upper = c(x2 = 0.25))), c(3, 2, 0.25))
expect_equivalent(coef(glmamp(unname(x), y, upper = c(a = 9, b = 0.25))), c(3, 2, 0.25))
expect_error(glmamp(x, y, lower = c(w = 0)), "not a column")
expect_error(glmamp(unname(x), y, lower = c(v = 0)), "not a column")
expect_error(glmamp(x, y, lower = c(u = 0, u = 1)), "column u more than once")

# Names that are not syntactic, with or without the backticks that a formula gives them.
data <- data.frame(y, "dose mg" = u, "site id" = factor(-v), check.names = FALSE)
p_values <- coef(summary(lm(y ~ ., data)))[, 4]
fitters <- list(function(...) glmamp(data[-1], y, ...), function(...) glmamp(y ~ ., data, ...))
for (fitter in fitters) {
  for (name in c("dose mg", "`dose mg`")) {
    expect_equivalent(coef(fitter(upper = setNames(1, name))), c(3.5, 1, -1))
    expect_equivalent(lr_test(fitter(), name)$p.value, p_values[2], tolerance = 1e-6)
    expect_equal(mean(confint(fitter(), name)), 2)
  }
  expect_equivalent(lr_test(fitter(), "site id")$p.value, p_values[3], tolerance = 1e-6)
  expect_equivalent(predict(fitter(), data[3:2]), 3 + 2 * u + v / 2)
}
