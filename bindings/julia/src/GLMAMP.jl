"""
High-dimensional regression by approximate message passing.

- Fit with [`glmamp`](@ref), tune with [`glmamp_path`](@ref), and step through a [`Solver`](@ref).
- Test coefficients with [`coeftable`](@ref), [`confint`](@ref) and [`lrtest`](@ref).
- Predict a fit's error with [`state_evolution`](@ref) and [`robust_state_evolution`](@ref), and check the prediction
  with [`simulate`](@ref).
"""
module GLMAMP

using LinearAlgebra: Adjoint, Transpose, mul!
using Printf: @printf, @sprintf
using Serialization: Serialization, AbstractSerializer
using SparseArrays: SparseMatrixCSC, issparse, nnz

export glmamp, glmamp_path, coef, predict, fitted, residuals, nobs, coeftable, confint, stderror, lrtest, undetermined
export Solver, set!, solve!, solve_path!, select_point!, step!, cancel!, ConvexFunction, Operator
export state_evolution, robust_state_evolution, StateEvolution, RobustStateEvolution, Simulation
export curve, minimize!, reach!, expectation, evaluate, separation_ratio, recovery_ratio, simulate, draw!, measure!
export spectrum_gaussian, spectrum_orthogonal, spectrum_uniform, spectrum_empirical
export teacher_linear, teacher_sign, teacher_logistic, teacher_poisson, prior_gauss_bernoulli, prior_mixture
export noise_gaussian, noise_laplace, noise_student, noise_cauchy, noise_contaminated, noise_sample

include("library.jl")
include("tables.jl")
include("handles.jl")
include("callbacks.jl")
include("loans.jl")
include("design.jl")
include("response.jl")
include("options.jl")
include("solver.jl")
include("fit.jl")
include("predict.jl")
include("undetermined.jl")
include("inference.jl")
include("path.jl")
include("ensembles.jl")
include("theory.jl")
include("migration.jl")
include("serialization.jl")
include("show.jl")
include("precompile.jl")

end
