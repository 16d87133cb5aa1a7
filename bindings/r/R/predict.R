checked_offset <- function(offset, rows) {
  if (is.null(offset)) return(NULL)
  if (length(offset) != rows) abort("offset has length ", length(offset), ", but there are ", rows, " rows")
  as_numbers(offset, "offset")
}

# The matrix and the offset to predict at; without newx, those of the training rows.
prediction_rows <- function(model, newx, offset) {
  if (is.null(newx)) {
    if (!is.null(offset)) abort("offset is given without newx")
    problem <- problem_of(model)
    return(list(x = problem$x, offset = checked_offset(problem$options[["offset"]], model$rows)))
  }
  if (!is.null(model$terms)) {
    rows <- encode_new_frame(model, newx, offset)
  } else {
    if (is.vector(newx, "numeric") && model$columns > 1L) newx <- t(newx)
    x <- as_design(match_columns(newx, model$column_names), "newx")
    rows <- list(x = x, offset = checked_offset(offset, nrow(x)))
  }
  if (model$has_offset && is.null(rows$offset)) abort("the model was fitted with an offset, so newx needs one too")
  rows
}

# Predictions for one intercept and a vector of slopes, or a column of them for each column of a matrix of slopes.
# For classes, the values are -1 and 1.
predict_columns <- function(model, intercepts, slopes, rows, type) {
  if (type == "class" && is.null(model$classes)) abort("type = \"class\" needs the loss \"logistic\" or \"hinge\"")
  loss <- if (type == "class") "hinge" else if (model$loss == "custom") "square" else model$loss
  count <- dim(rows$x)[1L]
  names <- dimnames(rows$x)[[1L]]
  if (count == 0L) return(if (is.matrix(slopes)) matrix(0, 0L, ncol(slopes)) else numeric())
  response <- type != "link"
  values <- with_design(rows$x, function(design) {
    if (!is.matrix(slopes)) {
      return(fill(design, "predict", loss, intercepts, slopes, length(slopes), rows$offset, response, length = count))
    }
    points <- length(intercepts)
    if (ncol(slopes) != points) abort("the path has ", points, " intercepts, but slopes for ", ncol(slopes), " points")
    values <- .Call(routines$bare$blank_matrix, count, points, NULL)
    invoke(design, "predict_many", loss, intercepts, points, slopes, nrow(slopes), rows$offset, response, values, count)
    values
  })
  name_rows(values, names)
}

name_rows <- function(values, names) {
  if (is.null(names)) values else if (is.matrix(values)) `rownames<-`(values, names) else `names<-`(values, names)
}

predict_model <- function(model, intercepts, slopes, newx, type, offset) {
  rows <- prediction_rows(model, newx, offset)
  values <- predict_columns(model, intercepts, slopes, rows, type)
  one <- !is.matrix(slopes)
  if (!is.null(rows$complete)) {
    places <- match(seq_along(rows$complete), which(rows$complete))
    values <- name_rows(if (one) values[places] else values[places, , drop = FALSE], names(rows$complete))
  }
  if (is.null(newx)) values <- napredict(model$na.action, values)
  if (type != "class") return(values)
  labels <- model$classes[1L + (values > 0)]
  if (one) setNames(labels, names(values)) else array(as.vector(labels), dim(values), dimnames(values))
}

# A misspelt newx must not silently give the training rows' predictions.
refuse_dots <- function(...) {
  if (...length() > 0L) abort("unused argument ", paste(...names(), collapse = ", "))
}

predict.glmamp <- function(object, newx = newdata, type = c("link", "response", "class"), offset = NULL, ...,
                           newdata = NULL) {
  refuse_dots(...)
  fit <- held(object)
  predict_model(fit, fit$intercept, fit$slopes, newx, if (missing(type)) "link" else match.arg(type), offset)
}

fitted.glmamp_model <- function(object, ...) predict(object, type = "response", ...)

residuals.glmamp_model <- function(object, ...) {
  y <- problem_of(object)$y
  if (!is.null(object$classes)) y <- ifelse(y == object$classes[2L], 1, if (object$loss == "hinge") -1 else 0)
  naresid(object$na.action, setNames(as.double(y), rownames(model.matrix(object)))) - fitted(object, ...)
}
