# A response as the library takes it: numbers, labels, or successes beside failures.

"""
A copy of `y` in plain data. With `labels`, `values` are positions in them, from 0. Their order is decided once, from the
caller's own array: a categorical one sorts by its levels, which its values forget in a plain vector.
"""
const Response = @NamedTuple{values::Vector, labels::Optional{Vector}, failures::Optional{Vector{Float64}}}

function indices(name::Symbol, values::AbstractVector, levels::AbstractVector)::Vector{Float64}
    refuse_missing(name, values)
    index = Dict(level => position for (position, level) in enumerate(levels))
    return [index[value] for value in values]
end

isnumeric(y::AbstractArray)::Bool = eltype(y) <: Number || all(value -> value isa Number, y)

as_response(y::Response)::Response = y

function as_response(y::AbstractArray)::Response
    refuse_missing(:y, y)
    if ndims(y) == 2 && size(y, 2) == 2 && isnumeric(y)
        return Response((collect(y[:, 1]), nothing, numbers(:y, y[:, 2])))
    end
    length(y) == size(y, 1) ||
        throw(ArgumentError("y must be one column, or two of successes and failures, but is a $(summary(y))"))
    isnumeric(y) && return Response((collect(vec(y)), nothing, nothing))
    levels = sort!(unique(collect(y)))
    return Response((indices(:y, vec(y), levels) .- 1, convert(Vector, levels), nothing))
end

"The labels that the library knows as `codes`, in the type of `y`."
function labels(y::Response, codes::Vector{Float64})::Vector
    isnothing(y.labels) || return eltype(y.labels)[y.labels[Int(code) + 1] for code in codes]
    # An integer label may have more digits than its code. Proportions need not hold their classes, 0 and 1, at all.
    positions = [findfirst(value -> Float64(value) == code, y.values) for code in codes]
    return any(isnothing, positions) ? convert.(eltype(y.values), codes) : y.values[Int.(positions)]
end

"The failures of a problem, from a second column of `y` or from the keyword; otherwise `nothing`."
failures(settings::Record)::Optional{Vector{Float64}} =
    haskey(settings, :failures) ? vcat(settings[:failures]) : settings[:y].failures
