# Times `glmamp` against the bare C calls of the same fit, in turns, and prints the least time of each.
using GLMAMP, Printf, Random, SparseArrays
using GLMAMP: C

set_matrix(design::Ptr, x::Matrix{Float64}) = C.set_dense(design, size(x)..., C.GLMAMP_COLUMN_MAJOR, x, 0)
set_matrix(design::Ptr, x::SparseMatrixCSC) =
    C.set_sparse(design, size(x)..., C.GLMAMP_COLUMN_MAJOR, x.colptr, x.rowval, x.nzval, nnz(x), 1)

function bare_fit(x::AbstractMatrix, y::Vector{Float64}, loss::Symbol, lambda::Float64)::Vector{Float64}
    design, fit = C.create(C.glmamp_design), C.create(C.glmamp_fit)
    coefficients = zeros(size(x, 2))
    GC.@preserve x begin
        set_matrix(design, x)
        C.set_design(fit, design)
        C.set_response(fit, y, length(y))
        C.set_text(fit, "loss", loss)
        C.set_number(fit, "lambda", lambda)
        C.run(fit)
        C.get_vector(fit, "coefficients", coefficients, length(coefficients))
    end
    C.destroy(fit)
    C.destroy(design)
    return coefficients
end

function compare(x::AbstractMatrix, loss::Symbol, lambda::Float64, repeats::Int)::Nothing
    z = x * (randn(size(x, 2)) .* (rand(size(x, 2)) .< 0.2)) + randn(size(x, 1))
    y = loss == :logistic ? Float64.(z .> 0) : z
    bare_fit(x, y, loss, lambda) == glmamp(x, y; loss, lambda).coefficients || error("the two fits differ")
    times = [(@elapsed(bare_fit(x, y, loss, lambda)), @elapsed(glmamp(x, y; loss, lambda))) for _ in 1:repeats]
    bare, julia = 1000minimum(first, times), 1000minimum(last, times)
    @printf("%-6s %6d x %-5d %-8s C %8.3f ms   Julia %8.3f ms   %+.3f ms   %+.1f%%\n", issparse(x) ? "sparse" : "dense",
            size(x)..., loss, bare, julia, julia - bare, 100(julia / bare - 1))
end

Random.seed!(1)
compare(randn(20, 3), :square, 0.01, 2000)
compare(randn(5000, 2000), :square, 0.1, 15)
compare(randn(5000, 2000), :logistic, 0.005, 15)
compare(randn(500_000, 20), :square, 0.01, 15)
compare(sprandn(50_000, 10_000, 0.002), :logistic, 0.002, 15)
