# With w = u + v, the data determine z's coefficient, and the predictions of the rows in which w is still u + v.
set.seed(5)
data <- transform(data.frame(u = rnorm(30), v = rnorm(30), z = rnorm(30), y = rpois(30, 3)), w = u + v)
new <- data.frame(u = 1, v = 2, z = 0:1, w = c(3, 3.5), row.names = c("on", "off"))
undetermined <- "glmamp_undetermined"
for (loss in c("square", "huber", "quantile", "poisson")) {
  expect_warning(fit <- glmamp(y ~ ., data, loss = loss), "coefficients of u, v, w,", class = undetermined, info = loss)
  expect_warning(predict(fit, new), "the rows off$", class = undetermined, info = loss)
  expect_silent(c(fitted(fit), predict(fit, new["on", ])), info = loss)
}
fit$problem <- NULL
expect_warning(predict(fit, new), class = undetermined)
expect_equal(predict(fit, new["on", ]), predict(glm(y ~ u + v + z, poisson, data), new["on", ]), tolerance = 1e-6)

x <- Matrix::Matrix(as.matrix(data[-4]), sparse = TRUE)
expect_warning(solver <- advance(glmamp_solver(x, data$y, intercept = FALSE), Inf), "of u, v, w,", class = undetermined)
expect_warning(predict(solver, new), class = undetermined)

# A penalty determines the columns that it acts on.
expect_silent(predict(glmamp(y ~ ., data, l2 = 1), new))
expect_warning(path <- glmamp_path(y ~ ., data, l2 = 1:0), class = undetermined)
expect_warning(predict(path, new), class = undetermined)
expect_silent(predict(path, new, point = 1))
expect_warning(path <- glmamp_path(y ~ ., data, l2 = 2:1, penalty_factor = c(0, 0, 1, 0)), class = undetermined)
expect_warning(predict(path, new, point = 2), class = undetermined)

# An empty cell, a level that only rows of weight 0 have, and more columns than rows.
cars <- transform(mtcars, cyl = factor(cyl), gear = factor(gear))
expect_warning(fit <- glmamp(mpg ~ cyl * gear, cars), "cyl8:gear4", class = undetermined)
expect_warning(predict(fit, data.frame(cyl = "8", gear = c("3", "4"))), "the rows 2$", class = undetermined)
expect_warning(fit <- glmamp(mpg ~ cyl, cars, weights = 1 * (cyl != "6")), "of cyl6,", class = undetermined)
expect_warning(predict(fit, cars[1, ]), class = undetermined)
wide <- matrix(rnorm(60), 6)
expect_warning(fit <- glmamp(wide[-6, ], 1:5), "and 6 more", class = undetermined)
expect_warning(predict(fit, wide), "the rows 6$", class = undetermined)
