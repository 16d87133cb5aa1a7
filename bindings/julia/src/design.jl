# Julia's matrices as designs, without a copy where their layout allows.

"""
    Operator(rows, columns, multiply!, multiply_transposed!; spectrum=nothing)
    Operator(a; spectrum=nothing)

A design known only by its products: `multiply!(output, input)` and `multiply_transposed!(output, input)`, or `mul!`
with `a` and `a'`. Their arguments are the library's memory, and must not be kept.
`spectrum` holds the `min(rows, columns)` squared singular values, or one if they are all equal.
"""
struct Operator
    size::Tuple{Int,Int}
    multiply!::Any
    multiply_transposed!::Any
    spectrum::Optional{Vector{Float64}}
end

const Spectrum = Union{Nothing,Real,AbstractVector{<:Real}}

function Operator(rows::Integer, columns::Integer, multiply!::Any, multiply_transposed!::Any;
                  spectrum::Spectrum=nothing)
    values = isnothing(spectrum) ? nothing : numbers(:spectrum, vcat(spectrum))
    return Operator((rows, columns), multiply!, multiply_transposed!, values)
end

function Operator(a::Any; spectrum::Spectrum=nothing)
    return Operator(size(a)..., (output, input) -> mul!(output, a, input), (output, input) -> mul!(output, a', input);
                    spectrum)
end

Base.size(operator::Operator)::Tuple{Int,Int} = operator.size
Base.size(operator::Operator, dimension::Integer)::Int = operator.size[dimension]

const DesignLike = Union{AbstractVecOrMat,Operator}
const Design = Handle{C.glmamp_design}
const Transposed{P} = Union{Adjoint{<:Real,<:P},Transpose{<:Real,<:P}}
const Sparse = Union{SparseMatrixCSC{Float64,Int64},SparseMatrixCSC{Float64,Int32}}

function refuse_missing(name::Symbol, values::AbstractArray)::Nothing
    position = Missing <: eltype(values) ? findfirst(ismissing, values) : nothing
    isnothing(position) || throw(ArgumentError("$name[$(join(Tuple(position), ", "))] is missing"))
    return nothing
end

"A copy of `values` as a flat `Vector{Float64}`."
function numbers(name::Symbol, values::AbstractArray)::Vector{Float64}
    refuse_missing(name, values)
    eltype(values) <: Real || all(value -> value isa Real, values) ||
        throw(ArgumentError("$name must hold real numbers, but is a $(summary(values))"))
    return copyto!(Vector{Float64}(undef, length(values)), values)
end

isstrided(::AbstractArray)::Bool = false
isstrided(x::StridedArray)::Bool = true
isstrided(x::Union{Transposed{AbstractMatrix},PermutedDimsArray})::Bool = isstrided(parent(x))
isstrided(x::SubArray)::Bool =
    isstrided(parent(x)) && all(index -> index isa Union{Integer,AbstractRange{<:Integer}}, parentindices(x))

"The layout and leading dimension of a matrix that the library can read in place; otherwise `nothing`."
function dense_layout(x::AbstractMatrix)::Optional{Tuple{C.glmamp_layout,Int}}
    eltype(x) in (Float64, Float32) && isstrided(x) || return nothing
    down, across = strides(x)
    down == 1 && across >= size(x, 1) && return C.GLMAMP_COLUMN_MAJOR, across
    across == 1 && down >= size(x, 2) && return C.GLMAMP_ROW_MAJOR, down
    return nothing
end

"`x` itself if the library can read it in place, and otherwise a copy that it can."
readable(x::Union{Operator,Sparse,Transposed{Sparse}}) = x
readable(x::AbstractVector) = readable(issparse(x) ? SparseMatrixCSC(x) : reshape(x, :, 1))

function readable(x::AbstractMatrix)::AbstractMatrix
    issparse(x) && return SparseMatrixCSC{Float64,Int64}(SparseMatrixCSC(x))
    isnothing(dense_layout(x)) || return x
    return eltype(x) == Float32 ? Matrix(x) : reshape(numbers(:x, x), size(x))
end

# Each method of `lend!` returns what must stay alive for as long as the library has the matrix.
function lend!(design::Design, x::AbstractMatrix)::Loan
    loan = Loan(x)
    layout, leading_dimension = dense_layout(x)
    set = eltype(x) == Float32 ? C.set_dense_float : C.set_dense
    GC.@preserve x call(set, design, size(x)..., layout, pointer(x), leading_dimension)
    return loan
end

function lend!(design::Design, x::Union{Sparse,Transposed{Sparse}})::Loan
    loan = Loan(x)
    stored, layout = x isa Sparse ? (x, C.GLMAMP_COLUMN_MAJOR) : (parent(x), C.GLMAMP_ROW_MAJOR)
    set = eltype(stored.rowval) == Int32 ? C.set_sparse_int32 : C.set_sparse
    call(set, design, size(x)..., layout, stored.colptr, stored.rowval, stored.nzval, nnz(stored), 1)
    return loan
end

for product in (:multiply!, :multiply_transposed!)
    @eval function $(Symbol(:on_, product))(context::Ptr{Cvoid}, inputs::Int64, input::Ptr{Float64}, outputs::Int64,
                                            output::Ptr{Float64})::Cint
        # A copy of the input, because fast transforms often work in place.
        return guarded(() -> unwrap(context).$product(wrap(outputs, output)[1], copy(wrap(inputs, input)[1])))
    end
end

function lend!(design::Design, x::Operator)::Context
    context = Context(x)
    call(C.set_operator, design, size(x)..., C.@product_callback(on_multiply!),
         C.@product_callback(on_multiply_transposed!), context)
    isnothing(x.spectrum) || call(C.set_spectrum, design, x.spectrum, length(x.spectrum))
    return context
end

"Calls `use` with a design that views the `readable` matrix `x`."
function with_design(use::Function, x::DesignLike)
    return closing(Design(undef)) do design
        borrowed(design)[:x] = lend!(design, x)
        use(design)
    end
end
