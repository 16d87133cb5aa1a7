# Keyword arguments become the library's options.

"Several options under one keyword, as in `noise = noise_student(3)`."
struct OptionGroup
    options::Vector{Pair{Symbol,Any}}
end

OptionGroup(; options...) = OptionGroup([name => value for (name, value) in options if !isnothing(value)])

"""
    set!(handle; options...) -> handle

Change options of a [`Solver`](@ref), a state evolution or a [`Simulation`](@ref). `nothing` restores a default.
"""
set!(handle::Handle; options...)::Handle = configure!(handle, options)

const Composite = Union{ConvexFunction,OptionGroup,Response}
const Options = Union{AbstractDict,Vector{Pair{Symbol,Any}}}

function configure!(handle::Handle, @nospecialize(options::Options))::Handle
    isbusy(handle) && throw(LibraryError(:invalid_state, "a handle cannot be changed while it runs"))
    for (name, value) in options
        old = get(settings(handle), name, nothing)
        withdraw!(handle, name, old)
        kept = try
            assign!(handle, name, value)
        catch
            withdraw!(handle, name, value isa OptionGroup ? value : nothing)
            old isa Composite && assign!(handle, name, old)
            rethrow()
        end
        isnothing(kept) ? delete!(settings(handle), name) : settings(handle)[name] = kept
    end
    return handle
end

"A new handle that Ctrl-C interrupts."
function create(::Type{H}, @nospecialize(options::Options))::H where {H<:Handle}
    handle = H(undef)
    call(C.set_interrupt, handle, C.@interrupt_callback(on_interrupt), C_NULL)
    return configure!(handle, options)
end

"Sets one keyword, and returns its value in the form that is kept."
assign!(handle::Handle, name::Symbol, @nospecialize(value::Any)) = set_option!(handle, name, value)

set_option!(handle::Handle, name::Symbol, value::Real)::Float64 =
    (call(C.set_number, handle, name, Float64(value)); value)
set_option!(handle::Handle, name::Symbol, text::Symbol)::Symbol = (call(C.set_text, handle, name, text); text)
set_option!(handle::Handle, name::Symbol, text::AbstractString)::Symbol = set_option!(handle, name, Symbol(text))

function set_option!(handle::Handle, name::Symbol, ::Nothing)::Nothing
    name in (:penalty, :prior) || call(C.unset, handle, name)
    return nothing
end

function set_option!(handle::Handle, name::Symbol, values::AbstractArray)::Vector{Float64}
    kept = numbers(name, values)
    call(C.set_vector, handle, name, kept, length(kept))
    return kept
end

function set_option!(handle::Handle, name::Symbol, group::OptionGroup)::OptionGroup
    foreach(((name, value),) -> set_option!(handle, name, value), group.options)
    return group
end

function callback_setter(handle::Handle{T}, name::Symbol)::Function where {T}
    name == :loss && return C.set_loss_callbacks
    name == :penalty && T != C.glmamp_robust_evolution && return C.set_penalty_callbacks
    throw(ArgumentError("the option $name cannot be a ConvexFunction here"))
end

function set_option!(handle::Handle, name::Symbol, f::ConvexFunction)::ConvexFunction
    context = Context(name == :penalty ? by_column(f) : f)
    call(callback_setter(handle, name), handle, C.@value_callback(on_value), C.@prox_callback(on_prox), context)
    borrowed(handle)[name] = context
    return f
end

function set_option!(::Handle, name::Symbol, value::Any)
    throw(ArgumentError("the option $name cannot be a $(typeof(value))"))
end

"Undoes what a keyword's old value set beyond the option of its own name."
withdraw!(::Handle, ::Symbol, ::Any) = nothing
withdraw!(handle::Handle, name::Symbol, ::ConvexFunction) =
    call(callback_setter(handle, name), handle, C_NULL, C_NULL, C_NULL)
withdraw!(handle::Handle, ::Symbol, group::OptionGroup) =
    foreach(((name, _),) -> call(C.unset, handle, name), group.options)
