cars <- transform(mtcars, cyl = factor(cyl), gear = as.character(gear), w = seq(0.5, 2, length.out = 32))
cars$hp[c(3, 9)] <- NA
form <- mpg ~ poly(wt, 2) + cyl + gear * hp + offset(0.1 * qsec)

fit <- glmamp(form, cars, weights = w, subset = carb < 8, offset = drat, na.action = na.exclude)

# One level and a missing value in the new rows.
new <- droplevels(cars[c(3, 8, 18), ])
expect_equal(predict(fit, newdata = new[1, ]), c("Datsun 710" = NA_real_))
expect_error(predict(fit, transform(new, gear = "7")), "new level")
expect_error(predict(fit, transform(new, hp = "many")), "hp")
expect_error(glmamp(form, cars, na.action = na.fail), "missing values")
expect_error(glmamp(~wt, cars), "no response")

expect_equal(coef(glmamp(mpg ~ cyl, cars, intercept = FALSE)), coef(lm(mpg ~ cyl - 1, cars)))
expect_equal(coef(glmamp(data = cars, formula = mpg ~ wt)), coef(lm(mpg ~ wt, cars)))

# A data frame as x is coded like a formula.
fit <- glmamp(cars[c("wt", "cyl", "gear")], cars$mpg)
expect_equal(predict(fit, new), predict(lm(mpg ~ wt + cyl + gear, cars), new))
expect_error(glmamp(cars[c("hp", "cyl")], cars$mpg), "column hp")

fit <- glmamp(type ~ glu + bmi, MASS::Pima.tr, loss = "logistic", tol = 1e-14)
chance <- predict(glm(type ~ glu + bmi, binomial, MASS::Pima.tr), MASS::Pima.te, "response")
expect_equal(predict(fit, MASS::Pima.te, "class"), factor(chance > 0.5, labels = c("No", "Yes")))
