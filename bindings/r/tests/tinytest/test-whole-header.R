# Fails when the package lags the header. The routines are generated from the header, one for each function,
# except that set_options and get_results stand for a handle's setters and getters by name, and that
# typemaps.i leaves out the designs of types that R lacks.
header <- grep("GLMAMP_", ls(asNamespace("glmamp")$routines$bare), value = TRUE, invert = TRUE)
replaced <- c(
  fit_cancel = "R has one thread: Ctrl-C and the progress function cancel",
  fit_predict = "design_predict serves stored fits too",
  evolution_outcome = "the result outcome",
  robust_evolution_outcome = "the result outcome",
  simulation_set_loss_callbacks = "simulation_match takes them over",
  simulation_set_penalty_callbacks = "simulation_match takes them over"
)

# Every option reaches the library under its own name: the library refuses a value outside its range.
x <- cbind(c(1, 1, -1, -1, 0), c(1, -1, 1, -1, 0))
y <- c(5.75, 4.25, 1.25, 0.75, 2)
evolution <- state_evolution(2)
entries <- list(
  fit = function(...) glmamp(x, y, ...),
  evolution = state_evolution,
  robust_evolution = function(..., ratio = 2) robust_state_evolution(ratio, ...),
  simulation = function(...) simulate(evolution, ...)
)
for (kind in names(entries)) {
  for (name in glmamp_table(paste0(kind, "_options"))$name) {
    refusal <- paste0(name, " (is -?nan|is NaN|has type text)")
    expect_error(do.call(entries[[kind]], setNames(list(NaN), name)), refusal, info = paste(kind, name))
  }
}

# Every result can be read.
results <- function(kind) glmamp_table(paste0(kind, "_results"))$name
fits <- list(glmamp(x, y, tested = 0:1), glmamp(x, y, solver = "amp"), glmamp(x, y, l2 = 1, solver = "mlvamp"))
path <- glmamp_path(x, y)
readable <- function(model, name) !is.null(tryCatch(model[[name]], glmamp_error = function(error) NULL))
for (name in setdiff(results("fit"), "classes")) {
  models <- if (startsWith(name, "path_")) list(path) else fits
  expect_true(any(vapply(models, readable, NA, sub("^path_", "", name))), info = name)
}
expect_equal(setdiff(results("evolution"), names(evolution)), character())
expect_equal(setdiff(results("robust_evolution"), names(robust_state_evolution(2))), character())
simulated <- c(names(simulate(evolution, columns = 5, keep_coefficients = TRUE)), names(draw_problem(evolution, 5)))
expect_equal(setdiff(results("simulation"), simulated), character())

expect_equal(setdiff(header, c(names(called), names(replaced))), character())
expect_equal(setdiff(names(replaced), setdiff(header, names(called))), character())
