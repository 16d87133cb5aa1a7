# The arrays that the library reads in place. Julia moves a vector that grows, and frees the memory that it leaves.

"The arrays that hold the entries of `x`."
owners(x::AbstractArray)::Tuple = parent(x) === x ? (x,) : owners(parent(x))
owners(x::SparseMatrixCSC)::Tuple = (x.colptr, x.rowval, x.nzval)

function owners(x::SubArray)::Tuple
    checkbounds(parent(x), parentindices(x)...)  # the parent may have shrunk
    return owners(parent(x))
end

whereabouts(array::AbstractArray)::Tuple{UInt,Int} = (UInt(pointer(array)), length(array))
memory(array::AbstractArray) = array isa Array && VERSION >= v"1.11" ? array.ref : array

"Where a matrix's arrays were when they were lent. It keeps that memory alive, in case they move during a run."
struct Loan
    arrays::Vector{Any}
    whereabouts::Vector{Tuple{UInt,Int}}
    memory::Vector{Any}
end

function Loan(x::AbstractMatrix)
    arrays = collect(Any, owners(x))
    return Loan(arrays, map(whereabouts, arrays), map(memory, arrays))
end

check_borrowed(::Any)::Nothing = nothing

function check_borrowed(loan::Loan)::Nothing
    all(k -> whereabouts(loan.arrays[k]) == loan.whereabouts[k], eachindex(loan.arrays)) && return nothing
    throw(LibraryError(:invalid_state, "the arrays of x have grown, shrunk or moved: set it again"))
end
