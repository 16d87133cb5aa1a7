# Fits and paths are stored as a format number and dictionaries of plain data, so that their structs are free to change.

const FORMAT = 1

"Functions would not load where they are undefined. Without them a fit still predicts, and its design is of no use."
function plain(settings::Record)::Record
    kept = filter(setting -> !(setting.second isa Union{ConvexFunction,Operator}), settings)
    length(kept) == length(settings) || delete!(kept, :x)
    if haskey(kept, :x) && !(kept[:x] isa Union{Matrix,Sparse})
        kept[:x] = issparse(kept[:x]) ? SparseMatrixCSC(kept[:x]) : Matrix(kept[:x])
    end
    return kept
end

function stored(fit::Fit)::Record
    computed = lock(() -> copy(getfield(fit, :computed)), getfield(fit, :lock))
    return Record(:settings => plain(settings(fit)), :results => merge!(computed, getfield(fit, :results)))
end

stored(path::Path)::Record =
    Record(:best_fit => stored(getfield(path, :best_fit)), :results => getfield(path, :results))

loaded(::Type{Fit}, data::Record)::Fit = Fit(data[:settings], data[:results])
loaded(::Type{Path}, data::Record)::Path = Path(loaded(Fit, data[:best_fit]), data[:results])

function Serialization.serialize(serializer::AbstractSerializer, model::Union{Fit,Path})::Nothing
    Serialization.serialize_type(serializer, typeof(model))
    Serialization.serialize(serializer, FORMAT)
    Serialization.serialize(serializer, stored(model))
    return nothing
end

function Serialization.deserialize(serializer::AbstractSerializer, T::Union{Type{Fit},Type{Path}})
    format = Serialization.deserialize(serializer)
    format == FORMAT || error("this $(nameof(T)) was stored in format $format, which needs a later GLMAMP")
    return loaded(T, Serialization.deserialize(serializer))
end

function Serialization.serialize(::AbstractSerializer, ::Handle)
    throw(ArgumentError("a handle cannot be stored; its Fit or Results can"))
end
