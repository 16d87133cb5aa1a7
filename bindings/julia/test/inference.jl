@testset "least squares" begin
    # With one residual degree of freedom, Student's distribution is Cauchy's.
    interval(level) = [3, 2, 0.5] .+ 0.25 * tanpi(level / 2) * [-1 1]
    for fit in (glmamp(X, Y), solve!(Solver(X, Y)))
        @test stderror(fit) ≈ fill(0.25, 3)
        @test confint(fit; level=0.5, inference=:classical) ≈ interval(0.5)
        @test confint(fit) ≈ interval(0.95)
        @test coeftable(fit).p_values ≈ 2 / pi * acot.([12, 8, 2])
    end
    @test occursin(r"lower 90%.*x1 +2 +0.25 +8 "s, display_text(coeftable(glmamp(X, Y); level=0.9)))
end

@testset "likelihood ratio" begin
    fit = glmamp([-1, -1, -1, -1, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]; loss=:logistic, tol=1e-12)
    test = lrtest(fit, 1; inference=:classical)
    @test test.statistic ≈ 2 * (6 * log(3 / 4) + 2 * log(1 / 4) - 8 * log(1 / 2)) rtol=1e-6
    @test test.df == 1
    @test_throws BoundsError lrtest(fit, 2)
end

@testset "withheld values say why" begin
    fit = @test_logs (:warn,) glmamp([-1, -1, 1, 1], [0, 0, 1, 1]; loss=:logistic)
    @test all(isnan, coeftable(fit).p_values)
    @test_logs (:warn, r"withheld: \w") confint(fit)
end

@testset "inference waits until it is asked for, and refuses data that changed" begin
    x, y = copy(X), copy(Y)
    first, second = glmamp(x, y), glmamp(x, y)
    @test isempty(getfield(first, :computed))
    y .= 0
    @test stderror(first) ≈ fill(0.25, 3)
    x[1, 1] = 7
    @test_throws "x has changed" stderror(second)
end

@testset "every result of a fit can be read" begin
    x, y = problem(60, 5)
    fit = glmamp(x, y; loss=:huber, tested=[1, 0, 0, 0, 0])
    stepped = [Solver(x / sqrt(60), y; loss=:huber, scale=1, intercept=false, solver) for solver in (:amp, :mlvamp)]
    foreach(step!, stepped)
    path = solve_path!(Solver(x, y))
    readable(source, name) = try !isnothing(getproperty(source, name)) catch; false end
    @testset "$(entry.name)" for entry in GLMAMP.read_table("fit_results")
        @test any(source -> readable(source, Symbol(entry.name)), [fit, path, stepped...])
    end
end
