set.seed(1)
n <- 200
x <- matrix(rnorm(n * 15), n) %*% diag(runif(15, 0.2, 3)) + 1
link <- drop(scale(x[, 1:3]) %*% c(0.8, -0.5, 0.3))
weights <- runif(n, 0.5, 2)

against_glmnet <- list(
  list(loss = "square", family = "gaussian", alpha = 1, y = link + rnorm(n)),
  list(loss = "logistic", family = "binomial", alpha = 0.5, y = rbinom(n, 1, plogis(link))),
  list(loss = "poisson", family = "poisson", alpha = 0.3, y = rpois(n, exp(link)))
)
lambda <- c(0.2, 0.05, 0.01)
if (!requireNamespace("glmnet", quietly = TRUE)) {
  message("glmnet does not load, so the comparisons with it are skipped")
  against_glmnet <- list()
}
for (case in against_glmnet) {
  for (w in list(NULL, weights)) {
    peer <- as.matrix(coef(
      glmnet::glmnet(x, case$y, case$family, weights = w, alpha = case$alpha, lambda = lambda, thresh = 1e-15)
    ))
    fit <- glmamp(x, case$y, case$loss, lambda = lambda[2], alpha = case$alpha, weights = w, tol = 1e-13)
    expect_true(distance(coef(fit), peer[, 2]) < 1e-6, info = case$loss)
    expect_equal(unname(coef(fit) == 0), unname(peer[, 2] == 0), info = case$loss)
    path <- glmamp_path(x, case$y, case$loss, lambda = lambda, alpha = case$alpha, weights = w, tol = 1e-13)
    expect_true(distance(coef(path), peer) < 1e-6, info = case$loss)
  }
}

y <- link + rt(n, 2)
peer <- MASS::rlm(y ~ x, acc = 1e-13, maxit = 500)
fit <- glmamp(y ~ x, loss = "huber", tol = 1e-13)
expect_true(distance(coef(fit), coef(peer)) < 1e-6)
expect_true(distance(fit$scale, peer$s) < 1e-6)
expect_equal(names(coef(fit)), names(coef(peer)))
expect_true(distance(coef(summary(fit, "classical"))[, 2], coef(summary(peer))[, 2]) < 1e-6)
peer <- MASS::rlm(stack.loss ~ ., stackloss, acc = 1e-13, maxit = 500)
expect_equal(coef(glmamp(stack.loss ~ ., stackloss, loss = "huber", tol = 1e-13)), coef(peer), tolerance = 1e-6)

for (tau in c(0.1, 0.5, 0.83)) {
  fit <- glmamp(x, y, "quantile", tau = tau, tol = 1e-12)
  expect_true(distance(coef(fit), coef(quantreg::rq(y ~ x, tau = tau))) < 1e-6, info = tau)
}
