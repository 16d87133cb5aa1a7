# An offset at prediction is the new rows' own, or the call is refused.
train <- transform(mtcars[1:16, ], o = drat)
new <- transform(mtcars[17:32, ], o = drat)
outside <- train$o
line <- function(offset) unname(drop(cbind(1, new$wt) %*% coef(lm(train$mpg - offset ~ train$wt))))
once <- line(train$o) + new$o
twice <- line(2 * train$o) + 2 * new$o
refused <- "glmamp_invalid_argument"

# The new data give it.
k <- 2
expect_equivalent(predict(glmamp(mpg ~ wt + offset(o), train), new), once)
expect_equivalent(predict(glmamp(mpg ~ wt, train, offset = o), as.list(new)), once)
expect_equivalent(predict(glmamp(mpg ~ wt, train, offset = k * o), as.matrix(new)), twice)
expect_equivalent(predict(glmamp(mpg ~ offset(o) + wt + offset(drat), train), new), twice)
both <- glmamp(mpg ~ wt + offset(o), train, offset = drat)
expect_equivalent(predict(both, new), twice)
expect_equivalent(predict(both, new[3, ]), twice[3])
expect_equivalent(predict(both, new[0, ]), numeric())
expect_equivalent(predict(both, new, offset = 1:16), twice - new$o + 1:16)
path <- glmamp_path(mpg ~ wt, train, offset = o, l2 = 1:0)
expect_equivalent(predict(path, new, point = 2), once)
expect_equivalent(predict(select_fit(path, 2), new), once)
expect_error(predict(glmamp(mpg ~ wt + offset(o), train), new, offset = new$o), "already", class = refused)

# They do not, although there are as many new rows as training rows.
fits <- list(
  glmamp(mpg ~ wt, train, offset = train$o), glmamp(mpg ~ wt, train, offset = outside),
  glmamp(mpg ~ wt + offset(train$o), train), glmamp(mpg ~ wt + offset(outside + 0 * wt), train),
  do.call(glmamp, list(mpg ~ wt, train, offset = train$o)), glmamp(train["wt"], train$mpg, offset = train$o),
  glmamp(mpg ~ wt + offset(o + mean(wt) - mean(train$wt)), train)
)
for (fit in fits) {
  expect_error(predict(fit, new), "offset", class = refused, info = deparse(fit$call)[1])
  expect_equivalent(predict(fit, new, offset = new$o), once, info = deparse(fit$call)[1])
}
fit <- glmamp(mpg ~ wt + offset(o), train)
expect_error(predict(fit, new["wt"]), "needs the argument offset", class = refused)
expect_equivalent(predict(fit, new["wt"], offset = new$o), once)
expect_error(predict(fit, new["wt"], offset = 1:2), "offset has length 2")
expect_error(predict(fit, offset = new$o), "without newx")
expect_error(predict(glmamp(data.frame(f = factor(train$am)), train$mpg, offset = outside), list(f = "1")), "needs one")

# An argument that was NULL is no offset.
wrapper <- function(shift = NULL) glmamp(mpg ~ wt, train, offset = shift)
expect_equivalent(predict(wrapper(), new), line(0))
expect_error(predict(wrapper(outside), new), "offset", class = refused)

# Nor are the training rows' predictors taken for new ones.
expect_error(predict(glmamp(train$mpg ~ train$wt), new), "train$wt", fixed = TRUE, class = refused)
expect_error(predict(glmamp(mpg ~ wt + outside, train), new), "outside", class = refused)
