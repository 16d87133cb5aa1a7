# The life of a C handle, calls on it, and its results.

"""
    LibraryError(status, message)

A failure of the library other than a bad argument, which is an `ArgumentError`.
`status` is `:invalid_state`, `:out_of_memory`, `:callback_failed` or `:internal_error`.
"""
struct LibraryError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, error::LibraryError) = print(io, "GLMAMP.LibraryError: ", error.message)

const Optional{T} = Union{Nothing,T}

"Values by name: what was set on a handle, or read from it."
const Record = Dict{Symbol,Any}

"Owns a C handle, and keeps alive the arrays and callbacks that the handle borrows."
mutable struct Handle{T}
    pointer::Ptr{T}
    const settings::Record
    const borrowed::Record
    calls_under_way::Int

    function Handle{T}(::UndefInitializer) where {T}
        handle = new{T}(C.create(T), Record(), Record(), 0)
        getfield(handle, :pointer) == C_NULL && throw(OutOfMemoryError())
        # Finalizers also run when the process exits in the middle of a call.
        return finalizer(handle -> isbusy(handle) || close(handle), handle)
    end
end

settings(handle::Handle)::Record = getfield(handle, :settings)
borrowed(handle::Handle)::Record = getfield(handle, :borrowed)
isbusy(handle::Handle)::Bool = getfield(handle, :calls_under_way) > 0
Base.isopen(handle::Handle)::Bool = getfield(handle, :pointer) != C_NULL

function Base.close(handle::Handle{T})::Nothing where {T}
    isbusy(handle) && throw(LibraryError(:invalid_state, "a handle cannot be closed while it runs"))
    C.destroy(swapfield!(handle, :pointer, Ptr{T}(C_NULL)))
    empty!(borrowed(handle))
    return nothing
end

function closing(use::Function, handle::Handle)
    try
        return use(handle)
    finally
        close(handle)
    end
end

function Base.unsafe_convert(::Type{Ptr{T}}, handle::Handle{T})::Ptr{T} where {T}
    isopen(handle) || throw(LibraryError(:invalid_state, "the handle is closed"))
    return getfield(handle, :pointer)
end

# A copy would free the same pointer, or outlive it.
Base.deepcopy_internal(::Handle, ::IdDict) = throw(ArgumentError("a handle cannot be copied; its Fit or Results can"))

symbol(text::AbstractString)::Symbol = Symbol(replace(lowercase(text), ' ' => '_'))
const OUTCOMES = Dict(code => symbol(unsafe_string(C.outcome_name(code))) for code in instances(C.glmamp_outcome))
symbol(outcome::C.glmamp_outcome)::Symbol = OUTCOMES[outcome]

function failure(status::C.glmamp_status, message::String)::Exception
    status == C.GLMAMP_INVALID_ARGUMENT && return ArgumentError(message)
    return LibraryError(symbol(chopprefix(string(status), "GLMAMP_")), message)
end

"Calls a C function on a handle. Throws what a callback threw, or else the library's error."
function call(f::F, handle::Handle{T}, arguments::Vararg{Any,N}) where {F,T,N}
    pointer = Base.unsafe_convert(Ptr{T}, handle)
    check_borrowed(get(borrowed(handle), :x, nothing))
    # No exception may unwind through the library, so Ctrl-C waits for the next callback.
    return GC.@preserve handle disable_sigint() do
        setfield!(handle, :calls_under_way, getfield(handle, :calls_under_way) + 1)
        result = try
            f(pointer, arguments...)
        finally
            setfield!(handle, :calls_under_way, getfield(handle, :calls_under_way) - 1)
        end
        throw_postponed()
        status = result isa C.glmamp_status ? result : result == C_NULL ? C.GLMAMP_INVALID_STATE : C.GLMAMP_OK
        status == C.GLMAMP_OK || throw(failure(status, unsafe_string(C.message(pointer))))
        return result
    end
end

"The number that a C function writes to its last argument."
function call_for(::Type{T}, f::F, handle::Handle, arguments::Vararg{Any,N})::T where {T,F,N}
    number = Ref{T}()
    call(f, handle, arguments..., number)
    return number[]
end

"The `count` numbers that a C function writes to a buffer, which comes last with its capacity."
function call_for(count::Integer, f::F, handle::Handle, arguments::Vararg{Any,N})::Vector{Float64} where {F,N}
    buffer = Vector{Float64}(undef, count)
    call(f, handle, arguments..., buffer, count)
    return buffer
end

outcome(handle::Handle)::Symbol = symbol(call(C.outcome, handle))
outcomes(codes::Vector{Float64})::Vector{Symbol} = [symbol(C.glmamp_outcome(Int(code))) for code in codes]

function result(handle::Handle{T}, name::Symbol) where {T}
    name == :outcome && return outcome(handle)
    name == :converged && return outcome(handle) == :converged
    type = get(RESULT_TYPES[T], name, "unknown")
    type == "text" && return unsafe_string(call(C.get_text, handle, name))
    type == "vector" && return call_for(call_for(Int64, C.get_length, handle, name), C.get_vector, handle, name)
    number = call_for(Float64, C.get_number, handle, name)
    return type == "integer" ? Int(number) : number
end

result_names(T::Type)::Vector{Symbol} = sort!([:converged; collect(keys(RESULT_TYPES[T]))])
Base.propertynames(::Handle{T}) where {T} = result_names(T)
Base.getproperty(handle::Handle, name::Symbol) = result(handle, name)

snapshot(source::Any, names::Vector{Symbol})::Record = Record(name => getproperty(source, name) for name in names)

"Warns unless a run ended with an answer."
function warn_unless_converged(handle::Handle{T})::Handle{T} where {T}
    handle.converged && return handle
    reason = haskey(RESULT_TYPES[T], :reason) && !isempty(handle.reason) ? ": " * handle.reason : ""
    @warn "The $(replace(handle_name(T), '_' => ' ')) did not converge ($(words(handle.outcome)))$reason" _file=nothing
    return handle
end

words(outcome::Symbol)::String = replace(String(outcome), '_' => ' ')

"""
    solve!(handle) -> handle

Iterate a [`Solver`](@ref), a state evolution or a [`Simulation`](@ref) until it has an outcome, and warn unless that is
`:converged`. A solver that was interrupted or reached `max_iterations` carries on from there.
"""
function solve!(handle::Handle)::Handle
    call(C.run, handle)
    return warn_unless_converged(handle)
end

"""
    step!(handle) -> Bool

Take one iteration of a [`Solver`](@ref) or a state evolution, and tell whether there is more to do.
The handle's properties are then those of that iteration.
"""
function step!(handle::Handle)::Bool
    call(C.step, handle)
    return outcome(handle) == :running
end
