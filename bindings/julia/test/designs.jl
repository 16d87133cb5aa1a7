padded = [X fill(NaN, 4); fill(NaN, 1, 3)]
flipped = permutedims(padded)

@testset "read in place: $name" for (name, x) in [
    "Float64" => X, "Float32" => Float32.(X), "view" => view(padded, 1:4, 1:2), "adjoint" => permutedims(X)',
    "view of a transpose" => view(transpose(flipped), 1:4, 1:2), "sparse" => sparse(X),
    "transposed sparse with Int32" => transpose(SparseMatrixCSC{Float64,Int32}(sparse(permutedims(X)))),
]
    @test GLMAMP.readable(x) === x
    fit = glmamp(x, Y)
    @test coef(fit) ≈ [3, 2, 0.5]
    @test predict(fit, x) ≈ [5.5, 4.5, 1.5, 0.5]
end

@testset "converted: $name" for (name, x) in [
    "Int" => Int.(X), "could be missing" => Matrix{Union{Missing,Float64}}(X),
    "every other row" => view(repeat(X; inner=(2, 1)), 1:2:8, :), "reversed" => view(reverse(X; dims=2), :, 2:-1:1),
    "sparse Int" => sparse(Int.(X)), "sparse view" => view(sparse([X X]), :, 1:2),
]
    @test issparse(GLMAMP.readable(x)) == issparse(x)
    @test coef(glmamp(x, Y)) ≈ [3, 2, 0.5]
end

@testset "one column" begin
    @test coef(glmamp(X[:, 1], Y)) ≈ [3, 2]
    @test coef(glmamp(X[:, 1] .> 0, reshape(Y, 4, 1))) ≈ [1, 4]
end

@testset "a large design is not copied" begin
    x, y = problem(200, 2000)
    for design in (x, sparse(x))
        glmamp(design, y; lambda=0.5)
        @test @allocated(glmamp(design, y; lambda=0.5)) < sizeof(x) / 20
    end
end

@testset "operators" begin
    @test coef(glmamp(Operator(X), Y; l1=1, tol=1e-12)) ≈ [3, 1.75, 0.25] atol=1e-5
    fit = glmamp(Operator(X; spectrum=4), Y; l2=4, intercept=false, solver=:mlvamp, tol=1e-12)
    @test coef(fit) ≈ [1, 0.25] atol=1e-5
    @test predict(fit, Operator(X)) ≈ X * coef(fit)
    broken(output, input) = throw(DomainError(0))
    @test_throws DomainError glmamp(Operator(4, 2, broken, broken), Y)
end

@testset "bad designs" begin
    @test_throws "x[2, 1] is missing" glmamp([1 2; missing 4], [1, 2])
    @test_throws "x must hold real numbers" glmamp(["a" "b"; "c" "d"], [1, 2])
    @test_throws r"ArgumentError.*row 1.*column 3" glmamp(view(padded, 1:4, :), Y)
    @test_throws ArgumentError glmamp(zeros(0, 2), Float64[])
end
