"""
    Solver(x, y; options...)
    Solver(f, x, y; options...)

A fit that can be stepped, inspected, changed and run again. It takes the arguments of [`glmamp`](@ref), and its
properties are the results of the present iterate. `x` must not change until it is set again with [`set!`](@ref).
`close`, the end of a `do` block or the garbage collector frees it.

```julia
Solver(x, y; loss=:huber, scale=1, solver=:amp) do solver
    while step!(solver)
        println(solver.b)
    end
    GLMAMP.Fit(solver)
end
```

See also [`solve!`](@ref), [`step!`](@ref), [`cancel!`](@ref) and [`solve_path!`](@ref).

$(reference(C.glmamp_fit))
"""
const Solver = Handle{C.glmamp_fit}

Solver(x::DesignLike, y::AbstractArray; options...) = create(Solver, problem(x, y, options))
Solver(use::Function, x::DesignLike, y::AbstractArray; options...) = closing(use, Solver(x, y; options...))

problem(x::DesignLike, y::AbstractArray, @nospecialize(options::Options))::Vector{Pair{Symbol,Any}} =
    append!(Pair{Symbol,Any}[:x => x, :y => y, :progress => nothing], options)

function assign!(solver::Solver, name::Symbol, @nospecialize(value::Any))
    name == :x && return set_design!(solver, readable(value))
    name == :y && return set_response!(solver, value)
    name == :progress && return set_progress!(solver, value)
    name == :folds && value isa AbstractVector && return set_option!(solver, name, indices(name, value, unique(value)))
    return set_option!(solver, name, value)
end

function set_design!(solver::Solver, x::DesignLike)::DesignLike
    with_design(x) do design
        borrowed(solver)[:x] = borrowed(design)[:x]
        call(C.set_design, solver, design)
    end
    return x
end

function indices(name::Symbol, values::AbstractVector, levels::AbstractVector)::Vector{Float64}
    refuse_missing(name, values)
    index = Dict(level => position for (position, level) in enumerate(levels))
    return [index[value] for value in values]
end

isnumeric(y::AbstractVector)::Bool = eltype(y) <: Number || all(value -> value isa Number, y)

"The labels of a response that is not numeric. The library knows them by their positions here."
levels(y::AbstractVector)::Vector = sort!(unique(y))

function set_response!(solver::Solver, response::AbstractArray)::Vector
    length(response) == size(response, 1) || throw(ArgumentError("y must be one column, but is a $(summary(response))"))
    y = collect(vec(response))
    refuse_missing(:y, y)
    values = y isa Vector{Float64} ? y : isnumeric(y) ? numbers(:y, y) : indices(:y, y, levels(y))
    call(C.set_response, solver, values, length(values))
    return y
end

# Unasked, a run that lasts over a second reports to a terminal.
set_progress!(solver::Solver, ::Nothing)::Nothing =
    set_progress!(solver, stderr isa Base.TTY && ProgressLine(stderr, 1))
set_progress!(solver::Solver, shown::Bool)::Nothing =
    set_progress!(solver, shown ? ProgressLine(stderr, 0) : Returns(nothing))

function set_progress!(solver::Solver, report::Any)::Nothing
    context = Context(report)
    call(C.set_progress, solver, C.@progress_callback(on_progress), context)
    borrowed(solver)[:progress] = context
    return nothing
end

isclassifier(settings::Record)::Bool = get(settings, :loss, :square) in (:logistic, :hinge)

function iterate!(run::Function, solver::Solver)::Solver
    isnumeric(settings(solver)[:y]) || isclassifier(settings(solver)) ||
        throw(ArgumentError("y holds labels, which only the losses :logistic and :hinge take"))
    reporting(() -> call(run, solver), get(borrowed(solver), :progress, Context(nothing)).value)
    return solver
end

solve!(solver::Solver)::Solver = warn_unless_converged(iterate!(C.run, solver))
step!(solver::Solver)::Bool = outcome(iterate!(C.step, solver)) == :running

"""
    solve_path!(solver) -> solver

Fit the path that the solver's `path_` options describe. The point of least risk becomes the solver's fit.
"""
solve_path!(solver::Solver)::Solver = warn_unless_converged(iterate!(C.run_path, solver))

"""
    select_point!(solver, point) -> solver

Make a point of the last path the solver's fit.
"""
function select_point!(solver::Solver, point::Integer)::Solver
    checkbounds(solver.path_l1, point)
    call(C.select, solver, point - 1)
    return solver
end

"""
    cancel!(solver)

Stop the run under way, or else the next, with the outcome `:cancelled`. Another thread may call this.
"""
function cancel!(solver::Solver)::Nothing
    GC.@preserve solver C.cancel(Base.unsafe_convert(Ptr{C.glmamp_fit}, solver))
    return nothing
end

function Base.getproperty(solver::Solver, name::Symbol)
    # Asking for its length would compute this long vector twice.
    name == :linear_predictor && return call_for(length(settings(solver)[:y]), C.get_vector, solver, name)
    value = result(solver, name)
    name in (:path_best, :path_one_se) && return value + 1
    name == :path_coefficients && return reshape(value, size(settings(solver)[:x], 2), :)
    name == :path_nonzero && return Int.(value)
    name == :path_outcome && return outcomes(value)
    name == :classes && return labels(settings(solver)[:y], value)
    return value
end

"The elements of `y` that the library knows as `codes`."
function labels(y::Vector, codes::Vector{Float64})::Vector
    isnumeric(y) || return levels(y)[Int.(codes)]
    return y[Int[findfirst(value -> Float64(value) == code, y) for code in codes]]
end
