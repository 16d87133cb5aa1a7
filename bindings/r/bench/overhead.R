# What the R layer adds to a fit from C. Run it at the top of a built checkout:
#   R_LIBS=build/bindings/r/library Rscript bindings/r/bench/overhead.R
library(glmamp)
shared <- tempfile(fileext = ".so")
stopifnot(system2("cc", c(
  "-O2 -shared -fPIC -Iinclude bindings/r/bench/direct.c -Lbuild -lglmamp -Wl,-rpath,build",
  paste0("-I", R.home("include")), "-o", shared
)) == 0L)
direct_fit <- getNativeSymbolInfo("direct_fit", dyn.load(shared))

compare <- function(rows, columns, loss, lambda, batch = 1L) {
  x <- matrix(rnorm(rows * columns), rows)
  y <- x[, 1L] - x[, 2L] + rnorm(rows)
  if (loss == "logistic") y <- as.double(y > 0)
  from_c <- function() .Call(direct_fit, x, y, loss, lambda)
  from_r <- function() glmamp(x, y, loss, lambda = lambda)$slopes
  stopifnot(identical(from_c(), from_r()))
  milliseconds <- function(f) {
    start <- Sys.time()
    for (k in seq_len(batch)) f()
    1000 * as.double(Sys.time() - start, units = "secs") / batch
  }
  # Fits of one kind run in a row, so that each finds the heap as the last one left it.
  series <- function(f) {
    gc()
    replicate(4L, milliseconds(f))[-1L]
  }
  times <- apply(replicate(4L, cbind(series(from_c), series(from_r))), 2L, median)
  data.frame(rows, columns, loss, c_ms = times[1L], r_ms = times[2L], added_percent = 100 * (times[2L] / times[1L] - 1))
}

set.seed(1)
print(digits = 3L, rbind(
  compare(20, 3, "square", 0.01, batch = 200L),
  compare(10000, 2000, "square", 0.005),
  compare(10000, 2000, "logistic", 0.003),
  compare(1000000, 10, "logistic", 0.001)
))
