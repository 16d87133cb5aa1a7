@testset "accessors" begin
    fit = @test_logs glmamp(X, Y; loss="square", lambda=1 // 4, lower=nothing)
    @test coef(fit) ≈ [3, 1.75, 0.25]
    @test fit.converged && fit.outcome === :converged && fit.iterations isa Int
    @test fitted(fit) ≈ predict(fit) ≈ [5, 4.5, 1.5, 1]
    @test residuals(fit) ≈ [0.75, -0.25, -0.25, -0.25]
    @test predict.(fit, [zeros(0, 2), zeros(1, 2)]) ≈ [Float64[], [3]]
    @test coef(glmamp(X, Y; intercept=false)) ≈ [2, 0.5]
    @test nobs(fit) == 4 && nobs(glmamp(X, Y; weights=0:3)) == 3
    @test sprint(show, fit) == "GLMAMP.Fit(square loss, 4 × 2, converged)"
    @test occursin(r"x1 +1.75", display_text(fit))
    @test count('\n', display_text(glmamp(problem(200, 100)...))) < 24
end

@testset "only an intercept" begin
    x, y = zeros(5, 0), [1, 2, 4, 8, 15]
    @test coef(glmamp(x, y; loss=:absolute)) ≈ [4]
    for design in (x, sparse(x))
        fit = glmamp(design, y)
        @test predict(fit, design[1:2, :]) ≈ [6, 6]
        @test stderror(fit) ≈ [sqrt(130 / 4 / 5)]
        @test occursin(r"\(intercept\) +6$", display_text(fit))
    end
    @test predict(glmamp_path(x, y; l2=[2, 1]), x[1:1, :]) ≈ [6 6]
end

@testset "predictions use the threads that they are given" begin
    fit = glmamp(X, Y; threads=1)
    path = glmamp_path(X, Y; l2=[1, 0], threads=1)
    for model in (fit, path, solve!(Solver(X, Y; threads=1)))
        @test predict(model, X; threads=2) == predict(model, X)
        @test_throws "threads is -1" predict(model, X; threads=-1)
    end
    # No fit can have this setting, so the error shows that predictions read it.
    GLMAMP.settings(fit)[:threads] = GLMAMP.settings(path[path.best])[:threads] = -2.0
    @test_throws "threads is -2" predict(fit, X)
    @test_throws "threads is -2" predict(path, X)
    @test_throws "threads is -2" fitted(fit)
end

@testset "offsets" begin
    fit = glmamp([0, 1], [3, 12]; loss=:poisson, offset=log.([1, 2]), tol=1e-12)
    @test predict(fit, [1]; offset=[log(10)]) ≈ [60] rtol=1e-6
    @test_throws "the new rows need one too" predict(fit, [1])
    @test_throws DimensionMismatch predict(fit, [1, 2]; offset=[0])
end

@testset "errors name their cause" begin
    @test_throws ArgumentError("l1 is -1, but must lie in [0, inf)") glmamp(X, Y; l1=-1)
    @test_throws "lamda" glmamp(X, Y; lamda=1)
    @test_throws "given twice" glmamp(X, Y; l1=1, lambda=1)
    @test_throws "has length 3" glmamp(X, Y[1:3])
    @test_throws "y[2] is missing" glmamp(X, [1, missing, 2, 3])
    @test_throws "y must be one column" glmamp(X, ones(4, 3))
    @test_throws "y holds labels" glmamp(X, ["a", "b", "a", "b"])
    @test_throws ArgumentError glmamp(X, ["a", "b", "c", "b"]; loss=:logistic)
    @test_throws "cannot be a" glmamp(X, Y; loss=abs)
    @test_throws r"tau.*square" glmamp(X, Y; tau=0.9)
    @test_throws "loss" glmamp(X, Y; family=:poisson)
    @test_throws "y is given twice" glmamp(X, Y; y=Y)
    @test_throws "path_lambda is given twice" glmamp_path(X, Y; lambda=[1], path_lambda=[2])
    fit = glmamp(X, Y)
    @test_throws "3 columns" predict(fit, ones(2, 3))
    @test_throws "type :class needs" predict(fit, X; type=:class)
    @test_throws "no result lambada" fit.lambada
end

@testset "a fit that did not converge warns, and shows it" begin
    fit = @test_logs (:warn, r"no finite solution") glmamp([-1, -1, 1, 1], [0, 0, 1, 1]; loss=:logistic)
    @test !fit.converged
    @test occursin("NOT CONVERGED", display_text(fit))
    fit = @test_logs (:warn, r"iteration limit") glmamp(problem(50, 5)...; loss=:absolute, max_iterations=1)
    @test_throws "no inference" confint(fit)
end

@testset "functions as loss and penalty" begin
    square = ConvexFunction((y, z) -> (y - z)^2 / 2, (y, z, step) -> ((z + step * y) / (1 + step), 1 / (1 + step)))
    strength = [4, 12]
    ridge = ConvexFunction((j, b) -> strength[j] * b^2 / 2, (j, b, step) -> (b, 1) ./ (1 + step * strength[j]))
    fit = glmamp(X, Y; loss=square, penalty=ridge, tol=1e-12)
    @test coef(fit) ≈ [3, 1, 0.125] atol=1e-5
    @test predict(fit, X) ≈ fitted(fit)
    @test_throws "my own" glmamp(X, Y; loss=ConvexFunction(square.value, (y, z, step) -> error("my own")))

    solver = Solver(X, Y; penalty=ridge, tol=1e-12)
    @test_throws ArgumentError set!(solver; penalty=1)
    GC.gc(false)
    @test coef(solve!(solver)) ≈ [3, 1, 0.125] atol=1e-5
    @test coef(solve!(set!(solver; penalty=nothing))) ≈ [3, 2, 0.5]
end
