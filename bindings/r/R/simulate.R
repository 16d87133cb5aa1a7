# Seeded problems drawn from the law that an evolution describes.

local_simulation <- function(kind, options, settings, frame = parent.frame()) {
  simulation <- local_handle("simulation", frame)
  invoke(simulation, if (kind == "evolution") "match" else "match_robust", local_evolution(kind, options)$pointer)
  # Another loss does not inherit the parameters that it has no use for.
  idle <- if ("loss" %in% names(settings)) intersect(idle_loss_options(settings), names(options))
  for (name in idle) set_option(simulation, name, NULL)
  set_options(simulation, settings)
  simulation
}

# Without a seed, R's generator picks one, so that set.seed() makes a simulation repeatable.
pick_seed <- function(seed) as_number(seed %||% sample.int(.Machine$integer.max, 1L), "seed")

observables <- function(simulation) unlist(get_results(simulation, numeric_results("simulation")))

simulate_point <- function(kind, options, settings, seeds, keep) {
  simulation <- local_simulation(kind, options, settings)
  runs <- lapply(seeds, function(seed) {
    set_option(simulation, "seed", seed)
    invoke(simulation, "run")
    list(
      numbers = observables(simulation), outcome = outcome_of(simulation), reason = get_result(simulation, "reason"),
      coefficients = get_result(simulation, "coefficients")
    )
  })
  column <- function(name) lapply(runs, `[[`, name)
  table <- data.frame(
    seed = seeds, do.call(rbind, column("numbers")), outcome = unlist(column("outcome")),
    reason = unlist(column("reason"))
  )
  if (keep) table$coefficients <- column("coefficients")
  table
}

simulate.glmamp_evolution <- function(object, nsim = 1, seed = NULL, columns = NULL, ..., keep_coefficients = FALSE) {
  seeds <- pick_seed(seed) + seq_len(as_count(nsim, "nsim")) - 1
  settings <- expand_laws(list(columns = columns, ...))
  varied <- attr(object, "varied")
  points <- lapply(seq_along(object$outcome), function(k) {
    options <- point_options(options_of(object), varied, k)
    runs <- simulate_point(attr(object, "kind"), options, settings, seeds, keep_coefficients)
    if (is.null(varied)) runs else cbind(options[varied], runs[names(runs) != varied])
  })
  runs <- do.call(rbind, points)
  failed <- runs$outcome[runs$outcome != "converged"]
  if (length(failed) > 0L) warn_unconverged(length(failed), " of ", nrow(runs), " fits ", outcome_notice(failed[1L]))
  runs
}

draw_problem <- function(evolution, columns = NULL, seed = NULL, ...) {
  check_evolution(evolution)
  recipe <- list(
    kind = attr(evolution, "kind"), options = options_of(evolution),
    settings = expand_laws(list(columns = columns, seed = pick_seed(seed), ...))
  )
  simulation <- local_simulation(recipe$kind, recipe$options, recipe$settings)
  invoke(simulation, "draw")
  problem <- get_results(simulation, c("x", "y", "truth"))
  dim(problem$x) <- c(get_result(simulation, "rows"), get_result(simulation, "columns"))
  structure(problem, recipe = recipe)
}

measure <- function(problem, coefficients) {
  recipe <- attr(problem, "recipe") %||% abort("problem must come from draw_problem()")
  simulation <- local_simulation(recipe$kind, recipe$options, recipe$settings)
  invoke(simulation, "draw")
  rows <- apply(as_design(coefficients, "coefficients"), 2L, function(estimate) {
    invoke(simulation, "measure", estimate, length(estimate))
    observables(simulation)
  })
  as.data.frame(t(rows[rownames(rows) != "iterations", , drop = FALSE]))
}
