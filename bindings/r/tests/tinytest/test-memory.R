# The library reads R's vectors in place, so they must stay where they are for as long as a handle refers to them.

# An ALTREP wrapper, and a function after which it has moved to a copy and the memory that it showed is written over.
wrapped <- function(values) {
  original <- values
  original[1L] <- values[1L]
  wrapper <- .Internal(wrap_meta(original, NA_integer_, 0L))
  list(value = wrapper, move = function() {
    if (is.double(wrapper)) crossprod(wrapper) else tabulate(wrapper)
    original[] <<- 0L
    original <<- NULL
    invisible(gc())
  })
}
under_torture <- local(envir = globalenv(), function(code) {
  on.exit(gctorture(FALSE))
  gctorture(TRUE)
  code
})

set.seed(4)
x <- matrix(rnorm(200 * 3), 200)
y <- drop(x %*% c(1, -1, 0)) + rnorm(200)
peer <- lm(y ~ x)

# This is how a user meets a wrapper.
raw <- x + 0
named <- raw
colnames(named) <- c("x1", "x2", "x3")
fit <- glmamp(named, y)
invisible(named %*% 1:3)
raw[] <- 0
rm(raw)
invisible(gc())
expect_equal(coef(summary(fit)), coef(summary(peer)), tolerance = 1e-6)

# Each array of each layout, moved before a solver starts, during a run, and after a fit.
sparse <- Matrix::Matrix(x, sparse = TRUE)
designs <- list(dense = function() wrapped(x))
for (layout in list(sparse, methods::as(sparse, "RsparseMatrix"))) {
  for (slot in intersect(c("x", "i", "j", "p"), methods::slotNames(layout))) {
    designs[[paste(class(layout), slot)]] <- with(list(layout = layout, slot = slot), function() {
      array <- wrapped(attr(layout, slot))
      attr(layout, slot) <- array$value
      list(value = layout, move = array$move)
    })
  }
}
logistic <- unname(coef(glm(y > 0 ~ x, binomial, epsilon = 1e-14)))
for (name in names(designs)) {
  design <- designs[[name]]()
  solver <- glmamp_solver(design$value, y)
  design$move()
  expect_equal(coef(advance(solver, Inf)), coef(peer), tolerance = 1e-6, info = name)

  design <- designs[[name]]()
  fit <- glmamp(design$value, y > 0, "logistic", progress = function(iteration, ...) if (iteration == 1) design$move())
  expect_equal(unname(coef(fit)), logistic, tolerance = 1e-6, info = name)
}

# A prediction's offset, moved by the operator's own product.
offset <- wrapped(y)
moving <- linear_operator(200, 3, multiply_transposed = identity, multiply = function(v) {
  offset$move()
  x %*% v
})
expect_equal(predict(glmamp(x, y), moving, offset = offset$value), unname(fitted(peer) + y), tolerance = 1e-6)

# A vector that R has not expanded has no memory to borrow.
expect_equal(predict(glmamp(1:4, c(3, 5, 7, 9)), 1:4, offset = as.double(1:4)), c(4, 7, 10, 13), tolerance = 1e-6)

# The loans are not saved, and cost no copy.
big <- matrix(rnorm(4e5), 2000)
design <- .Internal(wrap_meta(big, NA_integer_, 0L))
before <- gc(reset = TRUE)["Vcells", "max used"]
fit <- glmamp(design, big[, 1], lambda = 0.5)
expect_true(gc()["Vcells", "max used"] - before < length(big) / 4)
expect_true(length(serialize(fit, NULL)) < 1.5 * object.size(big))

# With a collection at every allocation, a handle alone keeps its arrays and its callbacks alive. A collection takes
# milliseconds, so only the calls that cross into C are run in this way, in a process that holds little.
expect_equal(tolerance = 1e-6, target = c(1, 1, 1), in_new_process(input = under_torture, {
  own <- asNamespace("glmamp")
  ridge <- function(verb, arguments) {
    fit <- own$new_handle("fit")
    design <- own$new_handle("design")
    square <- function() {
      convex_function(
        function(y, z) (y - z)^2 / 2,
        function(y, z, step) list(prox = (z + step * y) / (1 + step), slope = 1 / (1 + step))
      )
    }
    routine <- own$routines$design[[verb]]
    call <- list2env(list(arguments = c(list(routine, design$pointer), arguments(), list(NULL)), loss = square()))
    input({
      do.call(.Call, call$arguments)
      .Call(own$routines$fit$set_design, fit$pointer, design$pointer, NULL)
      .Call(own$routines$fit$set_loss_callbacks, fit$pointer, call$loss, NULL)
      .Call(own$routines$design$destroy, design$pointer)
      call <- NULL
      lapply(1:4, function(k) c(0, 0))
    })
    own$invoke(fit, "set_response", c(1.2, 2.4), 2)
    own$set_options(fit, list(l2 = 1, intercept = FALSE, tol = 1e-14))
    own$invoke(fit, "run")
    input(own$get_result(fit, "coefficients"))
  }
  wrap <- function(values) .Internal(wrap_meta(values, NA_integer_, 0L))
  c(
    ridge("set_dense", function() list(2, 1, 0L, wrap(c(1, 2)), 0)),
    ridge("set_sparse_int32", function() list(2, 1, 0L, wrap(c(0L, 2L)), 0:1, wrap(c(1, 2)), 2, 0)),
    ridge("set_operator", function() list(2, 1, linear_operator(2, 1, \(v) v * 1:2, \(u) sum(u * 1:2))$products))
  )
}))
