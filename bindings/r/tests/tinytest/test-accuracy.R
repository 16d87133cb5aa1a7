# With every default, a fit's coefficients are right to the digits that it prints.
for (huge in c(1e6, 1e12, 1e15)) {
  expect_true(distance(coef(glmamp(1:9, c(3, 6, 6, huge, 11, 14, 14, 17, 19), "quantile")), c(1, 2)) < 1e-6)
}

groups <- data.frame(g = gl(3, 3), y = c(1, 2, 3, 4, 6, 8, 5e8, 1e9, 1.5e9))
means <- predict(glmamp(y ~ g, groups, loss = "poisson"), groups[c(1, 4, 7), ], "response")
expect_true(distance(means / c(2, 6, 1e9), c(1, 1, 1)) < 1e-5)

y <- c(1, 2, 4, 8, 15)
expect_equal(coef(glmamp(y ~ 1)), c("(Intercept)" = 6))
expect_equal(coef(glmamp(y ~ 1, loss = "absolute")), c("(Intercept)" = 4))
expect_stdout(print(summary(glmamp(y ~ 1))), "Intercept")

set.seed(6)
x <- matrix(rnorm(1000 * 200), 1000)
y <- drop(x %*% rnorm(200)) + rnorm(1000)
peer <- coef(lm(y ~ x))
expect_true(distance(coef(glmamp(x, y)), peer) < 1e-6 * max(abs(peer)))

# Nearly collinear columns have lm's standard errors and leverages.
near <- cbind(x[, 1], x[, 1] + 1e-6 * x[, 2])
fit <- glmamp(near, y)
peer <- lm(y ~ near)
expect_equivalent(fit$standard_errors, coef(summary(peer))[, 2], tolerance = 1e-4)
expect_equal(fit$loo, mean(rstandard(peer, type = "predictive")^2) / 2, tolerance = 1e-6)

# An exact fit has no tests.
exact <- summary(glmamp(1:7, c(3, 5, 7, 509, 11, 13, 15), "huber"))
expect_true(all(is.na(coef(exact)[, 4])) && grepl("exact", exact$inference_note))

wrong <- linear_operator(1000, 200, function(v) x %*% v, function(u) 2 * crossprod(x, u))
expect_error(glmamp(wrong, y), "transpose", class = "glmamp_error")
