set.seed(2)
x <- matrix(rnorm(300 * 40), 300) / sqrt(300)
y <- drop(x %*% rnorm(40, sd = 4)) + rt(300, 3)
labels <- y > 0

# A fit that did not converge says so twice.
unconverged <- "glmamp_not_converged"
expect_warning(fit <- glmamp(x, labels, "logistic", max_iterations = 1), "iteration limit", class = unconverged)
expect_false(fit$converged)
expect_stdout(print(fit), "WARNING: the fit did not converge")
expect_warning(glmamp(c(-1, -1, 1, 1), c(0, 0, 1, 1), "logistic"), "no finite solution", class = unconverged)

# Progress.
seen <- NULL
fit <- glmamp(x, labels, "logistic", progress = function(iteration, objective, gap) seen <<- c(seen, objective))
expect_equal(seen, fit$objective_history)
expect_warning(fit <- glmamp(x, labels, "logistic", progress = function(iteration, ...) iteration == 2), "cancelled")
expect_equal(fit$iterations, 2)
expect_error(fit$loo, "cancelled")
expect_silent(glmamp(x, y, progress = TRUE))
options(glmamp.progress_delay = 0)
expect_message(glmamp(x, y, progress = TRUE), "step 1: objective")

# Conditions cross the library intact, and it goes on working.
own <- errorCondition("mine", class = "own_error")
expect_error(glmamp(x, y, progress = function(...) stop(own)), class = "own_error")
expect_identical(tryCatch(glmamp(x, y, progress = function(...) warning("w")), warning = conditionMessage), "w")
nested <- glmamp(x, labels, "logistic", progress = function(...) !glmamp(x, y)$converged)
expect_equal(coef(nested), coef(glmamp(x, labels, "logistic")))

# Ctrl-C ends a long run. Here the process signals itself from within the run.
expect_identical(in_new_process({
  signal <- function(iteration, ...) iteration == 1 && !tools::pskill(Sys.getpid(), tools::SIGINT)
  tryCatch(
    glmamp(matrix(rnorm(2e6), 2000), rnorm(2000), "absolute", l1 = 1, tol = 1e-14, progress = signal),
    interrupt = function(condition) "interrupted"
  )
}), "interrupted")

# So does a time limit, which only the library's own polling can notice.
slow <- glmamp_solver(matrix(rnorm(2e6), 2000), rnorm(2000), "absolute", l1 = 1, tol = 1e-14)
expect_error(local({
  on.exit(setTimeLimit())
  setTimeLimit(elapsed = 0.02)
  advance(slow, Inf, progress = FALSE)
}), "time limit")
expect_equal(slow$outcome, "cancelled")

# Only the latest fit holds a handle.
is_freed <- function(handle) identical(handle$pointer, methods::new("externalptr"))
is_open <- function(model) !is_freed(model$problem$owner$handle)
fits <- lapply(1:3, function(l2) glmamp(x, y, l2 = l2))
expect_equal(vapply(fits, is_open, NA), c(FALSE, FALSE, TRUE))
expect_equal(fits[[1]]$linear_predictor, predict(fits[[1]]))
expect_equal(vapply(fits, is_open, NA), c(TRUE, FALSE, FALSE))
handle <- glmamp(x, y)$problem$owner$handle
invisible(gc())
expect_true(is_freed(handle))

forked <- parallel::mclapply(1:2, function(l2) coef(glmamp(x, y, l2 = l2, threads = 2)), mc.cores = 2)
expect_equal(forked, lapply(fits[1:2], coef))

# Stepping: robust AMP's update is theta + (n / p) X' Psi(R; b).
solver <- glmamp_solver(x, y, "huber", threshold = 1, scale = 1, intercept = FALSE, solver = "amp", tol = 1e-12)
expect_stdout(print(solver), "not started")
before <- coef(advance(solver, 2))
advance(solver)
expect_equal(solver$iterations, 3)
score <- solver$b * pmin(1, pmax(-1, solver$adjusted_residuals / (1 + solver$b)))
expect_true(cor(coef(solver) - before, drop(crossprod(x, score))) > 0.99)
expect_true(advance(solver, Inf)$converged)
direct <- glmamp(x, y, "huber", threshold = 1, scale = 1, intercept = FALSE, tol = 1e-12)
expect_equal(predict(solver, x), predict(direct), tolerance = 1e-5)
advance(reconfigure(solver, loss = "square", threshold = NULL, scale = NULL, solver = NULL, l2 = 2), Inf)
ridge <- drop(solve(crossprod(x) + diag(2, 40), crossprod(x, y)))
expect_equivalent(coef(solver), ridge, tolerance = 1e-6)
expect_error(solver$h1x, "mlvamp", class = "glmamp_invalid_state")
expect_error(solver$nothing, "nothing", class = "glmamp_invalid_argument")
expect_error(advance(unserialize(serialize(solver, NULL))), "cannot be saved")

# A loss, a penalty and a matrix as R functions.
square <- convex_function(
  function(y, z) (y - z)^2 / 2,
  function(y, z, step) list(prox = (z + step * y) / (1 + step), slope = 1 / (1 + step))
)
quadratic <- convex_function(
  function(j, b) b^2,
  function(j, b, step) list(prox = b / (1 + 2 * step), slope = 1 / (1 + 2 * step))
)
operator <- linear_operator(300, 40, function(v) x %*% v, function(v) crossprod(x, v), spectrum = svd(x)$d^2)
ridge_fit <- function(...) coef(glmamp(..., y = y, intercept = FALSE, tol = 1e-12))
expect_equivalent(ridge_fit(x, loss = square, l2 = 2), ridge, tolerance = 1e-5)
expect_equivalent(ridge_fit(x, penalty = quadratic), ridge, tolerance = 1e-5)
expect_equivalent(ridge_fit(operator, l2 = 2), ridge, tolerance = 1e-5)
expect_equal(predict(direct, operator), predict(direct))
expect_error(glmamp(linear_operator(300, 40, identity, identity), y), "multiply", class = "glmamp_callback_failed")
expect_error(glmamp(x, y, convex_function(function(...) stop(own), function(...) stop(own))), class = "own_error")

for (which in c("convergence", "coefficients", "residuals")) expect_identical(plot(direct, which), direct)
plot(direct)
expect_true(graphics::par("ylog"))
expect_equal(glmamp_version(), as.character(utils::packageVersion("glmamp")))
