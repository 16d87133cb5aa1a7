# Redraws the experiments of Gerbelot, Abbara and Krzakala (figures 1 to 4 and section 6.2) and the running example of
# Donoho and Montanari. Lines are the theory, and points are means over simulated problems.
# Usage: Rscript draw.R [FOLDER [REPEATS]]
library(glmamp)
arguments <- commandArgs(TRUE)
folder <- if (length(arguments) > 0L) arguments[1L] else "."
repeats <- if (length(arguments) > 1L) as.integer(arguments[2L]) else 20L
colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7")

figure <- function(name, rows, columns, panels) {
  png(file.path(folder, paste0(name, ".png")), 480 * columns, 380 * rows, res = 100)
  on.exit(dev.off())
  par(mfrow = c(rows, columns))
  par(mar = c(4, 4.2, 2.6, 1), mgp = c(2.8, 0.6, 0), las = 1, bty = "l", tcl = -0.3, cex = 0.9, font.main = 1)
  force(panels)
}

key <- function(where, labels) legend(where, labels, col = colours, lwd = 2, bty = "n")

# ---- Gerbelot, Abbara and Krzakala: labels are sign(F x0), and N = 200 -----------------------------------------------

classify <- function(ratio, loss = "logistic", density = 0.1, ...) {
  state_evolution(ratio, loss, teacher = teacher_sign(), prior = prior_gauss_bernoulli(density), ...)
}

# `curves` holds the settings of each curve, and `...` those that they share.
angle_panel <- function(title, curves, ylim, ...) {
  for (k in seq_along(curves)) {
    theory <- function(ratios) do.call(classify, c(list(ratios), curves[[k]], list(...)))
    runs <- simulate(theory(seq(0.2, 3, by = 0.4)), repeats, seed = 1, columns = 200, tol = 1e-6)
    frame <- if (k == 1L) list(ylim = ylim, main = title, xlab = "n / p", ylab = "Angle to the truth")
    do.call(plot, c(list(theory(seq(0.1, 3, by = 0.025)), "angle", runs, add = k > 1L, col = colours[k]), frame))
  }
  key("topright", names(curves))
}

varying <- function(option, values) {
  setNames(lapply(values, function(value) setNames(list(value), option)), paste(option, "=", values))
}

designs <- list(Gaussian = spectrum_gaussian(), "Row-orthogonal" = spectrum_orthogonal())

figure("gerbelot-1", 1, 2, {
  losses <- varying("loss", c("square", "hinge", "logistic"))
  angle_panel("Gaussian, l2 = 0.001", losses, c(0.4, 1.4), density = 1, l2 = 1e-3)
  angle_panel("Squared-uniform, l2 = 0.001", losses, c(0.4, 1.4), density = 1, l2 = 1e-3, spectrum = spectrum_uniform())
})

figure("gerbelot-2", 2, 2, for (name in names(designs)) {
  densities <- varying("density", c(0.1, 0.5, 1))
  angle_panel(paste0(name, ", l2 = 0.1"), densities, c(0.1, 1.45), l2 = 0.1, spectrum = designs[[name]])
  angle_panel(paste0(name, ", l1 = 0.1"), densities, c(0.1, 1.45), l1 = 0.1, spectrum = designs[[name]])
})

figure("gerbelot-3", 2, 2, for (name in names(designs)) {
  angle_panel(paste0(name, ", ridge"), varying("l2", c(0.01, 0.1, 1)), c(0.1, 1.45), spectrum = designs[[name]])
  angle_panel(paste0(name, ", lasso"), varying("l1", c(0.01, 0.1, 0.5)), c(0.1, 1.45), spectrum = designs[[name]])
})

figure("gerbelot-4", 1, 1, angle_panel("Logistic, density = 0.1", list(
  "l2 = 0.01, Gaussian" = list(l2 = 0.01),
  "l2 = 0.01, row-orthogonal" = list(l2 = 0.01, spectrum = spectrum_orthogonal()),
  "l1 = 0.1, Gaussian" = list(l1 = 0.1),
  "l1 = 0.1, row-orthogonal" = list(l1 = 0.1, spectrum = spectrum_orthogonal())
), c(0.1, 1.45)))

# One row for each iteration of the solver, of `read`'s numbers; NA once it has stopped.
follow <- function(solver, steps, read) {
  do.call(rbind, lapply(seq_len(steps), function(step) {
    suppressWarnings(advance(solver), "glmamp_not_converged")
    if (solver$iterations == step) read(solver) else NA
  }))
}

figure("gerbelot-convergence", 2, 2, for (ratio in c(1, 0.2)) {
  ridges <- c(0, 0.01, 0.05, 0.1)
  problem <- draw_problem(classify(ratio, l1 = 0.1), 1000, seed = 1)
  runs <- lapply(ridges, function(l2) {
    solver <- glmamp_solver(problem$x, problem$y, "logistic",
      l1 = 0.1, l2 = l2, intercept = FALSE, solver = "mlvamp", tol = 1e-14
    )
    follow(solver, 60, function(solver) c(solver$distance, solver$coefficients))
  })
  angles <- sapply(runs, function(run) {
    running <- complete.cases(run)
    replace(run[, 1L], running, measure(problem, t(run[running, -1L]))$angle)
  })
  draw <- function(values, ...) {
    matplot(values, type = "l", lty = 1, lwd = 2, col = colours, xlab = "Iteration", ...)
    title(paste("MLVAMP, l1 = 0.1, n / p =", ratio))
  }
  draw(log10(sapply(runs, function(run) run[, 1L])), ylab = "log10 mean squared change of h1x")
  if (ratio == 1) key("topright", paste("l2 =", ridges))
  draw(angles, ylab = "Angle to the truth (dashed: theory)")
  abline(h = classify(ratio, l1 = 0.1, l2 = ridges)$angle, col = colours, lty = 2)
})

# ---- Donoho and Montanari: n = 1000, p = 200, Huber at 3, 5% of the noise at 10, and a truth of norm 6 sqrt(p) -------

figure("donoho-montanari", 2, 2, {
  huber <- robust_state_evolution(5, "huber", threshold = 3, noise = noise_contaminated(0.05, 10))
  steps <- 10
  theory <- trajectory(huber, steps + 1, start = 36 / 5)
  runs <- lapply(seq_len(repeats), function(seed) {
    problem <- draw_problem(huber, 200, seed)
    truth <- 6 * problem$truth / sqrt(mean(problem$truth^2))
    y <- problem$y + drop(problem$x %*% (truth - problem$truth))
    settings <- list(problem$x, y, "huber", threshold = 3, scale = 1, intercept = FALSE, tol = 1e-13)
    minimiser <- coef(do.call(glmamp, settings))
    follow(do.call(glmamp_solver, c(settings, solver = "amp")), steps, function(solver) {
      error <- coef(solver) - truth
      distance <- sqrt(mean((coef(solver) - minimiser)^2))
      c(rmse = sqrt(mean(error^2)), mae = mean(abs(error)), b = solver$b, distance = distance)
    })
  })
  means <- Reduce(`+`, runs) / repeats

  matplot(theory$iteration, theory[c("rmse", "mae")],
    type = "l", lty = 1, lwd = 2, col = colours, xlab = "Iteration", ylab = "Error", main = "Robust AMP's error"
  )
  matpoints(means[, c("rmse", "mae")], pch = 21, bg = "white", col = colours)
  key("topright", c("Root mean square", "Mean absolute"))

  plot(theory$iteration, theory$b,
    type = "l", lwd = 2, col = colours[1L], xlab = "Iteration", ylab = "b", main = "The effective score parameter"
  )
  points(seq_len(steps) - 1, means[, "b"], pch = 21, bg = "white", col = colours[1L])

  plot(log10(means[, "distance"]),
    type = "b", col = colours[1L], xlab = "Iteration", ylab = "log10 of the root mean square",
    main = "Distance to the M-estimate"
  )

  grid <- seq(0.01, 3, by = 0.01)
  plot(grid, robust_function(huber, "variance_map", grid),
    type = "l", lwd = 2, col = colours[1L], ylim = c(0, 1.5), xlab = "Extra variance", ylab = "Next extra variance",
    main = "The variance map and its fixed point"
  )
  abline(0, 1, col = "grey60")
  points(huber$extra_variance, huber$extra_variance, pch = 19)
})
