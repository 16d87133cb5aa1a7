# Reads results under settings that leave the fit as it is, and then puts the fit's own settings back.
results_under <- function(fit, settings, names) {
  settings <- given(settings)
  own <- problem_of(fit)$options
  spelt <- if (length(settings) == 0L) "list()" else deparse(settings, control = c("showAttributes", "digits17"))
  remembered(fit, paste(c(names[1L], spelt), collapse = " "), function(handle) {
    on.exit(for (name in names(settings)) set_option(handle, name, own[[name]]))
    set_options(handle, settings)
    get_results(handle, names)
  })
}

nan_to_na <- function(values) replace(values, is.nan(values), NA)

summary.glmamp <- function(object, inference = NULL, ...) {
  refuse_dots(...)
  results <- results_under(object, list(inference = inference), c(
    "estimates", "standard_errors", "statistics", "p_values", "inference_note", "reference_df", "inflation",
    "degrees_of_freedom", "effective_noise", "weight_type"
  ))
  if (all(is.na(results$estimates))) results$estimates <- coef(object)
  letter <- if (is.finite(results$reference_df)) "t" else "z"
  table <- matrix(nan_to_na(unlist(results[1:4], use.names = FALSE)), ncol = 4L, dimnames = list(
    coefficient_names(object), c("Estimate", "Std. Error", paste(letter, "value"), sprintf("Pr(>|%s|)", letter))
  ))
  inference <- inference %||% problem_of(object)$options[["inference"]] %||% "corrected"
  structure(c(list(call = object$call, coefficients = table, inference = inference, fit = object), results[-(1:4)]),
    class = "summary.glmamp"
  )
}

weight_meanings <- c(
  relative = "Weights: relative (their scale changes no test)", counts = "Weights: counts of repeated rows",
  trials = "Weights: numbers of trials"
)

print.summary.glmamp <- function(x, digits = max(3L, getOption("digits") - 3L), most = 40L, ...) {
  shaping <- setdiff(names(formals(printCoefmat)), c("x", "na.print", "..."))
  refuse_others(shaping, ...)
  print_call(x$call)
  table <- x$coefficients
  fit <- x$fit
  kind <- if (all(is.na(table[, 2L]))) {
    "as fitted"
  } else if (x$inference == "classical") {
    "classical inference"
  } else {
    paste0(if (fit$l1 + fit$l2 > 0) "debiased and ", "corrected for p/n = ", signif(fit$columns / fit$rows, 2L))
  }
  cat("Coefficients (", kind, ")", sep = "")
  if (nrow(table) > most) {
    cat(";", most, "of", nrow(table), "by p-value")
    table <- table[order(table[, 4L], -abs(table[, 1L]))[seq_len(most)], , drop = FALSE]
  }
  cat(":\n")
  printCoefmat(table, digits = digits, na.print = "NA", ...)
  figures <- c(
    "Degrees of freedom" = x$degrees_of_freedom, "effective noise" = x$effective_noise,
    "inflation undone" = if (isTRUE(x$inflation != 1)) x$inflation
  )
  figures <- figures[is.finite(figures)]
  dropped <- naprint(fit$na.action)
  writeLines(c(
    "", if (nzchar(x$inference_note)) strwrap(paste("Note:", x$inference_note), exdent = 2L),
    describe_fit(fit, digits), weight_meanings[names(weight_meanings) %in% x$weight_type],
    if (nzchar(dropped)) paste0("(", dropped, ")"),
    if (length(figures) > 0L) paste(names(figures), signif(figures, digits), sep = ": ", collapse = "; "),
    describe_outcome(fit, digits)
  ))
  invisible(x)
}

confint.glmamp <- function(object, parm, level = NULL, inference = NULL, ...) {
  refuse_dots(...)
  level <- as_number(level %||% problem_of(object)$options[["level"]] %||% 0.95, "level")
  results <- results_under(
    object, list(level = level, inference = inference), c("interval_lower", "interval_upper", "inference_note")
  )
  intervals <- nan_to_na(cbind(results$interval_lower, results$interval_upper))
  percents <- format(100 * c(1 - level, 1 + level) / 2, trim = TRUE, scientific = FALSE, digits = 3L)
  dimnames(intervals) <- list(coefficient_names(object), paste(percents, "%"))
  if (!missing(parm)) {
    places <- if (is.character(parm)) locate(parm, rownames(intervals), "the fit") else without_integer64(parm)
    intervals <- intervals[places, , drop = FALSE]
  }
  if (anyNA(intervals)) warn(results$inference_note, class = "glmamp_withheld")
  intervals
}

lr_test <- function(fit, columns, inference = NULL) {
  if (!inherits(fit, "glmamp")) abort("fit must come from glmamp()")
  tested <- seq_len(fit$columns) %in% tested_columns(fit, columns)
  results <- results_under(
    fit, list(tested = tested, inference = inference), c("lr_statistic", "lr_df", "lr_p_value", "inference_note")
  )
  if (is.na(results$lr_p_value)) {
    warn("this fit has no valid test. ", results$inference_note, class = "glmamp_withheld")
  }
  structure(class = "htest", list(
    statistic = c(LR = results$lr_statistic), parameter = c(df = results$lr_df),
    p.value = nan_to_na(results$lr_p_value), method = "Likelihood-ratio test", data.name = toString(columns)
  ))
}
