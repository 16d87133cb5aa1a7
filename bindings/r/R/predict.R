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

# One column of predictions for each intercept and column of slopes. For classes, the values are -1 and 1.
predict_columns <- function(model, intercepts, slopes, rows, type) {
  if (type == "class" && is.null(model$classes)) abort("type = \"class\" needs the loss \"logistic\" or \"hinge\"")
  loss <- if (type == "class") "hinge" else if (model$loss == "custom") "square" else model$loss
  count <- nrow(rows$x)
  if (count == 0L) return(matrix(0, 0L, length(intercepts)))
  design <- local_design(rows$x)
  values <- vapply(seq_along(intercepts), function(k) {
    b <- if (is.matrix(slopes)) slopes[, k] else slopes
    fill(design, "predict", loss, intercepts[k], b, length(b), rows$offset, type != "link", length = count)
  }, numeric(count))
  dim(values) <- c(count, length(intercepts))
  values
}

predict_model <- function(model, intercepts, slopes, newx, type, offset) {
  rows <- prediction_rows(model, newx, offset)
  values <- predict_columns(model, intercepts, slopes, rows, type)
  rownames(values) <- rownames(rows$x)
  if (!is.null(rows$complete)) {
    values <- values[match(seq_along(rows$complete), which(rows$complete)), , drop = FALSE]
    rownames(values) <- names(rows$complete)
  }
  if (is.null(newx)) values <- napredict(model$na.action, values)
  one <- !is.matrix(slopes)
  if (type != "class") return(if (one) setNames(as.vector(values), rownames(values)) else values)
  labels <- model$classes[1L + (values > 0)]
  if (one) setNames(labels, rownames(values)) else array(as.vector(labels), dim(values), dimnames(values))
}

# A misspelt newx must not silently give the training rows' predictions.
refuse_dots <- function(...) {
  if (...length() > 0L) abort("unused argument ", paste(...names(), collapse = ", "))
}

predict.glmamp <- function(object, newx = newdata, type = c("link", "response", "class"), offset = NULL, ...,
                           newdata = NULL) {
  refuse_dots(...)
  predict_model(object, object$intercept, object$slopes, newx, match.arg(type), offset)
}

fitted.glmamp_model <- function(object, ...) predict(object, type = "response", ...)

residuals.glmamp_model <- function(object, ...) {
  y <- problem_of(object)$y
  if (!is.null(object$classes)) y <- ifelse(y == object$classes[2L], 1, if (object$loss == "hinge") -1 else 0)
  naresid(object$na.action, setNames(as.double(y), rownames(model.matrix(object)))) - fitted(object, ...)
}
