# An orthogonal design, on which least squares gives (3; 2, 0.5) and the lasso with l1 = 1 gives (3; 1.75, 0.25).
x <- cbind(u = c(1, 1, -1, -1), v = c(1, -1, 1, -1))
y <- c(5.75, 4.25, 1.25, 0.75)
lasso <- c("(Intercept)" = 3, u = 1.75, v = 0.25)
sparse <- Matrix::Matrix(x, sparse = TRUE)
forms <- list(
  x, `storage.mode<-`(x, "integer"), as.data.frame(x), sparse, Matrix::Matrix(x, sparse = FALSE),
  methods::as(sparse, "RsparseMatrix"), methods::as(sparse, "TsparseMatrix")
)
for (form in forms) {
  fit <- glmamp(form, y, l1 = 1, tol = 1e-12)
  expect_equal(coef(fit), lasso, info = class(form)[1])
  expect_equal(predict(fit, form), c(5, 4.5, 1.5, 1), info = class(form)[1])
}
for (form in list(x > 0, sparse > 0, methods::as(Matrix::drop0(sparse > 0), "nMatrix"))) {
  expect_equivalent(coef(glmamp(form, y, tol = 1e-12)), c(0.5, 4, 1), tolerance = 1e-6, info = class(form)[1])
}
expect_equivalent(coef(glmamp(Matrix::Diagonal(4), y, intercept = FALSE)), y)
expect_equal(coef(glmamp(x[, 1], cbind(y), l1 = 1)), c("(Intercept)" = 3, x1 = 1.75))
expect_equal(coef(glmamp(x, y, intercept = FALSE)), c(u = 2, v = 0.5))

fit <- glmamp(x, y)
expect_equal(predict(fit, c(2, 1)), 7.5)
expect_equal(predict(fit, x[0, ]), numeric())
expect_error(predict(fit, matrix(1, 2, 3)), "3 columns")
expect_equal(residuals(fit), c(0.25, -0.25, -0.25, 0.25))

# Labels come back as they were given.
group <- rep(c(-1, 1), each = 4)
event <- c(0, 0, 0, 1, 0, 1, 1, 1)
for (labels in list(0:1, c(-1, 1), c(FALSE, TRUE), c("no", "yes"), factor(c("z", "a"), c("unused", "z", "a")))) {
  fit <- glmamp(group, labels[event + 1], "logistic", tol = 1e-14)
  expect_true(distance(coef(fit), c(0, log(3))) < 1e-6)
  expect_identical(predict(fit, c(-1, 1), type = "class"), labels)
  expect_true(distance(residuals(fit), event - rep(c(0.25, 0.75), each = 4)) < 1e-6)
}

refused <- "glmamp_invalid_argument"
expect_error(glmamp(x, letters[1:4]), "holds labels", class = refused)
expect_error(glmamp(x, c("a", "b", "c", "a"), "logistic"), "third label", class = refused)
expect_error(glmamp(x, c(1, NA, 2, 3)), "position 2", class = refused)
expect_error(glmamp(replace(x, 7, NA), y), "row 3", class = refused)
expect_error(glmamp(x, y[-1]), "length 3", class = refused)
expect_error(glmamp(x, cbind(y, y)), "one column", class = refused)
expect_error(glmamp(matrix("a", 4, 2), y), "character matrix", class = refused)
expect_error(glmamp(x, y, l1 = -1), "l1 is -1", class = refused)
expect_error(glmamp(x, y, lambda = 1:2), "glmamp_path", class = refused)
expect_error(glmamp(x, y, weights = factor(1:4)), "weights must be numeric", class = refused)
expect_error(glmamp(x, y, loss = "%s%n"), "%s%n", class = "glmamp_error")
expect_true(glmamp(x, y, seed = 3e9)$converged)

# Neither a fit nor a prediction allocates anything near the size of the design, or changes it.
set.seed(1)
big <- matrix(rnorm(2e6), 1e4)
response <- rnorm(1e4)
for (design in list(big, Matrix::Matrix(big, sparse = TRUE))) {
  before <- gc(reset = TRUE)["Vcells", "max used"]
  predict(glmamp(design, response, lambda = 0.02), design)
  expect_true(gc()["Vcells", "max used"] - before < length(big) / 4, info = class(design)[1])
  expect_equal(distance(design, big), 0)
}

# Columns without names are numbered. The names are made on demand, and act as any character vector does.
wide <- matrix(sin(seq_len(60)^2), 5)
numbered <- function(...) coef(glmamp(wide, 1:5, l2 = 1, ...))
expected <- c("(Intercept)", paste0("x", 1:12))
expect_identical(names(numbered()), expected)
expect_identical(names(numbered(intercept = FALSE)[c(12, 1)]), c("x12", "x1"))
expect_identical(numbered()[["x11"]], numbered()[[12]])
expect_identical(sort(names(unserialize(serialize(numbered(), NULL)))), sort(expected))
renamed <- numbered()
names(renamed)[2] <- ""
expect_identical(names(renamed), replace(expected, 2, ""))

# Options may be integers or carry a class.
expect_identical(numbered(weights = 1:5, loss = I("square")), numbered(weights = I(c(1, 2, 3, 4, 5))))
expect_error(numbered(weights = c(1:4, NA)), "weights", class = "glmamp_invalid_argument")
expect_error(numbered(weights = factor(1:5)), "weights must be numeric")
