"""
The result of [`glmamp`](@ref), in plain Julia data. `Fit(solver)` takes one from a [`Solver`](@ref).

Its properties are the results that `??Solver` lists, such as `converged`, `objective`, `gap` and `loo`. Risks and
inference are computed when first asked for, from the `x` that was fitted: the fit refers to it without a copy.
"""
struct Fit
    settings::Record
    results::Record
    computed::Record
    lock::ReentrantLock
end

Fit(settings::Record, results::Record) = Fit(settings, results, Record(), ReentrantLock())

"The results that cost nothing beyond the fit."
const IMMEDIATE = [:coefficients, :intercept, :linear_predictor, :objective, :gap, :kkt, :certificate, :outcome,
                   :converged, :methods, :iterations, :objective_history, :certificate_history, :l1, :l2, :scale,
                   :classes, :weight_type]

function Fit(solver::Solver)
    results = push!(snapshot(solver, IMMEDIATE), :null_direction => null_direction(solver))
    problem, point = copy(settings(solver)), selected_point(solver)
    isnothing(point) || merge!(problem, penalty_at(problem, path_results(solver, (:lambda, :l1, :l2)), point))
    return Fit(problem, results)
end

settings(fit::Fit)::Record = getfield(fit, :settings)
Base.broadcastable(fit::Fit) = Ref(fit)
const FIT_RESULTS = filter(name -> !startswith(String(name), "path_"), result_names(C.glmamp_fit))
Base.propertynames(::Fit) = copy(FIT_RESULTS)

function Base.getproperty(fit::Fit, name::Symbol)
    name == :fitted && return response(fit, fit.linear_predictor)
    return get(() -> computed_result(fit, name), getfield(fit, :results), name)
end

"""
    glmamp(x, y; options...) -> Fit

Minimise `Σᵢ wᵢ loss(yᵢ, b₀ + offsetᵢ + xᵢ⋅b) + Σⱼ fⱼ (l1 |bⱼ| + l2 bⱼ² / 2)`, and warn if that does not converge or
leaves coefficients [`undetermined`](@ref).

`x` is any real matrix or an [`Operator`](@ref). Dense `Float64` and `Float32` matrices with a unit stride,
`SparseMatrixCSC{Float64}`, and their transposes are read in place. With no columns, the model has only an intercept.

A classifier's `y` holds any two labels. The positive class is the one that sorts last, which for a categorical array is
the later level. The logistic loss also takes proportions, with their trials as `weights`, or `[successes failures]`.

# Keywords

- `loss`: `:square`, `:huber`, `:logcosh`, `:absolute`, `:quantile`, `:logistic`, `:hinge`, `:poisson` or a
  [`ConvexFunction`](@ref).
- `l1` and `l2`; or glmnet's `lambda` and `alpha`, which standardise the columns; or `penalty`, a `ConvexFunction`.
- `weights`, which are relative unless `weight_type=:counts`; the logistic loss takes whole ones as trials.
- `offset`, `penalty_factor`, `lower`, `upper`, `intercept`, `standardize`, `threshold`, `scale`, `tau`, `solver`,
  `tol`, `threads` and the other options that `??Solver` lists. One that would have no effect is an error.
- `progress`: `true`, `false`, or a function of `(iteration, objective, certificate)` that may return `:stop`.
  By default, a fit that lasts over a second reports to a terminal.

```julia
fit = glmamp(x, y; loss=:logistic, lambda=0.05, alpha=0.5)
coef(fit), predict(fit, x), confint(fit)
```
"""
glmamp(x::DesignLike, y::AbstractArray; options...)::Fit =
    closing(Fit ∘ solve!, create(Solver, problem(x, y, options)))

const Model = Union{Fit,Solver}

has_intercept(settings::Record)::Bool = get(settings, :intercept, 1) == 1

"""
    coef(fit) -> Vector
    coef(path) -> Matrix

The intercept, if there is one, and then the coefficients. A path has a column for each penalty.
"""
coef(fit::Model)::Vector{Float64} =
    has_intercept(settings(fit)) ? [fit.intercept; fit.coefficients] : copy(fit.coefficients)

"""
    fitted(fit)

The predictions for the fitted rows, on the scale of the response.
"""
fitted(fit::Model)::Vector{Float64} = fit.fitted

"""
    residuals(fit)

`y - fitted(fit)`, with the classes counted as 0 and 1 for the logistic loss and as -1 and 1 for the hinge, and successes
as their share of the trials.
"""
function residuals(fit::Model)::Vector{Float64}
    y, failed, loss = settings(fit)[:y], failures(settings(fit)), response_loss(fit)
    isnothing(failed) || return y.values ./ (y.values + failed) - fit.fitted
    isproportion = loss == :logistic && isnothing(y.labels) && fit.classes == [0, 1]
    isclassifier(settings(fit)) && !isproportion || return y.values - fit.fitted
    positive = isnothing(y.labels) ? fit.classes[2] : findfirst(isequal(fit.classes[2]), y.labels) - 1
    return ifelse.(y.values .== positive, 1, loss == :hinge ? -1 : 0) - fit.fitted
end

"""
    nobs(fit)

The number of rows with a positive weight, and with a trial if there are failures.
"""
function nobs(fit::Model)::Int
    y, failed = settings(fit)[:y].values, failures(settings(fit))
    trials = isnothing(failed) ? trues(length(y)) : y + failed
    return count(>(0), trials .* get(settings(fit), :weights, 1))
end
