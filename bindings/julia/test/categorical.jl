# What matters of CategoricalArrays.jl: values sort in the order of their levels, and a plain vector forgets that order.

struct Level
    levels::Vector
    code::Int
end

Base.isless(a::Level, b::Level) = a.code < b.code
Base.isequal(a::Level, b::Union{String,Int}) = a.levels[a.code] == b
Base.hash(a::Level, seed::UInt) = hash(a.levels[a.code], seed)

struct Categorical <: AbstractVector{Level}
    levels::Vector
    codes::Vector{Int}
end

categorical(values; levels) = Categorical(levels, indexin(values, levels))

Base.size(y::Categorical) = size(y.codes)
Base.getindex(y::Categorical, i::Int) = Level(y.levels, y.codes[i])
Base.setindex!(y::Categorical, value::Level, i::Int) = y.codes[i] = value.code
Base.collect(y::Categorical) = Categorical(y.levels, copy(y.codes))
Base.unique(y::Categorical) = Categorical(y.levels, unique(y.codes))
Base.convert(::Type{Vector}, y::Categorical) = y.levels[y.codes]
