# Models that release 0.1.0 wrote, under the locale en_US.UTF-8, whose options or labels now mean something else.
# format-1-options.rds is never rewritten. Each model holds the call that made it.
stored <- readRDS("format-1-options.rds")
table <- function(model) unname(coef(summary(model, inference = "classical")))
peer_table <- function(model) unname(coef(summary(model)))

# Options that it ignored: tau, threshold, scale, damping, penalty_factor, and those of paths and folds.
peer <- lm(mpg ~ wt, mtcars)
loo <- mean(rstandard(peer, type = "predictive")^2) / 2
expect_equal(table(stored$idle), peer_table(peer), tolerance = 1e-6)
expect_equal(stored$idle$loo, loo, tolerance = 1e-6)
expect_equal(stored$idle_path$loo[2], loo, tolerance = 1e-6)
expect_equal(coef(select_fit(stored$unvalidated_path, 2)), coef(peer), tolerance = 1e-6)
expect_equal(required_ratio(stored$evolution, 1.5)$ratio, 3, tolerance = 1e-6)

# Whole weights were counts of rows, except under the square loss.
repeated <- mtcars[rep(1:32, mtcars$carb), ]
expect_equal(table(stored$counts), table(glmamp(mpg ~ wt, repeated, loss = "huber", scale = 2)), tolerance = 1e-5)
expect_stdout(print(summary(stored$counts)), "Weights: counts")
expect_equal(table(stored$precisions), peer_table(lm(mpg ~ wt, mtcars, weights = carb)), tolerance = 1e-6)

# Each of these has x = (-1, -1, -1, -1, 1, 1, 1, 1) and the later label in rows 4, 6, 7 and 8.
labels <- list(fractions = c(0.25, 0.75), strings = c("case", "Control"))
for (name in names(labels)) {
  fit <- stored[[name]]
  expect_equal(table(fit)[, 1], c(0, log(3)), tolerance = 1e-6, info = name)
  expect_identical(predict(fit, c(-1, 1), "class"), labels[[name]])
  expect_equal(residuals(fit), c(-1, -1, -1, 3, -3, 1, 1, 1) / 4, tolerance = 1e-5, info = name)
}
expect_equivalent(coef(select_fit(stored$strings_path, 2)), c(0, log(3)), tolerance = 1e-6)
expect_equal(table(unserialize(serialize(stored$strings, NULL))), table(stored$strings))

# A summary that was printed before saving, and one that was saved itself.
expect_identical(summary(stored$summarised)$weight_type, "none")
expect_stdout(print(stored$summary), "Std. Error")

expect_warning(predict(stored$collinear, cbind(1, 0)), class = "glmamp_undetermined")
expect_equal(predict(stored$offset, mtcars[1:3, ]), predict(lm(mpg ~ wt, mtcars, offset = drat), mtcars[1:3, ]))
