@testset "a given grid" begin
    path = glmamp_path(X .* [10 1], Y; lambda=[5, 0.25, 1])
    @test path.converged && length(path) == 3
    @test path.lambda ≈ [5, 0.25, 1]
    @test path.nonzero == [0, 2, 1]
    @test coef(path) ≈ [3 3 3; 0 0.175 0.1; 0 0.25 0]
    @test stack(coef, path) ≈ coef(path)
    @test predict(path, [10 1]) ≈ [3 5 4]
    @test_throws BoundsError path[4]
    @test glmamp_path(X, Y; l1=3).l1 == [3]
    @test coef(glmamp_path(X, Y; l1=[1, 4], l2=4, intercept=false)[end]) ≈ [0.5, 0]
end

@testset "an automatic grid" begin
    x, y = problem(100, 20)
    path = glmamp_path(x, y)
    @test path.best == argmin(path.loo)
    @test path.one_se == findfirst(<=(path.loo[path.best] + path.loo_se[path.best]), path.loo)
    for point in (path.best, path.one_se)
        alone = glmamp(x, y; lambda=path.lambda[point])
        @test coef(path[point]) ≈ coef(alone) atol=1e-3
        @test path[point].loo ≈ alone.loo rtol=1e-3
    end
    net = glmamp_path(x, 100y; alpha=0.5)
    @test coef(net[net.one_se]) ≈ 100coef(glmamp_path(x, y; alpha=0.5)[net.one_se]) rtol=1e-3
    @test coef(net[lambda=3]) ≈ coef(glmamp(x, 100y; lambda=3, alpha=net.alpha[1])) rtol=1e-3
    @test glmamp_path(x, y; alpha=[0, 1]).alpha[1] in (0, 1)
    @test net[net.one_se].objective ≈ net.objective[net.one_se] rtol=1e-5
    @test occursin(Regex("best +$(path.best) "), display_text(path))
end

@testset "predictions along a path are plain products" begin
    x, y = problem(60, 8)
    offset = collect(range(-1, 1, 60))
    path = glmamp_path(x, y .> 1; loss=:logistic, offset, lambda=0.85 .^ (5:40))
    links = [ones(60) x] * coef(path) .+ offset
    for design in (x, Matrix(x')', sparse(x), sparse(x')', Operator(x))
        @test predict(path, design; type=:link, offset) ≈ links
    end
    @test predict(path, x; offset) ≈ 1 ./ (1 .+ exp.(-links))
    @test predict(path, x; type=:class, offset) == (links .> 0)
    @test size(predict(path, x[1:0, :]; offset=Float64[])) == (0, 36)
    @test_throws "7 columns" predict(path, x[:, 1:7]; offset)
end

@testset "folds and classes by label" begin
    x, y = problem(60, 3)
    folds = repeat(["north", "south", "east"], 20)
    held_out(rows) = y[rows] - x[rows, :] * ((x[.!rows, :]' * x[.!rows, :]) \ (x[.!rows, :]' * y[.!rows]))
    path = glmamp_path(x, y; l2=[0], folds, intercept=false, tol=1e-12)
    @test path.loo[1] ≈ sum(sum(abs2, held_out(folds .== fold)) for fold in unique(folds)) / 120 rtol=1e-5
    path = glmamp_path(x, ifelse.(y .> 1, "up", "down"); loss=:logistic, lambda=[0.01])
    @test predict(path, [5 -5 0; -5 5 0]; type=:class) == ["up"; "down";;]
end

@testset "a point drops the options that only a path takes" begin
    x, y = problem(60, 3)
    path = glmamp_path(x, y .> 1; loss=:logistic, measure=:misclassification, path_length=4)
    @test stack(coef, path) ≈ coef(path) atol=1e-3
end

@testset "a path on a solver" begin
    solver = solve_path!(Solver(X, Y; path_lambda=[1, 0.25]))
    @test coef(select_point!(solver, 1)) ≈ [3, 1, 0]
    @test_throws BoundsError select_point!(solver, 0)
    # What the fit computes later must be at this point's penalty.
    @test GLMAMP.Fit(solver).loo ≈ glmamp(X, Y; lambda=1).loo
end

@testset "a path that did not converge warns" begin
    x, y = problem(50, 5)
    path = @test_logs (:warn, r"iteration limit") glmamp_path(x, y; loss=:absolute, l1=[1], max_iterations=1)
    @test !path.converged && occursin("NOT CONVERGED", sprint(show, path))
    path = @test_logs (:warn, r"cancelled") glmamp_path(x, y; progress=(_...) -> :stop)
    @test !path.converged
end
