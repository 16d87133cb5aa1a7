# Serves timings of one R solver, as workers.py describes: Rscript solve.R FOLDER SOLVER
args <- commandArgs(TRUE)
folder <- args[1]
case <- read.csv(file.path(folder, "case.csv"))
case[c("intercept", "standardize")] <- case[c("intercept", "standardize")] == 1
doubles <- function(name) {
  path <- file.path(folder, name)
  readBin(path, "double", file.size(path) / 8)
}
x <- doubles("x")
if (case$design == "text") {
  x <- Matrix::sparseMatrix(doubles("indices"), p = doubles("starts"), x = x, dims = c(case$n, case$p), index1 = FALSE)
} else {
  dim(x) <- c(case$n, case$p)
}
y <- doubles("y")
l1 <- doubles("l1")
weights <- if (case$weighted) doubles("weights")
family <- c(square = "gaussian", logistic = "binomial", poisson = "poisson")[case$loss]

# The first call loads code and fills the method caches.
warm_up_glmnet <- function() as.matrix(coef(glmnet::glmnet(diag(4), 1:4))[, -1])

# Each entry prepares what is not timed, and returns a function from the settings to the coefficients.
solvers <- list(
  glmamp = function() {
    fitter <- if (length(l1) > 1) glmamp::glmamp_path else glmamp::glmamp
    scale <- if (case$loss == "huber" && !case$estimate_scale) 1
    function(tol, threads) {
      coef(fitter(x, y, case$loss,
        l1 = l1, l2 = case$l2, weights = weights, intercept = case$intercept, standardize = case$standardize,
        scale = scale, tol = if (tol > 0) tol, threads = if (threads > 0) threads
      ))
    }
  },
  glmnet = function() {
    warm_up_glmnet()
    glmnet::glmnet.control(fdev = 0, devmax = 1)
    # glmnet divides the ridge term of a square loss by the size of y.
    l2 <- case$l2 * if (case$loss == "square") sqrt(mean(y^2)) else 1
    # It is faster at one small penalty when it walks down to it.
    walk <- (l1 + l2) * if (length(l1) == 1 && l1 > 0) c(16, 8, 4, 2, 1) else 1
    function(tol, ...) {
      fit <- glmnet::glmnet(x, y, family, weights,
        alpha = l1[1] / (l1[1] + l2), lambda = walk / if (case$weighted) sum(weights) else case$n,
        intercept = case$intercept, standardize = case$standardize, thresh = tol, maxit = 1e7
      )
      last <- tail(seq_along(walk), length(l1))
      slopes <- as.matrix(fit$beta[, last])
      if (case$intercept) rbind(fit$a0[last], slopes) else slopes
    }
  },
  "glmnet-default" = function() {
    warm_up_glmnet()
    function(...) as.matrix(coef(glmnet::glmnet(x, y, family)))
  },
  rlm = function() {
    design <- cbind(1, x)
    function(tol, ...) coef(MASS::rlm(design, y, acc = tol, maxit = 1000))
  },
  quantreg = function() {
    loadNamespace("quantreg")
    design <- cbind(1, x)
    function(tol, ...) quantreg::rq.fit.fnb(design, y, eps = tol)$coefficients
  },
  conquer = function() {
    loadNamespace("conquer")
    function(...) conquer::conquer(x, y)$coeff
  }
)

solver <- solvers[[args[2]]]()
options(warn = -1)
requests <- file("stdin", "r")
repeat {
  invisible(gc())
  cat("ready\n")
  request <- scan(requests, nlines = 1, quiet = TRUE)
  if (length(request) == 0) break
  times <- NULL
  while (length(times) == 0 || sum(times) < request[3]) {
    start <- unclass(Sys.time())
    b <- solver(request[1], request[2])
    times <- c(times, unclass(Sys.time()) - start)
  }
  writeBin(c(median(times), as.numeric(b)), file.path(folder, "answer"))
}
