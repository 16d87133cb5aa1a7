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
                   :classes]

Fit(solver::Solver) = Fit(copy(settings(solver)), snapshot(solver, IMMEDIATE))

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

Minimise `Σᵢ wᵢ loss(yᵢ, b₀ + offsetᵢ + xᵢ⋅b) + Σⱼ fⱼ (l1 |bⱼ| + l2 bⱼ² / 2)`, and warn if that does not converge.

`x` is any real matrix or an [`Operator`](@ref). Dense `Float64` and `Float32` matrices with a unit stride,
`SparseMatrixCSC{Float64}`, and their transposes are read in place. A classifier's `y` holds any two labels, and the one
that sorts last is the positive class.

# Keywords

- `loss`: `:square`, `:huber`, `:logcosh`, `:absolute`, `:quantile`, `:logistic`, `:hinge`, `:poisson` or a
  [`ConvexFunction`](@ref).
- `l1` and `l2`; or glmnet's `lambda` and `alpha`, which standardise the columns; or `penalty`, a `ConvexFunction`.
- `weights`, `offset`, `penalty_factor`, `lower`, `upper`, `intercept`, `standardize`, `threshold`, `scale`, `tau`,
  `solver`, `tol`, `threads` and the other options that `??Solver` lists.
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

`y - fitted(fit)`, with the classes counted as 0 and 1 for the logistic loss and as -1 and 1 for the hinge.
"""
function residuals(fit::Model)::Vector{Float64}
    y = settings(fit)[:y]
    isclassifier(settings(fit)) || return y - fit.fitted
    return ifelse.(y .== fit.classes[2:2], 1, settings(fit)[:loss] == :hinge ? -1 : 0) - fit.fitted
end

"""
    nobs(fit)

The number of rows with a positive weight.
"""
nobs(fit::Model)::Int =
    haskey(settings(fit), :weights) ? count(>(0), settings(fit)[:weights]) : length(settings(fit)[:y])

"""
    predict(fit, x; type=:response, offset=nothing) -> Vector
    predict(path, x; type=:response, offset=nothing) -> Matrix

Predict for the rows of `x`, or without `x` for the fitted rows. A fit with an offset needs one for the new rows.

`type` is `:link` for the linear predictor; `:response` for the probability of the positive class (logistic), -1 or 1
(hinge), the mean (Poisson) or else the same as `:link`; or `:class` for a classifier's labels.
"""
function predict(fit::Model, x::DesignLike; type::Symbol=:response, offset::Optional{AbstractVector}=nothing)::Vector
    return predictions(fit, fit.intercept, fit.coefficients, readable(x), type, offset)
end

function predict(fit::Model; type::Symbol=:response)::Vector
    return as_type(fit, type, prediction_scale(fit, type) == C.GLMAMP_LINK ? copy(fit.linear_predictor) : fit.fitted)
end

function prediction_scale(fit::Model, type::Symbol)::C.glmamp_scale
    type in (:link, :response, :class) || throw(ArgumentError("type is :$type, but must be :link, :response or :class"))
    type != :class || isclassifier(settings(fit)) ||
        throw(ArgumentError("type :class needs the loss :logistic or :hinge"))
    return type == :response ? C.GLMAMP_RESPONSE : C.GLMAMP_LINK
end

as_type(fit::Model, type::Symbol, values::VecOrMat{Float64})::VecOrMat =
    type == :class ? fit.classes[(values .> 0) .+ 1] : values

function checked_offset(fit::Model, offset::Optional{AbstractVector}, rows::Int)::Union{Ptr{Float64},Vector{Float64}}
    if isnothing(offset)
        haskey(settings(fit), :offset) && throw(ArgumentError("the fit has an offset, so the new rows need one too"))
        return Ptr{Float64}(C_NULL)
    end
    length(offset) == rows || throw(DimensionMismatch("offset has length $(length(offset)), but x has $rows rows"))
    return numbers(:offset, offset)
end

function predictions(fit::Model, intercept::Union{Float64,Vector{Float64}}, coefficients::VecOrMat{Float64},
                     x::DesignLike, type::Symbol, offset::Optional{AbstractVector})::VecOrMat
    shift, scale = checked_offset(fit, offset, size(x, 1)), prediction_scale(fit, type)
    return as_type(fit, type, predictions(fit, intercept, coefficients, x, scale, shift))
end

"The loss that decides the scale of the response. For the caller's own, that is the scale of the link."
function response_loss(fit::Model)::Symbol
    loss = get(settings(fit), :loss, nothing)
    return loss isa Symbol ? loss : :square
end

function predictions(fit::Model, intercept::Float64, coefficients::Vector{Float64}, x::DesignLike,
                     scale::C.glmamp_scale, offset::Union{Ptr,Vector{Float64}})::Vector{Float64}
    size(x, 1) == 0 && return Float64[]
    return with_design(x) do design
        call_for(size(x, 1), C.predict, design, response_loss(fit), intercept, coefficients, length(coefficients),
                 offset, scale)
    end
end

function predictions(fit::Model, intercepts::Vector{Float64}, coefficients::Matrix{Float64}, x::DesignLike,
                     scale::C.glmamp_scale, offset::Union{Ptr,Vector{Float64}})::Matrix{Float64}
    columns, points = size(coefficients)
    length(intercepts) == points || throw(DimensionMismatch("$(length(intercepts)) intercepts for $points points"))
    values = Matrix{Float64}(undef, size(x, 1), points)
    isempty(values) || with_design(x) do design
        call(C.predict_many, design, response_loss(fit), intercepts, points, coefficients, columns, offset, scale,
             values, size(x, 1))
    end
    return values
end

"Linear predictors on the scale of the response: the predictions from them as the only column."
response(fit::Fit, link::Vector{Float64})::Vector{Float64} =
    predictions(fit, 0.0, [1.0], readable(link), C.GLMAMP_RESPONSE, C_NULL)
