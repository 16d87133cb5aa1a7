# Fits, paths and tables are stored as a format number and dictionaries of plain data, so that their structs can change.

const FORMAT = 2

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

stored(table::CoefficientTable)::Record = snapshot(table, collect(fieldnames(CoefficientTable)))

function loaded(::Type{Fit}, data::Record, format::Int)::Fit
    format == 1 && upgrade_format1!(data[:settings], data[:results])
    return Fit(data[:settings], data[:results])
end

function loaded(::Type{Path}, data::Record, format::Int)::Path
    best = loaded(Fit, data[:best_fit], format)
    format == 1 && upgrade_format1!(best, data[:results])
    return Path(best, data[:results])
end

loaded(T::Type{CoefficientTable}, data::Record, ::Int)::CoefficientTable = T((data[name] for name in fieldnames(T))...)

function Serialization.serialize(serializer::AbstractSerializer, model::Union{Fit,Path,CoefficientTable})::Nothing
    Serialization.serialize_type(serializer, typeof(model))
    Serialization.serialize(serializer, FORMAT)
    Serialization.serialize(serializer, stored(model))
    return nothing
end

function Serialization.deserialize(serializer::AbstractSerializer,
                                   T::Union{Type{Fit},Type{Path},Type{CoefficientTable}})
    format = Serialization.deserialize(serializer)
    # Before format 2 a table was its nine fields alone, beginning with its terms.
    format isa Vector && return T(format, (Serialization.deserialize(serializer) for _ in 2:9)..., "unknown")
    format in 1:FORMAT || error("this $(nameof(T)) was stored in format $format, which needs a later GLMAMP")
    return loaded(T, Serialization.deserialize(serializer), format)
end

function Serialization.serialize(::AbstractSerializer, ::Handle)
    throw(ArgumentError("a handle cannot be stored; its Fit or Results can"))
end
