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

@testset "weights" begin
    x, y = [0, 0, 1, 1], [1, 3, 4, 8]
    errors(; options...) = stderror(glmamp(x, y; loss=:poisson, options...); inference=:classical)
    # The variance of the logarithm of a Poisson total is its reciprocal.
    @test errors(weights=fill(4, 4), weight_type=:counts) ≈ sqrt.([1 / 16, 1 / 16 + 1 / 48]) rtol=1e-5
    @test stderror(glmamp(X, Y; weights=fill(4, 4))) ≈ fill(0.25, 3)
    for (options, type) in [(;) => "none", (; weights=1:4) => "relative",
                            (; weights=1:4, weight_type=:counts) => "counts"]
        fit = glmamp(X, Y; options...)
        @test fit.weight_type == type == round_trip(coeftable(fit)).weight_type
        @test occursin("Weights: $type", display_text(coeftable(fit)))
        @test occursin("weights: $type", display_text(fit)) == (type != "none")
    end
end

@testset "a keyword that would be ignored, or would change the fit, is refused" begin
    for fit in (glmamp(X, Y), solve!(Solver(X, Y)))
        @test_throws "keyword lambda" coeftable(fit; lambda=0.25)
        @test_throws "keyword loss" confint(fit; loss=:huber)
        @test_throws "keyword level" stderror(fit; level=0.9)
        @test_throws "keyword tested" lrtest(fit, 1; tested=[0, 1])
    end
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
