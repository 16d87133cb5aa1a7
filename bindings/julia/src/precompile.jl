# Running the common calls while the package precompiles spares each process their compilation.
if ccall(:jl_generating_output, Cint, ()) == 1
    let x = [1.0 1; 1 -1; -1 1; -1 -1], y = [5.75, 4.25, 1.25, 0.75]
        fit = glmamp(x, y; loss=:square, lambda=0.25, weights=ones(4), intercept=true, threads=1)
        predict(fit, x)
        repr(PlainText(), fit)
        glmamp(SparseMatrixCSC(x), y)
        repr(PlainText(), coeftable(glmamp(x, y)))
        repr(PlainText(), glmamp_path(x, y; lambda=[1, 0.25]))
    end
end
