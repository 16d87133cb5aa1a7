# Least squares has mse = noise variance * ratio / (ratio - 1) on the papers' design.
ratios <- c(1.5, 2, 5)
least_squares <- state_evolution(2, teacher = teacher_linear(0.25), columns = 100)
expect_equal(least_squares$mse, 0.5)
expect_stdout(print(least_squares), "mse")
curve <- state_evolution(ratios, teacher = teacher_linear(0.25))
expect_equal(as.data.frame(curve)[c("ratio", "mse")], data.frame(ratio = ratios, mse = 0.25 * ratios / (ratios - 1)))
expect_equal(expectation(least_squares, function(truth, estimate) (truth - estimate)^2), 0.5, tolerance = 1e-6)
expect_equal(required_ratio(least_squares, 0.375)$ratio, 3, tolerance = 1e-6)
expect_equal(state_evolution(2, spectrum = spectrum_orthogonal())$mse, 1)
expect_equal(state_evolution(2, spectrum = spectrum_empirical(c(1, 4)))$mse, mean(1 / c(1, 4)))
expect_equal(state_evolution(design = rbind(diag(1:2), 0, 0))$mse, mean(1 / c(1, 4)))
expect_equal(state_evolution(3, spectrum = spectrum_uniform())$mse, 1 / (4 * 16))
expect_equal(state_evolution(2, prior = prior_mixture(1:2, means = c(3, 0)))$rho_x, 3)

expect_warning(none <- state_evolution(0.5), "no answer", class = "glmamp_not_converged")
expect_stdout(print(none), "WARNING")
expect_warning(state_evolution(c(0.5, 2)), "1 of 2 points")
expect_error(state_evolution(1:2, l2 = 1:2), "only one option")
expect_error(state_evolution(2, teacher = prior_gauss_bernoulli()), "teacher was given a prior")
expect_error(trajectory(curve, 3), "not a curve")

# The best ridge penalty is the noise variance over the prior's.
ridge <- state_evolution(2, l2 = 1, teacher = teacher_linear(0.25), prior = prior_gauss_bernoulli(0.5, 4))
best <- optimal(ridge, "l2")
expect_equal(best$l2, 0.125, tolerance = 1e-4)
expect_equal(trajectory(best, 30)$mse[30], best$mse, tolerance = 1e-6)

# Cover's capacity of 2, and full recovery of a dense truth at a ratio of 1.
expect_equal(separation_ratio(0), 2, tolerance = 1e-6)
expect_equal(recovery_ratio(1), 1, tolerance = 1e-6)

square <- convex_function(
  function(y, z) (y - z)^2 / 2,
  function(y, z, step) list(prox = (z + step * y) / (1 + step), slope = 1 / (1 + step))
)
quadratic <- convex_function(
  function(j, b) b^2 / 2,
  function(j, b, step) list(prox = b / (1 + step), slope = 1 / (1 + step))
)
custom <- state_evolution(2, square, penalty = quadratic)
expect_equal(custom$mse, state_evolution(2, l2 = 1)$mse, tolerance = 1e-6)
expect_equal(simulate(custom, 1, 1, 30)$mse, simulate(state_evolution(2, l2 = 1), 1, 1, 30)$mse, tolerance = 1e-3)
expect_equal(robust_state_evolution(2, square)$mse, 2, tolerance = 1e-6)

noises <- list(noise_gaussian(2), noise_laplace(sqrt(2)), noise_student(4, sqrt(2)), noise_sample(c(-2, 2)))
for (noise in noises) expect_equal(robust_state_evolution(2, noise = noise)$mse, 8, tolerance = 1e-6)
expect_warning(robust_state_evolution(2, noise = noise_cauchy()), "no answer")
expect_equal(robust_state_evolution(ratios)$b, 1 / (ratios - 1))
expect_equal(required_ratio(robust_state_evolution(2), 1.5)$ratio, 3, tolerance = 1e-6)

# Donoho and Montanari's running example.
example <- robust_state_evolution(5, "huber", 3, noise = noise_contaminated(0.05, 10))
expect_equal(c(example$extra_variance, example$b), c(0.4703120613, 0.2672478371))
expect_equal(trajectory(example, 3, start = 7.2)$extra_variance, c(7.2, 2.055571, 0.819330), tolerance = 1e-6)
expect_equal(robust_function(example, "variance_map", 7.2), 2.055571, tolerance = 1e-6)
expect_true(optimal(example, "threshold")$mse < example$mse)

# Simulation agrees with the theory, and is repeatable.
sparse <- state_evolution(1:2, "logistic", l1 = 0.1, teacher = teacher_sign(), prior = prior_gauss_bernoulli(0.3))
runs <- simulate(sparse, 50, seed = 1, columns = 200)
expect_true(distance(tapply(runs$angle, runs$ratio, mean), sparse$angle) < 0.05)
expect_identical(plot(sparse, "angle", runs), sparse)
expect_true(all(findInterval(sparse$angle, graphics::par("usr")[3:4]) == 1L))
expect_true(abs(mean(simulate(example, 20, seed = 1, columns = 100)$rmse) / example$rmse - 1) < 0.1)
expect_equal(
  simulate(example, seed = 1, columns = 20, loss = "square"),
  simulate(robust_state_evolution(5, noise = noise_contaminated(0.05, 10)), seed = 1, columns = 20)
)
seeded <- function() {
  set.seed(1)
  simulate(robust_state_evolution(2), 2, columns = 20, noise = noise_sample(c(-1, 1)))
}
expect_identical(seeded(), seeded())

problem <- draw_problem(ridge, 30, seed = 7)
estimate <- coef(glmamp(problem$x, problem$y, l2 = 1, intercept = FALSE))
expect_equal(measure(problem, cbind(estimate, 0))$mse, c(mean((estimate - problem$truth)^2), mean(problem$truth^2)))
expect_equal(simulate(ridge, seed = 7, columns = 30)$mse, measure(problem, estimate)$mse, tolerance = 1e-4)
