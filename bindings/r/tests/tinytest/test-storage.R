births <- transform(MASS::birthwt, race = factor(race))
form <- low ~ age + lwt + race + smoke

use <- function(models) {
  list(
    predict(models$fit, models$new, "response"), coef(summary(models$fit)), confint(models$fit), models$fit$loo,
    predict(models$path, point = "best"), models$path$loo
  )
}
environment(use) <- environment(form) <- globalenv()
x <- Matrix::sparse.model.matrix(form, births)[, -1]
models <- list(
  fit = glmamp(form, births, loss = "logistic"), path = glmamp_path(x, births$bwt, lambda = c(100, 30, 1)),
  new = births[1:5, ]
)
expect_identical(in_new_process(input$use(input$models), list(use = use, models = models)), use(models))

# A new process has not loaded Matrix. Each use runs in a fork of its own, so that it is the first.
fit <- glmamp(methods::as(x, "RsparseMatrix"), births$bwt)
sparse_uses <- alist(residuals(input$fit), predict(input$dense, input$x))
input <- list(fit = fit, dense = glmamp(as.matrix(x), births$bwt), x = x, uses = sparse_uses)
expect_identical(
  in_new_process(parallel::mclapply(input$uses, eval, globalenv(), mc.preschedule = FALSE), input),
  lapply(sparse_uses, eval, environment())
)

# The order of strings is that of the locale of the fit, wherever the model is used.
if (capabilities("ICU")) {
  study <- data.frame(
    status = c("case", "Control")[c(1, 1, 1, 2, 1, 2, 2, 2)], site = rep(c("a", "B"), each = 4)
  )
  icuSetCollate(locale = "en_US")
  fit <- glmamp(status ~ site, study, loss = "logistic", inference = "classical")
  path <- glmamp_path(study["site"], study$status, "logistic", l2 = c(1, 0))
  icuSetCollate(locale = "ASCII")
  expect_equal(sort(c("case", "Control")), c("Control", "case"))
  fit <- unserialize(serialize(fit, NULL))
  right <- c("(Intercept)" = -log(3), siteB = log(9))
  expect_equal(rowMeans(confint(fit)), right, tolerance = 1e-6)
  expect_equal(coef(select_fit(path, 2)), right, tolerance = 1e-6)
  expect_equivalent(predict(fit, study[c(8, 1), ], "class"), c("Control", "case"))
  expect_stdout(print(fit), "positive class: Control")
}

# format-1.rds must open in every later release, so it is never rewritten. It holds
# list(fit = glmamp(mpg ~ wt + factor(cyl), mtcars), path = glmamp_path(mpg ~ wt + factor(cyl), mtcars, l2 = c(9, 0))).
stored <- readRDS("format-1.rds")
peer <- lm(mpg ~ wt + factor(cyl), mtcars)
expect_identical(stored$fit$format, 1L)
expect_equal(predict(stored$fit, mtcars[1:3, ]), predict(peer, mtcars[1:3, ]))
expect_equal(coef(summary(stored$fit)), coef(summary(peer)), tolerance = 1e-6)
expect_equal(confint(stored$fit), confint(peer), tolerance = 1e-6)
ridge <- solve(crossprod(model.matrix(peer)) + diag(c(0, 9, 9, 9)), crossprod(model.matrix(peer), mtcars$mpg))
expect_true(distance(predict(stored$path, mtcars), model.matrix(peer) %*% cbind(ridge, coef(peer))) < 1e-5)
expect_equal(stored$path$alpha, c(0, 1))
expect_equal(coef(stored$path, 2), coef(peer), tolerance = 1e-6)
expect_equal(stored$path$loo[2], mean(rstandard(peer, type = "predictive")^2) / 2, tolerance = 1e-6)

# Without its data a fit still predicts.
slim <- stored$fit
slim$problem <- NULL
expect_equal(predict(slim, mtcars), fitted(peer))
expect_error(summary(slim), "removed", class = "glmamp_invalid_state")

slim$format <- 3L
expect_error(predict(slim, mtcars), "later version")
