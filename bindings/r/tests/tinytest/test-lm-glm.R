# The formula interface against lm and glm, call for call and with every default.
cars <- transform(mtcars,
  cyl = factor(cyl), gear = as.character(gear), rank = ordered(pmin(carb, 3)), manual = am == 1,
  w = seq(0.5, 2, length.out = 32), engine = factor(vs, labels = c("v", "straight")), trials = carb + 3,
  day = as.Date("2020-01-01") + round(10 * qsec)
)
cars$hp[c(3, 9)] <- NA
cars$m <- cbind(a = cars$wt, b = cars$qsec)
new <- droplevels(cars[c(8, 3, 18, 1), ])

agree <- function(actual, expected, info) expect_equal(actual, expected, tolerance = 1e-6, info = toString(info))

# `call` is one of lm. With a family, it goes to glm.
compare <- function(call, family = NULL, loss = "square") {
  info <- paste(loss, deparse(call, width.cutoff = 500L))
  same <- function(use, own = use) agree(own(fit), use(peer), c(info, deparse(use)))
  fit <- eval(as.call(c(quote(glmamp), as.list(call)[-1], data = quote(cars), loss = loss)))
  if (!is.null(family)) call <- as.call(c(quote(glm), as.list(call)[-1], family = family, epsilon = 1e-14))
  peer <- eval(as.call(c(as.list(call), data = quote(cars))))
  for (use in c(coef, fitted, nobs, predict)) same(use)
  same(function(model) deparse(formula(model)))
  same(function(model) residuals(model, type = "response"))
  same(function(model) predict(model, newdata = new, type = "response"))
  if (!is.null(weights(fit))) same(function(model) unname(weights(model)))
  same(function(model) coef(summary(model)), function(fit) coef(summary(fit, "classical")))
}

for (call in expression(
  lm(mpg ~ 1), lm(mpg ~ offset(wt)), lm(mpg ~ 0 + cyl), lm(mpg ~ wt - 1), lm("mpg ~ wt + cyl"),
  lm(log(mpg) ~ cyl * wt + manual + day), lm(mpg ~ cyl / wt + gear + rank), lm(mpg ~ (wt + qsec + manual)^2),
  lm(mpg ~ poly(wt, 3) + scale(disp) + splines::ns(qsec, 2) + I(drat^2)), lm(mpg ~ m + cut(drat, c(2, 3.5, 5))),
  lm(mpg ~ hp), lm(mpg ~ hp + gear, na.action = na.exclude), lm(mpg ~ wt, weights = hp, na.action = "na.exclude"),
  lm(mpg ~ wt + cyl, subset = carb < 6 & wt < 5), lm(mpg ~ wt + rank, subset = c(1:20, 1:5)),
  lm(mpg ~ wt, weights = carb), lm(mpg ~ wt, weights = carb - 1), lm(manual ~ wt),
  lm(mpg ~ cyl + rank, contrasts = list(cyl = "contr.sum", rank = contr.helmert)),
  lm(mpg ~ poly(wt, 2) + am * hp + offset(qsec), weights = w, subset = carb < 8, offset = drat, na.action = na.exclude)
)) {
  compare(call)
}

for (call in expression(
  lm(am ~ 1), lm(am ~ wt), lm(manual ~ hp, na.action = na.exclude), lm(engine ~ mpg + offset(wt / 3)),
  lm(am ~ wt, weights = carb), lm(cbind(carb, 3) ~ 0 + cyl), lm(carb / trials ~ wt + cyl, weights = trials),
  lm(cbind(carb, trials - carb) ~ scale(wt) + hp, subset = wt < 5, na.action = na.exclude),
  lm(cbind(carb, 3) ~ wt, weights = 1 + am), lm(cbind(carb - 1, am) ~ wt)
)) {
  compare(call, "binomial", "logistic")
}

for (call in expression(
  lm(carb ~ 1), lm(carb ~ cyl + offset(log(wt))), lm(carb ~ hp + manual, offset = log(wt), weights = w, subset = -1)
)) {
  compare(call, "poisson", "poisson")
}

# A formula that is not evaluated yet, or is a string, sees the caller's variables.
local({
  size <- cars$wt
  form <- "mpg ~ size"
  peer <- coef(lm(mpg ~ size, cars))
  expect_equal(coef(glmamp(form, cars)), peer)
  expect_equal(coef(glmamp(quote(mpg ~ size), list2env(cars))), peer)
  expect_equal(coef(glmamp_path(form, cars, l2 = 1:0), 2), peer)
  updated <- update(glmamp(form, cars), . ~ . + cyl, weights = w)
  expect_equal(coef(updated), coef(lm(mpg ~ size + cyl, cars, weights = w)))
})
expect_equal(
  coef(glmamp(carb ~ hp, cars, loss = "logistic", failures = trials - carb, subset = wt < 5)),
  coef(glm(cbind(carb, 3) ~ hp, binomial, cars, subset = wt < 5)),
  tolerance = 1e-6
)
