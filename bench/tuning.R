# Prints the table of docs/tuning.md that sets glmamp_path against 10-fold cv.glmnet, both with their defaults:
# Rscript bench/tuning.R DATA_FOLDER [NAME...]
args <- commandArgs(TRUE)
if (length(args) == 0) stop("the first argument must be the folder of the data sets")
here <- dirname(sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE)))

read_data <- function(name) {
  folder <- tempfile()
  dir.create(folder)
  export <- shQuote(c(file.path(here, "race", "export.R"), args[1], name, folder))
  if (system2(file.path(R.home("bin"), "Rscript"), export) != 0) stop("cannot read the data set ", name)
  doubles <- function(file) readBin(file.path(folder, file), "double", file.size(file.path(folder, file)) / 8)
  y <- doubles("y")
  list(x = matrix(doubles("x"), length(y)), y = y, logistic = all(abs(y) == 1))
}

# Each tunes a model, and returns the function that gives its linear predictors.
tuners <- list(
  glmamp = function(x, y, logistic) {
    path <- glmamp::glmamp_path(x, y, if (logistic) "logistic" else "square", threads = 1)
    function(newx) predict(path, newx, point = "best")
  },
  glmnet = function(x, y, logistic) {
    fit <- glmnet::cv.glmnet(x, y, family = if (logistic) "binomial" else "gaussian")
    function(newx) predict(fit, newx, s = "lambda.min")
  }
)

trial <- function(tuner, data, held_out) {
  x <- data$x[!held_out, ]
  seconds <- system.time(model <- tuner(x, data$y[!held_out], data$logistic))[["elapsed"]]
  z <- drop(model(data$x[held_out, ]))
  y <- data$y[held_out]
  list(seconds = seconds, losses = if (data$logistic) log1p(exp(-y * z)) else (y - z)^2 / 2)
}

# Holds out each fifth of the rows in turn.
compare <- function(name) {
  data <- read_data(name)
  set.seed(1)
  fifths <- sample(rep_len(1:5, length(data$y)))
  trials <- lapply(tuners, function(tuner) lapply(1:5, function(k) trial(tuner, data, fifths == k)))
  gather <- function(what) do.call(cbind, lapply(trials, function(own) unlist(lapply(own, `[[`, what))))
  seconds <- colMeans(gather("seconds"))
  losses <- gather("losses")
  means <- colMeans(losses)
  error <- sd(losses[, 1] - losses[, 2]) / sqrt(nrow(losses))
  cat(sprintf(
    "| %s | %d x %d | %.4g | %.4g | %+.1f%% (%.1f) | %.3g | %.3g | 1/%.1f |\n", name, nrow(data$x), ncol(data$x),
    means[1], means[2], 100 * (means[1] / means[2] - 1), 100 * error / means[2], seconds[1], seconds[2],
    seconds[2] / seconds[1]
  ))
}

# The first calls load code.
for (tuner in tuners) tuner(matrix(sin(1:200), 50), cos(1:50), FALSE)
for (name in if (length(args) > 1) args[-1] else c("wheat", "mice", "soil", "digits")) compare(name)
