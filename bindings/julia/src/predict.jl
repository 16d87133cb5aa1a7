"""
    predict(fit, x; type=:response, offset=nothing, threads) -> Vector
    predict(path, x; type=:response, offset=nothing, threads) -> Matrix

Predict for the rows of `x`, or without `x` for the fitted rows. A fit with an offset needs one for the new rows.
`threads` is by default the fit's. It warns of predictions that are [`undetermined`](@ref).

`type` is `:link` for the linear predictor; `:response` for the probability of the positive class (logistic), -1 or 1
(hinge), the mean (Poisson) or else the same as `:link`; or `:class` for a classifier's labels.
"""
function predict(fit::Model, x::DesignLike; type::Symbol=:response, offset::Optional{AbstractVector}=nothing,
                 threads::Real=default_threads(fit))::AbstractVector
    return predictions(fit, fit.intercept, fit.coefficients, [null_direction(fit)], readable(x), type, offset, threads)
end

function predict(fit::Model; type::Symbol=:response)::AbstractVector
    return as_type(fit, type, prediction_scale(fit, type) == C.GLMAMP_LINK ? copy(fit.linear_predictor) : fit.fitted)
end

default_threads(fit::Model)::Int = get(settings(fit), :threads, 0)

function prediction_scale(fit::Model, type::Symbol)::C.glmamp_scale
    type in (:link, :response, :class) || throw(ArgumentError("type is :$type, but must be :link, :response or :class"))
    type != :class || isclassifier(settings(fit)) ||
        throw(ArgumentError("type :class needs the loss :logistic or :hinge"))
    return type == :response ? C.GLMAMP_RESPONSE : C.GLMAMP_LINK
end

as_type(fit::Model, type::Symbol, values::VecOrMat{Float64})::AbstractVecOrMat =
    type == :class ? fit.classes[(values .> 0) .+ 1] : values

function checked_offset(fit::Model, offset::Optional{AbstractVector}, rows::Int)::Optional{Vector{Float64}}
    if isnothing(offset)
        haskey(settings(fit), :offset) && throw(ArgumentError("the fit has an offset, so the new rows need one too"))
        return nothing
    end
    length(offset) == rows || throw(DimensionMismatch("offset has length $(length(offset)), but x has $rows rows"))
    return numbers(:offset, offset)
end

"The loss that decides the scale of the response. For the caller's own, that is the scale of the link."
function response_loss(fit::Model)::Symbol
    loss = get(settings(fit), :loss, nothing)
    return loss isa Symbol ? loss : :square
end

"The predictions of a fit, or of the points of its path, whose null directions are `directions`."
function predictions(fit::Model, intercept::Union{Float64,Vector{Float64}}, coefficients::VecOrMat{Float64},
                     directions::Vector{Vector{Float64}}, x::DesignLike, type::Symbol,
                     offset::Optional{AbstractVector}, threads::Real)::AbstractVecOrMat
    values = product(x, intercept, coefficients; loss=response_loss(fit), scale=prediction_scale(fit, type),
                     offset=checked_offset(fit, offset, size(x, 1)), threads)
    warn_of_undetermined_rows(directions, x, threads)
    return as_type(fit, type, values)
end

"`intercept + offset + x * coefficients` on a loss's scale, for one model or for a column of coefficients each."
function product(x::DesignLike, intercept::Union{Float64,Vector{Float64}}, coefficients::VecOrMat{Float64};
                 threads::Real, loss::Symbol=:square, scale::C.glmamp_scale=C.GLMAMP_LINK,
                 offset::Optional{Vector{Float64}}=nothing)::VecOrMat{Float64}
    columns, models = size(coefficients, 1), size(coefficients, 2)
    length(intercept) == models || throw(DimensionMismatch("$(length(intercept)) intercepts for $models points"))
    values = Array{Float64}(undef, size(x, 1), size(coefficients)[2:end]...)
    isempty(values) || with_design(x) do design
        call(C.set_threads, design, Int(threads))
        rest = (coefficients, columns, something(offset, C_NULL), scale, values, size(x, 1))
        intercept isa Float64 ? call(C.predict, design, loss, intercept, rest...) :
                                call(C.predict_many, design, loss, intercept, models, rest...)
    end
    return values
end

"Linear predictors on the scale of the response: the predictions from them as the only column."
response(fit::Fit, link::Vector{Float64})::Vector{Float64} =
    product(readable(link), 0.0, [1.0]; loss=response_loss(fit), scale=C.GLMAMP_RESPONSE, threads=default_threads(fit))
