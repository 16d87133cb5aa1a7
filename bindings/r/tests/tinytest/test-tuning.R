x <- as.matrix(mtcars[-1L])
y <- mtcars$mpg

# A penalty off the grid is fitted exactly, in the path's own mixture of the two penalties.
path <- glmamp_path(x, y, alpha = 0.5, tol = 1e-12)
alone <- glmamp(x, y, lambda = 0.37, alpha = path$alpha[1L], tol = 1e-12)
expect_equal(coef(path, lambda = 0.37), coef(alone), tolerance = 1e-4)
expect_equal(predict(path, x, lambda = c(1, 0.37))[, 2L], predict(alone, x), tolerance = 1e-5)
expect_equal(coef(select_fit(path)), coef(path, "best"), tolerance = 1e-4)
expect_error(coef(path, "best", lambda = 1), "either")
in_cents <- glmamp_path(x, 100 * y, alpha = 0.5, tol = 1e-12)
expect_equal(coef(in_cents, "best"), 100 * coef(path, "best"), tolerance = 1e-4)

several <- glmamp_path(x, y, alpha = c(0, 1))
least <- vapply(0:1, function(alpha) min(glmamp_path(x, y, alpha = alpha)$loo), 0)
expect_equal(min(several$loo), min(least))
expect_equal(coef(eval(select_fit(several)$call)), coef(several, "best"), tolerance = 1e-2)

ranked <- glmamp_path(x[, c("hp", "drat", "carb")], mtcars$vs, "logistic", measure = "auc")
expect_equal(ranked$best, which.max(ranked$measure))

separable <- list(x = cbind(1:20), y = c(rep(0, 9), 1, 0, rep(1, 9)), loss = "logistic", folds = 1:20 %% 4)
expect_warning(do.call(glmamp_path, c(separable, list(l2 = 1:0))), "no risk at 1 of the 2 points")

expect_error(glmamp_path(x[, 3:4], mtcars$vs, "logistic", measure = "auc", folds = 1:32), "no fold holds both")
expect_equal(as.data.frame(ranked)$auc, ranked$measure)
expect_error(path$lambda.min, "best")
