# Julia functions that the library calls.

const POSTPONED = :glmamp_postponed_exception

"Runs a callback's body. An exception, Ctrl-C included, stops the library and is thrown once the library has returned."
function guarded(body::F)::Cint where {F}
    try
        return reenable_sigint(body) === :stop
    catch exception
        get!(task_local_storage(), POSTPONED, exception)
        return 1
    end
end

function throw_postponed()::Nothing
    exception = pop!(task_local_storage(), POSTPONED, nothing)
    isnothing(exception) || throw(exception)
    return nothing
end

"Gives a Julia value the fixed address that a callback's context needs."
mutable struct Context
    const value::Any
end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, context::Context)::Ptr{Cvoid} = pointer_from_objref(context)
unwrap(context::Ptr{Cvoid}) = (unsafe_pointer_to_objref(context)::Context).value
wrap(count::Int64, pointers::Ptr{Float64}...) = map(pointer -> unsafe_wrap(Array, pointer, count), pointers)

on_interrupt(::Ptr{Cvoid})::Cint = guarded(GC.safepoint)

"""
    ConvexFunction(value, prox)

A convex function of one number, for the keyword `loss` or `penalty`.

- `value(label, z)` may be `Inf` outside the domain.
- `prox(label, z, step)` returns the `u` that minimises `value(label, u) + (u - z)^2 / (2 step)`, and `du / dz`.

`label` is the response for a loss, and the column's index for a penalty.

```julia
ridge = ConvexFunction((j, b) -> b^2 / 2, (j, b, step) -> (b / (1 + step), 1 / (1 + step)))
glmamp(x, y; penalty=ridge)
```
"""
struct ConvexFunction{Value,Prox}
    value::Value
    prox::Prox
end

"The same function of the library's labels, which count columns from 0 as floating-point numbers."
by_column(f::ConvexFunction)::ConvexFunction =
    ConvexFunction((label, z) -> f.value(Int(label) + 1, z), (label, z, step) -> f.prox(Int(label) + 1, z, step))

function on_value(context::Ptr{Cvoid}, count::Int64, label::P, point::P, value::P)::Cint where {P<:Ptr}
    return guarded(() -> map!(unwrap(context).value, wrap(count, value, label, point)...))
end

function prox!(f::ConvexFunction, label::V, point::V, step::V, prox::V, slope::V)::Nothing where {V<:Vector{Float64}}
    for k in eachindex(point)
        prox[k], slope[k] = f.prox(label[k], point[k], step[k])
    end
end

function on_prox(context::Ptr{Cvoid}, count::Int64, label::P, point::P, step::P, prox::P, slope::P)::Cint where {P<:Ptr}
    return guarded(() -> prox!(unwrap(context), wrap(count, label, point, step, prox, slope)...))
end

function on_progress(context::Ptr{Cvoid}, iteration::Int64, objective::Float64, certificate::Float64)::Cint
    return guarded(() -> unwrap(context)(iteration, objective, certificate))
end

"Reports a run on one line of `io`: first after `delay` seconds, and then five times a second."
mutable struct ProgressLine
    const io::IO
    const delay::Float64
    due::Float64
    shown::Bool
end

ProgressLine(io::IO, delay::Real) = ProgressLine(io, delay, Inf, false)

function (line::ProgressLine)(iteration::Int64, objective::Float64, certificate::Float64)::Nothing
    time() < line.due && return nothing
    @printf(line.io, "\riteration %6d   objective %-16.10g certificate %-8.2g", iteration, objective, certificate)
    line.due, line.shown = time() + 0.2, true
    return nothing
end

"Runs `body` with the line's clock started, and then ends the line."
function reporting(body::Function, line::ProgressLine)
    line.due, line.shown = time() + line.delay, false
    try
        return body()
    finally
        line.shown && println(line.io)
        line.due = Inf
    end
end

reporting(body::Function, ::Any) = body()
