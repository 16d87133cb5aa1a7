# Least squares with unit noise has mse = ratio / (ratio - 1).
square = ConvexFunction((y, z) -> (y - z)^2 / 2, (y, z, step) -> ((z + step * y) / (1 + step), 1 / (1 + step)))
ridge = ConvexFunction((_, b) -> b^2 / 2, (_, b, step) -> (b, 1) ./ (1 + step))

@testset "planning with $T" for T in (StateEvolution, RobustStateEvolution)
    evolution = T(ratio=2, columns=100, noise=noise_gaussian(3))
    @test solve!(evolution).mse ≈ 18
    points = @test_logs (:warn,) curve(set!(evolution; noise=nothing), :ratio, [0.5, 3, 5])
    @test points.mse[2:3] ≈ [1.5, 1.25]
    @test points.outcome[1] != :converged && points.outcome[2] == :converged
    @test reach!(evolution, :mse, 1.3).ratio ≈ 13 / 3 rtol=1e-6
    @test evolution.sample_size == 434
    @test solve!(set!(evolution; ratio=2, loss=square)).mse ≈ 2 rtol=1e-6
    @test_throws "ratio is -1" set!(evolution; ratio=-1)
end

@testset "ensembles" begin
    variances = [noise_laplace(1) => 2, noise_student(5, 2) => 20 / 3, noise_sample([-3, 3]) => 9,
                 noise_contaminated(0.5, 0, 3, 1) => 5]
    for (noise, variance) in variances
        @test robust_state_evolution(; ratio=2, noise).mse ≈ 2variance rtol=1e-6
    end
    @test robust_state_evolution(ratio=5, loss=:absolute, noise=noise_cauchy()).fisher_information ≈ 0.5
    errors = [spectrum_gaussian(4) => 0.5, spectrum_orthogonal() => 1, spectrum_empirical([2, 8]) => 5 / 16]
    for (spectrum, mse) in errors
        @test state_evolution(; ratio=2, spectrum, teacher=teacher_linear(1)).mse ≈ mse
    end
    @test state_evolution(ratio=2, spectrum=spectrum_uniform()).mse ≈ 1 / 9
    @test state_evolution(X).mse ≈ 1 / 4
    @test state_evolution(ratio=2, prior=prior_gauss_bernoulli(0.25, 2)).rho_x ≈ 0.5
    @test state_evolution(ratio=2, prior=prior_mixture([1, 3], [2, 0])).rho_x ≈ 1
    @test occursin(r"mse +2\n", display_text(state_evolution(ratio=2)))
end

@testset "no answer warns, and says why" begin
    results = @test_logs (:warn, r"\): \w") state_evolution(ratio=2, loss=:logistic, teacher=teacher_sign())
    @test !results.converged && occursin(results.reason, display_text(results))
end

@testset "steps, means and the best penalty" begin
    evolution = StateEvolution(ratio=2, penalty=ridge)
    @test step!(evolution) && evolution.iterations == 1
    @test solve!(evolution).mse ≈ state_evolution(ratio=2, l2=1).mse rtol=1e-6
    @test expectation((truth, estimate) -> (estimate - truth)^2, evolution) ≈ evolution.mse rtol=1e-6
    @test_throws DomainError expectation((_, _) -> sqrt(-1), evolution; over=:predictors)
    # Ridge is Bayes-optimal for a Gaussian truth, at the ratio of the variances.
    @test minimize!(set!(evolution; penalty=nothing, noise_variance=0.5), :l2).l2 ≈ 0.5 rtol=1e-3

    robust = RobustStateEvolution(ratio=3, start=4)
    @test evaluate(robust, :variance_map, 4) ≈ 5 / 3
    @test step!(robust) && evaluate(robust, :effective_score, [3, 6]) ≈ [1, 2]
    minimize!(set!(robust; loss=:huber, noise=noise_student(3)), :threshold)
    @test robust.mse < robust_state_evolution(ratio=3, loss=:huber, threshold=3, noise=noise_student(3)).mse
end

@testset "phase transitions" begin
    # Cover's bound for random labels, and Donoho and Tanner's for a dense truth.
    @test separation_ratio(0; teacher=teacher_logistic()) ≈ 2 rtol=1e-6
    @test separation_ratio(1; teacher=teacher_poisson()) >= 1
    @test recovery_ratio(1) ≈ 1 rtol=1e-6
    @test recovery_ratio(0.1; lower=0) < recovery_ratio(0.1)
end

@testset "simulations" begin
    for evolution in (StateEvolution(ratio=2), RobustStateEvolution(ratio=2))
        drawn = simulate(evolution; columns=20, seed=3)
        @test size(drawn.x) == (40, 20)
        @test drawn.mse ≈ sum(abs2, drawn.x \ drawn.y - drawn.truth) / 20 rtol=1e-4
    end
    simulation = draw!(Simulation(ratio=2, columns=20, noise=noise_sample([-1, 1])))
    @test abs.(simulation.y - simulation.x * simulation.truth) ≈ ones(40)
    @test measure!(simulation, simulation.truth .+ 2).mse ≈ 4
    @test_throws ArgumentError measure!(simulation, [1])
    (; x, y, coefficients) = solve!(set!(simulation; loss=square, penalty=ridge, noise=nothing, tol=1e-12))
    @test coefficients ≈ (x'x + I) \ x'y rtol=1e-4
end
