# The cases of `run`, through R.
library(glmamp)

theory_task <- function(ratios, eigenvalues) {
  spectrum <- if (length(eigenvalues) > 0) spectrum_empirical(eigenvalues)
  function() state_evolution(ratios, "logistic", l1 = 0.1, teacher = teacher_sign(), spectrum = spectrum)$mse[1]
}

prepare <- function(task, n, p) {
  numbers <- readBin(commandArgs(TRUE), "double", n * (p + 1))
  if (task == "theory") return(theory_task(2 + (seq_len(n) - 1) / n, numbers[seq_len(p)]^2))
  x <- matrix(numbers[seq_len(n * p)], n)
  y <- tail(numbers, n) + (x[, 1] - x[, 2])
  fit <- glmamp(x, y, lambda = 0.02)
  if (task == "path") path <- glmamp_path(x, y, lambda = 0.93^(0:99))
  switch(task,
    fit = function() coef(glmamp(x, y, lambda = 0.02))[[2]],
    predict = function() predict(fit, x)[1],
    path = function() predict(path, x)[1, 100],
    errors = function() glmamp(x, y)$standard_errors[1]
  )
}

batch <- function(task) {
  start <- unclass(Sys.time())
  calls <- 0
  while (unclass(Sys.time()) - start < 0.05) {
    task()
    calls <- calls + 1
  }
  (unclass(Sys.time()) - start) / calls
}

cases <- read.table(file("stdin"))
for (k in seq_len(nrow(cases))) {
  task <- prepare(cases[k, 1], cases[k, 2], cases[k, 3])
  checksum <- task()
  cat(sprintf("%g %.12g\n", min(replicate(5, batch(task))), checksum))
}
