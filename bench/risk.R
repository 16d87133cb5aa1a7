# Prints the table of docs/tuning.md that sets the risks of large quantile and hinge paths against brute-force
# leave-one-out: Rscript bench/risk.R [ROW...]
cases <- read.table(header = TRUE, text = "
  n    p   columns  loss     alpha
  3000 150 gaussian quantile 0
  3000 150 gaussian quantile 1
  3000 150 gaussian hinge    0
  3000 150 gaussian hinge    1
  3000 300 factor   quantile 1
  2100 400 gaussian quantile 1
  2500 750 gaussian hinge    1
")
tau <- 0.75

draw <- function(case) {
  set.seed(1)
  x <- if (case$columns == "factor") {
    1 * outer(sample(case$p, case$n, TRUE, 1 / seq_len(case$p)), seq_len(case$p), "==")
  } else {
    matrix(rnorm(case$n * case$p), case$n)
  }
  x <- scale(x[, colSums(x != 0) > 0])
  signal <- drop(x %*% (rnorm(ncol(x)) * (runif(ncol(x)) < 0.3)))
  y <- 2 * signal / sd(signal) + rnorm(case$n)
  list(x = x, y = if (case$loss == "hinge") sign(y) else y)
}

compare <- function(case) {
  data <- draw(case)
  losses <- function(z) {
    if (case$loss == "hinge") pmax(0, 1 - data$y * z) else pmax(tau * (data$y - z), (tau - 1) * (data$y - z))
  }
  own_tau <- if (case$loss == "quantile") tau
  tune <- function(...) {
    glmamp::glmamp_path(data$x, data$y, case$loss, alpha = case$alpha, tau = own_tau, standardize = FALSE, ...)
  }
  seconds <- system.time(path <- tune())[["elapsed"]]
  step_seconds <- system.time(tune(validation = "loo"))[["elapsed"]]
  best <- path$best
  fit <- function(...) {
    glmamp::glmamp(data$x, data$y, case$loss, l1 = path$l1[best], l2 = path$l2[best], tau = own_tau, tol = 1e-9, ...)
  }
  whole <- fit(validation = "loo")
  z <- drop(predict(whole, data$x))
  # A row beyond the hinge's margin does not hold the fit.
  pulling <- which(case$loss != "hinge" | data$y * z < 1 + 1e-6)
  z[pulling] <- unlist(parallel::mclapply(pulling, function(i) {
    without <- fit(
      weights = 1 * (seq_along(z) != i), start = whole$slopes, start_intercept = whole$intercept, threads = 1
    )
    without$intercept + sum(data$x[i, ] * without$slopes)
  }, mc.cores = parallel::detectCores()))
  errors <- 100 * (c(path$loo[best], whole$loo) / mean(losses(z)) - 1)
  cat(sprintf(
    "| %d x %d%s | %s %s | %+.1f%% | %+.1f%% | %.1f | %.1f |\n", case$n, case$p,
    if (case$columns == "factor") ", a factor" else "", case$loss, if (case$alpha == 1) "lasso" else "ridge",
    errors[1], errors[2], seconds, step_seconds
  ))
}

rows <- as.integer(commandArgs(TRUE))
for (row in if (length(rows) > 0) rows else seq_len(nrow(cases))) compare(cases[row, ])
