round_trip(value) = deserialize(IOBuffer(sprint(serialize, value)))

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

@testset "a later format is refused" begin
    io = IOBuffer()
    serializer = Serializer(io)
    Serialization.serialize_type(serializer, GLMAMP.Fit)
    serialize(serializer, 2)
    @test_throws "format 2" deserialize(seekstart(io))
end

@testset "functions and handles are not stored" begin
    fit = round_trip(glmamp(Operator(X), Y; tol=1e-12))
    @test predict(fit, X) ≈ [5.5, 4.5, 1.5, 0.5] atol=1e-5
    @test_throws "not stored" confint(fit)
    @test_throws ArgumentError round_trip(Solver(X, Y))
    @test round_trip(state_evolution(ratio=2)).mse ≈ 2
end
