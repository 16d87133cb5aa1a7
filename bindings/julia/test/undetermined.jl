# The third column repeats the first, so the data determine only the sum of their coefficients.
twins = [X X[:, 1]]
rows = [1 1 1; 1 1 0; -2 0 -2; 0 0 1]

@testset "collinear columns: $name" for (name, x) in ("dense" => twins, "sparse" => sparse(twins))
    fit = @test_logs (:warn, r"coefficients of x1, x3:") glmamp(x, Y)
    solver = @test_logs (:warn, r"coefficients of x1, x3:") solve!(Solver(x, Y))
    @test occursin("Not determined by the data: x1, x3", display_text(fit))
    for model in (fit, round_trip(fit), solver)
        @test undetermined(model) == [false, true, false, true]
        @test undetermined(model, rows) == [false, true, false, true]
        @test (@test_logs predict(model, x)) ≈ [5.5, 4.5, 1.5, 0.5]
        @test (@test_logs (:warn, r"rows 2, 4$") predict(model, rows))[[1, 3]] ≈ [5.5, -1]
    end
end

@testset "the intercept counts only if there is one" begin
    @test undetermined(@test_logs (:warn, r"of \(intercept\), x3:") glmamp([X ones(4)], Y)) == [1, 0, 0, 1]
    @test undetermined(@test_logs (:warn, r"of x1, x3:") glmamp(twins, Y; intercept=false)) == [1, 0, 1]
end

@testset "a ridge penalty determines them" begin
    fit = @test_logs glmamp(twins, Y; l2=8)
    @test !any(undetermined(fit)) && !any(undetermined(fit, rows))
    @test (@test_logs predict(fit, [0 0 1])) ≈ [3.5]
    path = @test_logs glmamp_path(twins, Y; l2=[8, 1])
    @test_logs predict(path, rows)
end

@testset "a path that ends without a penalty" begin
    path = @test_logs (:warn, r"of x1, x3:") glmamp_path(twins, Y; l2=[8, 0.1, 0])
    @test_logs (:warn, r"rows 2, 4$") predict(round_trip(path), rows)
    @test [any(undetermined(fit)) for fit in path] == [false, false, true]
end

@testset "a callback can take the fit so far" begin
    seen = []
    solver = Solver(problem(60, 10)...; loss=:absolute, l1=1)
    solve!(set!(solver; progress=(_...) -> push!(seen, GLMAMP.Fit(solver).objective)))
    @test seen == solver.objective_history
end
