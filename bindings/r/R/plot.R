# Opens a plot with `defaults`, which the user's graphical arguments override.
plot_with <- function(.draw, .defaults, ...) {
  refuse_others(c(names(graphics::par()), names(formals(graphics::plot.default)), names(formals(.draw))), ...)
  do.call(.draw, utils::modifyList(.defaults, list(...)), quote = TRUE)
}

error_bars <- function(x, centre, half, ...) graphics::segments(x, centre - half, x, centre + half, ...)

plot.glmamp <- function(x, which = c("convergence", "coefficients", "residuals"), ...) {
  switch(as_choice(which, "which", c("convergence", "coefficients", "residuals")),
    convergence = plot_with(plot, list(
      x = seq_along(x$certificate_history), y = pmax(x$certificate_history, .Machine$double.eps), log = "y",
      type = "b", pch = 19, xlab = "Iteration", ylab = "Certificate", main = x$outcome
    ), ...),
    coefficients = plot_with(plot, list(
      x = seq_along(x$slopes), y = x$slopes, type = "h", xlab = "Column", ylab = "Coefficient"
    ), ...),
    residuals = plot_with(plot, list(x = fitted(x), y = residuals(x), xlab = "Fitted", ylab = "Residual"), ...)
  )
  invisible(x)
}

risk_label <- function(measure, loss, method) {
  what <- switch(measure,
    loss = if (identical(loss, "square")) "Half the mean squared error" else paste("Mean", loss, "loss"),
    deviance = "Mean deviance",
    absolute_error = "Mean absolute error",
    misclassification = "Misclassification rate",
    auc = "AUC"
  )
  paste0(what, if (method == "folds") " (K-fold)" else " (leave-one-out)")
}

plot.glmamp_path <- function(x, which = c("coefficients", "risk"), ...) {
  axis <- path_axis(x)
  penalty <- axis[[1L]]
  shown <- order(penalty)[sort(penalty) > 0]
  if (length(shown) == 0L) abort("the path has no positive penalty to plot")
  frame <- list(x = penalty[shown], log = "x", xlab = names(axis))
  if (as_choice(which, "which", c("coefficients", "risk")) == "coefficients") {
    active <- c(1L, which(rowSums(x$slopes != 0) > 0))
    plot_with(graphics::matplot, c(frame, list(
      y = t(x$slopes[active, shown, drop = FALSE]), type = "l", lty = 1L, col = grDevices::hcl.colors(8L, "Dark 3"),
      ylab = "Coefficient"
    )), ...)
  } else {
    if (x$loo_method == "none") abort("the path was fitted with validation = \"none\", so it has no risks")
    measure <- problem_of(x)$options[["measure"]] %||% "loss"
    risk <- x$measure[shown]
    half <- x$measure_se[shown]
    plot_with(plot, c(frame, list(
      y = risk, pch = 20, col = "firebrick", ylim = range(risk, risk - half, risk + half, finite = TRUE),
      ylab = risk_label(measure, x$loss, x$loo_method)
    )), ...)
    error_bars(frame$x, risk, half, col = grDevices::adjustcolor("black", 0.25))
    graphics::abline(v = penalty[c(x$best, x$one_se)], lty = c(2L, 3L))
  }
  ticks <- shown[unique(round(seq(1, length(shown), length.out = 8L)))]
  graphics::axis(3L, penalty[ticks], x$nonzero[ticks], tick = FALSE, line = -0.8, cex.axis = 0.8)
  invisible(x)
}

# The mean and its standard error at each value of `varied`.
simulated_means <- function(simulation, varied, result) {
  if (!all(c(varied, result) %in% names(simulation))) abort("simulation needs the columns ", varied, " and ", result)
  at <- unique(simulation[[varied]])
  groups <- split(simulation[[result]], match(simulation[[varied]], at))
  list(at = at, mean = vapply(groups, mean, 0), error = vapply(groups, sd, 0) / sqrt(lengths(groups)))
}

plot.glmamp_evolution <- function(x, result = "mse", simulation = NULL, add = FALSE, col = 1L, ...) {
  varied <- attr(x, "varied") %||% abort("only a curve can be plotted: give one option several values")
  if (!isTRUE(result %in% numeric_results(attr(x, "kind")))) abort("there is no numeric result named ", result)
  means <- if (!is.null(simulation)) simulated_means(simulation, varied, result)
  curve <- list(x = x[[varied]], y = x[[result]], type = "l", lwd = 2, col = col)
  if (add) {
    refuse_others(c("type", names(graphics::par())), ...)
    plot_with(graphics::lines, curve, ...)
  } else {
    plot_with(plot, c(curve, list(xlab = varied, ylab = result, ylim = range(curve$y, means$mean, finite = TRUE))), ...)
  }
  if (!is.null(means)) {
    error_bars(means$at, means$mean, 2 * means$error, col = col)
    graphics::points(means$at, means$mean, pch = 21, bg = "white", col = col)
  }
  invisible(x)
}
