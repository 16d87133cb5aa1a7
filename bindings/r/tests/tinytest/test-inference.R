# For least squares the corrected values are lm's.
form <- mpg ~ wt + factor(cyl) + hp
fit <- glmamp(form, mtcars, tol = 1e-14)
peer <- lm(form, mtcars)
expect_equal(length(fit$problem$results), 0L)
expect_equal(coef(summary(fit)), coef(summary(peer)), tolerance = 1e-6)
expect_equal(confint(fit, c("wt", "hp"), 0.9), confint(peer, c("wt", "hp"), 0.9), tolerance = 1e-6)
expect_equivalent(fit$interval_lower, confint(peer)[, 1], tolerance = 1e-6)
expect_equal(fit$degrees_of_freedom, 5, tolerance = 1e-6)
expect_stdout(print(summary(fit)), "Pr(>|t|)", fixed = TRUE)

tidied <- generics::tidy(fit, conf.int = TRUE)
expect_equal(names(tidied), c("term", "estimate", "std.error", "statistic", "p.value", "conf.low", "conf.high"))
expect_equivalent(tidied$conf.high, confint(peer)[, 2], tolerance = 1e-6)
expect_equal(generics::glance(fit)[c("objective", "nobs")], data.frame(objective = deviance(peer) / 2, nobs = 32L))

# The classical values are glm's.
births <- transform(MASS::birthwt, race = factor(race))
fit <- glmamp(low ~ age + lwt + race + smoke, births, loss = "logistic", tol = 1e-14)
peer <- glm(low ~ age + lwt + race + smoke, binomial, births, epsilon = 1e-14)
expect_equal(coef(summary(fit, "classical")), coef(summary(peer)), tolerance = 1e-5)
expect_equal(confint(fit, inference = "classical"), confint.default(peer), tolerance = 1e-5)
test <- lr_test(fit, "race", "classical")
expect_equal(test$p.value, drop1(peer, test = "Chisq")["race", "Pr(>Chi)"], tolerance = 1e-5)
expect_equal(lr_test(fit, 3:4, "classical")$statistic, test$statistic)
expect_error(lr_test(fit, "height"), "no column or term height")
expect_true(fit$inflation > 1)
expect_equivalent(coef(summary(fit))[, 1], fit$estimates)

# Without a valid value there is NA and a reason.
fit <- suppressWarnings(glmamp(c(-1, -1, 1, 1), c(0, 0, 1, 1), "logistic"))
expect_true(all(is.na(coef(summary(fit))[, 4])))
expect_stdout(print(summary(fit)), "Note:")
expect_warning(confint(fit), class = "glmamp_withheld")

fit <- glmamp(1:7, c(3, 5, 7, 509, 11, 13, 15), "huber", threshold = 1, scale = 1)
expect_equal(which(fit$outliers != 0), 4L)
