# Predictions at `points`: one intercept and a vector of slopes, or a column of slopes for each of several intercepts.
# For classes, the values are -1 and 1.
predict_columns <- function(model, points, rows, type, threads) {
  if (type == "class" && is.null(model$classes)) abort("type = \"class\" needs the loss \"logistic\" or \"hinge\"")
  loss <- if (type == "class") "hinge" else if (model$loss == "custom") "square" else model$loss
  intercepts <- points$intercepts
  slopes <- points$slopes
  count <- dim(rows$x)[1L]
  if (count == 0L) return(if (is.matrix(slopes)) matrix(0, 0L, ncol(slopes)) else numeric())
  response <- type != "link"
  values <- with_design(rows$x, function(design) {
    if (!is.null(threads)) invoke(design, "set_threads", as_threads(threads))
    if (length(points$null_directions) > 0L) warn_undetermined_rows(points$null_directions, design, rows)
    if (!is.matrix(slopes)) {
      return(fill(design, "predict", loss, intercepts, slopes, length(slopes), rows$offset, response, length = count))
    }
    models <- length(intercepts)
    if (ncol(slopes) != models) abort("the path has ", models, " intercepts, but slopes for ", ncol(slopes), " points")
    values <- .Call(routines$bare$blank_matrix, count, models, NULL)
    invoke(design, "predict_many", loss, intercepts, models, slopes, nrow(slopes), rows$offset, response, values, count)
    values
  })
  name_rows(values, dimnames(rows$x)[[1L]])
}

as_threads <- function(threads) {
  threads <- as_number(threads, "threads")
  if (!isTRUE(threads %% 1 == 0)) abort("threads must be a whole number")
  threads
}

name_rows <- function(values, names) {
  if (is.null(names)) values else if (is.matrix(values)) `rownames<-`(values, names) else `names<-`(values, names)
}

predict_model <- function(model, points, newx, type, offset, threads) {
  type <- as_choice(type, "type", c("link", "response", "class"))
  rows <- prediction_rows(model, newx, offset)
  values <- predict_columns(model, points, rows, type, threads %||% model[["threads"]])
  one <- !is.matrix(points$slopes)
  if (!is.null(rows$complete)) {
    places <- match(seq_along(rows$complete), which(rows$complete))
    values <- name_rows(if (one) values[places] else values[places, , drop = FALSE], names(rows$complete))
  }
  if (is.null(newx)) values <- napredict(model$na.action, values)
  if (type != "class") return(values)
  labels <- model$classes[1L + (values > 0)]
  if (one) setNames(labels, names(values)) else array(as.vector(labels), dim(values), dimnames(values))
}

predict.glmamp <- function(object, newx = newdata, type = c("link", "response", "class"), offset = NULL, ...,
                           newdata = NULL, threads = NULL) {
  refuse_dots(...)
  if (!missing(newx) && !is.null(newdata)) abort("newx and newdata are two names for one argument")
  fit <- held(object)
  point <- list(intercepts = fit$intercept, slopes = fit$slopes, null_directions = null_directions(fit))
  predict_model(fit, point, newx, type, offset, threads)
}

fitted.glmamp_model <- function(object, ...) {
  if ("type" %in% ...names()) refuse_argument("type")
  predict(object, type = "response", ...)
}

residuals.glmamp_model <- function(object, type = "response", ..., point = NULL) {
  refuse_dots(...)
  as_choice(type, "type", "response")
  fitted <- if (is.null(point)) fitted(object) else fitted(object, point = point)
  naresid(object$na.action, setNames(observed(object), rownames(model.matrix(object)))) - fitted
}
