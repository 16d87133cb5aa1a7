# No argument is ignored.
x <- as.matrix(mtcars[c("wt", "hp")])
y <- mtcars$mpg
fit <- glmamp(mpg ~ wt + hp, mtcars)
path <- glmamp_path(mpg ~ wt + hp, mtcars, lambda = c(1, 0.1), validation = "auto")
refused <- "glmamp_invalid_argument"

# Every method that the package registers refuses an argument that it does not know.
objects <- list(
  glmamp = fit, glmamp_model = fit, glmamp_path = path, glmamp_solver = advance(glmamp_solver(x, y), Inf),
  glmamp_evolution = state_evolution(2:3), glmamp_law = noise_gaussian(), summary.glmamp = summary(fit)
)
methods <- getNamespaceInfo("glmamp", "S3methods")
methods <- methods[methods[, 2] %in% names(objects) & !methods[, 1] %in% c("$", "[[", ".DollarNames"), ]
expect_true(nrow(methods) > 30L)
for (k in seq_len(nrow(methods))) {
  generic <- get(methods[[k, 1]], asNamespace("generics"))
  expect_error(generic(objects[[methods[[k, 2]]]], bogus = 1), "bogus", class = refused, info = methods[[k, 3]])
}
expect_error(glmamp(mpg ~ wt, mtcars, method = "br"), "method", class = refused)
expect_error(print(summary(fit), k = 1), "argument k", class = refused)
expect_error(coef(fit, 0.25), "without a name")
expect_error(update(fit, . ~ ., "huber"), "without a name")
expect_error(plot(objects$glmamp_evolution, add = TRUE, xlim = 1:2), "xlim")
expect_error(residuals(fit, newdata = mtcars), "newdata")
expect_error(residuals(fit, point = 1), "point")
expect_error(model.matrix(fit, data = mtcars), "data")
expect_error(predict(fit, mtcars, newdata = mtcars), "two names")
expect_error(generics::tidy(fit, conf.level = 0.9), "conf.int")
expect_error(glmamp(x, y, tau = 0.9), "tau .* square", class = refused)
expect_error(glmamp_path(x, y, lambda = 1:2, path_length = 5), "path_length", class = refused)

# The habits of other packages are told our spelling.
expect_error(coef(fit, s = 0.25), "lambda")
expect_error(predict(path, mtcars, s = "lambda.min"), "point")
expect_error(coef(path, 0.1), "not a penalty")
expect_error(predict(path, mtcars, newoffset = y), "takes offset")
expect_error(summary(fit, se = "boot"), "inference")
expect_error(summary(path, se = "boot"), "inference")
expect_error(predict(fit, type = "terms"), "type must be")
expect_error(residuals(fit, type = "pearson"), "type must be \"response\"")
for (family in list("poisson", poisson, poisson())) {
  expect_error(glmamp(mpg ~ wt, mtcars, family = family), "family.*loss", class = refused)
}
expect_error(glmamp(x, y, poisson), "not a family", class = refused)
expect_error(glmamp(carb ~ wt, poisson, mtcars), "given as loss", class = refused)
spellings <- c(
  penalty.factor = "penalty_factor", nfolds = "fold_count", foldid = "folds", nlambda = "path_length",
  lower.limits = "lower", thresh = "tol", maxit = "max_iterations", k = "threshold"
)
for (habit in names(spellings)) {
  for (fitter in c(glmamp, glmamp_path)) {
    call <- c(list(x, y, "huber"), setNames(list(1), habit))
    expect_error(do.call(fitter, call), paste0(habit, ".*", spellings[[habit]]), class = refused)
  }
}

# These are obeyed.
expect_identical(residuals(path, type = "response", point = 2), residuals(path)[, 2])
expect_identical(row.names(as.data.frame(path, row.names = c("a", "b"))), c("a", "b"))
expect_identical(data.frame(path), as.data.frame(path))
expect_identical(as.formula(fit), formula(fit))
expect_false(any(grepl("Signif", capture.output(print(summary(fit), signif.stars = FALSE)))))
odds <- glmamp(am ~ wt, mtcars, loss = "logistic")
peer <- glm(am ~ wt, binomial, mtcars, epsilon = 1e-14)
expect_equivalent(
  as.matrix(generics::tidy(odds, TRUE, inference = "classical", exponentiate = TRUE)[-1]),
  cbind(exp(coef(peer)), coef(summary(peer))[, -1], exp(confint.default(peer))),
  tolerance = 1e-5
)

# A prediction takes the fit's threads unless it is given its own.
expect_equal(predict(fit, threads = 2), predict(fit))
expect_error(predict(path, threads = -1), "threads", class = refused)
limited <- glmamp(x, y, threads = 1)
limited$threads <- -limited$threads
expect_error(predict(limited), "threads is -1", class = refused)

# What only a path takes does not reach the fit at one of its points.
tuned <- glmamp_path(am ~ wt, mtcars, loss = "logistic", path_length = 4, measure = "misclassification", tol = 1e-12)
expect_equal(coef(update(select_fit(tuned, 2))), coef(tuned, 2), tolerance = 1e-5)
expect_equal(glmamp_path(x, y, lambda = 1:2, fold_count = 4, validation = "folds")$loo_method, "folds")
