# What weights mean, and that each summary says so.
table <- function(fit) coef(summary(fit))
says <- function(fit, text) expect_stdout(print(summary(fit)), paste("Weights:", text))

# A rate weighted by its exposure is the count with an offset.
rate <- glmamp(Claims / Holders ~ District + Group + Age, MASS::Insurance, loss = "poisson", weights = Holders)
count <- glmamp(Claims ~ District + Group + Age + offset(log(Holders)), MASS::Insurance, loss = "poisson")
expect_equal(table(rate), table(count), tolerance = 1e-5)
expect_equal(coef(summary(rate, "classical")), table(glm(formula(count), poisson, MASS::Insurance)), tolerance = 1e-5)
says(rate, "relative")
expect_false(any(grepl("Weights", capture.output(summary(count)))))

# Whole or not, the scale of weights changes no test. Here rq's t is 1.8, and rlm's 3.8.
states <- as.data.frame(state.x77)
for (loss in c("square", "huber", "quantile")) {
  whole <- table(glmamp(`Life Exp` ~ Income, states, loss = loss, weights = Population))
  expect_true(whole["Income", 3] > 1 && whole["Income", 3] < 5, info = loss)
  for (size in c(1e-14, pi)) {
    scaled <- glmamp(`Life Exp` ~ Income, states, loss = loss, weights = size * Population)
    expect_equal(table(scaled), whole, tolerance = 1e-4, info = loss)
  }
}

counted <- glmamp(mpg ~ wt, mtcars, weights = carb, weight_type = "counts")
expect_equal(table(counted), table(lm(mpg ~ wt, mtcars[rep(1:32, mtcars$carb), ])), tolerance = 1e-6)
says(counted, "counts")

# The logistic loss takes proportions with their trials, and successes with failures.
fit <- glmamp(rep(0:1, each = 3), c(0, 0, 1, 0, 1, 1) / 2, "logistic", weights = rep(2, 6))
expect_equal(predict(fit, 0:1, "response"), c(1 / 6, 1 / 3), tolerance = 1e-6)
says(fit, "numbers of trials")
fit <- glmamp(c(0, 0, 1, 1), cbind(c(0, 2, 3, 6), c(4, 6, 1, 2)), "logistic")
expect_equivalent(coef(fit), c(-log(5), log(15)), tolerance = 1e-6)
says(fit, "numbers of trials")
says(glmamp(am ~ wt, mtcars, loss = "logistic", weights = drat), "relative")
