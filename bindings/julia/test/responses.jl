@testset "labels $classes" for (classes, by_level) in [
    [false, true] => false, [-1, 1] => false, ["no", "yes"] => false, [:a, :b] => false, [1, 2^60 + 1] => false,
    ["control", "case"] => true, [1, 0] => true, [2, 1] => true,
]
    x, y = [1, 1, 1, 1, -1, -1, -1, -1], classes[[2, 2, 2, 1, 2, 1, 1, 1]]
    by_level && (y = categorical(y; levels=classes))
    fit = glmamp(x, y; loss=:logistic, tol=1e-12)
    @test coef(fit) ≈ [0, log(3)] atol=1e-6
    @test fit.classes == classes
    @test predict(fit, [-1, 1]) ≈ [0.25, 0.75] atol=1e-6
    @test predict(fit, [1]; type=:link) ≈ [log(3)] atol=1e-6
    @test predict(fit, [-1, 1]; type=:class) == classes
    @test predict(fit; type=:class) == classes[[2, 2, 2, 2, 1, 1, 1, 1]]
    @test residuals(fit)[3:4] ≈ [0.25, -0.75] atol=1e-6
    # Each of these gives the labels to the library again.
    loaded = round_trip(fit)
    @test coeftable(loaded; inference=:classical).estimates ≈ [0, log(3)] atol=1e-6
    @test predict(loaded, [-1, 1]; type=:class) == classes
    path = glmamp_path(x, y; loss=:hinge, l2=[1, 2])
    @test all(point -> predict(point, [-1, 1]; type=:class) == classes, path)
    @test predict(path, [-1, 1]; type=:class) == [classes classes]
end

@testset "a level that does not occur" begin
    y = categorical(["b", "a", "a", "a", "b", "b"]; levels=["c", "b", "a"])
    @test predict(glmamp([0, 0, 1, 1, 0, 1], y; loss=:logistic), [0, 1]; type=:class) == ["b", "a"]
end

@testset "proportions" begin
    fit = glmamp([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1] / 2; loss=:logistic, weights=fill(2, 6))
    @test predict(fit, [0, 1]) ≈ [1 / 6, 1 / 3] atol=1e-6
    @test fit.classes == [0, 1] && fit.weight_type == "trials"
    @test residuals(fit)[2:3] ≈ [-1 / 6, 1 / 3] atol=1e-6
end

@testset "successes and failures" begin
    x, successes, failures = [0, 0, 1, 1, 1], [0, 2, 3, 6, 0], [4, 6, 1, 2, 0]
    for fit in (glmamp(x, [successes failures]; loss=:logistic), glmamp(x, successes; loss=:logistic, failures))
        @test coef(fit) ≈ [-log(5), log(15)] atol=1e-6
        # The variance of a log odds is the sum of the reciprocal counts.
        @test stderror(round_trip(fit); inference=:classical) ≈ sqrt.(1 / 2 + 1 / 10 .+ [0, 1 / 9 + 1 / 3]) rtol=1e-5
        @test residuals(fit)[1:4] ≈ [-1 / 6, 1 / 12, 0, 0] atol=1e-6
        @test nobs(fit) == 4
        @test predict(fit, [0, 1]; type=:class) == [0, 1]
    end
    solver = Solver(x, [successes failures]; loss=:logistic)
    @test_throws "given twice" set!(solver; failures)
    @test_throws ArgumentError set!(solver; y=[NaN, 0, 0, 0, 0])
    @test coef(solve!(solver)) ≈ [-log(5), log(15)] atol=1e-6
    @test coef(solve!(set!(solver; y=[0, 1, 0, 1, 1]))) ≈ [0, log(2)] atol=1e-6
    @test_throws "given twice" set!(solver; failures, y=[successes failures])
    @test_throws "only on the logistic loss" glmamp(x, [successes failures])
    @test_throws "y holds labels" glmamp(x, [:a, :b, :a, :b, :a]; loss=:logistic, failures)
end
