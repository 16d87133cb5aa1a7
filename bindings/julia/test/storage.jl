@testset "a new process loads a fit" begin
    file = tempname()
    fit = glmamp(view([X X], :, 1:2), Y)
    serialize(file, fit)
    code = """
        using GLMAMP, Serialization
        fit = deserialize($(repr(file)))
        serialize(stdout, [predict(fit, $X)[1:3] confint(fit)])"""
    @test deserialize(IOBuffer(read(julia_command(code)))) == [predict(fit, X)[1:3] confint(fit)]
end

@testset "format 1 still loads" begin
    # Written by version 0.1.0, and never to be written again: the two fits and the path that are checked here.
    least_squares, classifier, path = deserialize(joinpath(@__DIR__, "format1.jls"))
    @test predict(least_squares, X) ≈ [5.5, 4.5, 1.5, 0.5]
    @test confint(least_squares; level=0.5) ≈ [3, 2, 0.5] .+ [-0.25 0.25]
    @test predict(classifier, [-1, 1]; type=:class) == ["no", "yes"]
    @test coef(path) ≈ stack(coef, path) ≈ [3 3; 1 1.75; 0 0.25]
    @test predict(path, X) ≈ [4 5; 4 4.5; 2 1.5; 2 1]
end

@testset "format 1 keeps its meaning where the library's has changed" begin
    # Written by version 0.1.0, and never to be written again.
    stored = @test_logs deserialize(joinpath(@__DIR__, "format1-changed.jls"))
    for models in (stored, round_trip(stored))
        # Least squares on X and Y, with every option that has no effect on it.
        @test stderror(models.idle) ≈ fill(0.25, 3)
        @test models.idle.loo ≈ 0.5
        # Poisson counts (1, 3) and (4, 8) in two groups, with weights of 4.
        @test stderror(models.counted) ≈ sqrt.([1 / 16, 1 / 16 + 1 / 48]) rtol=1e-5
        @test models.counted.weight_type == "counts" && models.idle.weight_type == "none"
        # Odds of 1 to 3 and of 3 to 1, with labels that look like proportions and with levels out of sorted order.
        for (fit, classes) in (models.fractions => [0.25, 0.5], models.levelled => ["control", "case"])
            @test predict(fit, [-1, 1]; type=:class) == classes
            @test coeftable(fit).estimates ≈ [0, log(3)] atol=1e-5
            @test residuals(fit)[3:4] ≈ [-0.25, 0.75] atol=1e-5
        end
        # The columns of X, and then its first again.
        @test undetermined(models.twins) == [false, true, false, true]
        # A lasso path with weights of 2, and options that have no effect on it.
        @test stack(coef, models.path) ≈ [3 3; 1 1.75; 0 0.25]
        @test predict(models.path, [1 1]) ≈ [4 5]
        @test models.path[1].weight_type == "relative"
        @test models.table.interval_upper ≈ [3.25, 2.25, 0.75]
        @test models.table.level == 0.5 && models.table.weight_type == "unknown"
    end
end

@testset "a later format is refused" begin
    io = IOBuffer()
    serializer = Serializer(io)
    Serialization.serialize_type(serializer, GLMAMP.Fit)
    serialize(serializer, 3)
    @test_throws "format 3" deserialize(seekstart(io))
end

@testset "functions and handles are not stored" begin
    fit = round_trip(glmamp(Operator(X), Y; tol=1e-12))
    @test predict(fit, X) ≈ [5.5, 4.5, 1.5, 0.5] atol=1e-5
    @test_throws "not stored" confint(fit)
    @test_throws ArgumentError round_trip(Solver(X, Y))
    @test round_trip(state_evolution(ratio=2)).mse ≈ 2
end
