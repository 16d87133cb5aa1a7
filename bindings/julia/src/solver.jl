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

function problem(x::DesignLike, y::AbstractArray, @nospecialize(options::Options))::Vector{Pair{Symbol,Any}}
    given = append!(Pair{Symbol,Any}[:x => x, :y => y], options)
    names = first.(given)
    for (position, name) in enumerate(names)
        name in view(names, 1:position-1) && throw(ArgumentError("$name is given twice"))
    end
    return :progress in names ? given : push!(given, :progress => nothing)
end

function assign!(solver::Solver, name::Symbol, @nospecialize(value::Any))
    name == :x && return set_design!(solver, readable(value))
    name == :y && return set_response!(solver, as_response(value))
    name == :failures && return set_failures!(solver, value)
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

function set_response!(solver::Solver, y::Response)::Response
    isnothing(y.failures) || !haskey(settings(solver), :failures) || throw(ArgumentError(FAILURES_TWICE))
    values = y.values isa Vector{Float64} ? y.values : numbers(:y, y.values)
    call(C.set_response, solver, values, length(values))
    isnothing(y.failures) || set_option!(solver, :failures, y.failures)
    return y
end

withdraw!(solver::Solver, ::Symbol, y::Response) = isnothing(y.failures) || call(C.unset, solver, :failures)

function set_failures!(solver::Solver, values::Any)
    y = get(settings(solver), :y, nothing)
    (isnothing(y) || isnothing(y.failures)) && return set_option!(solver, :failures, values)
    return isnothing(values) ? nothing : throw(ArgumentError(FAILURES_TWICE))
end

const FAILURES_TWICE = "the failures are given twice: as the keyword, and as a second column of y"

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
    isnothing(settings(solver)[:y].labels) || isclassifier(settings(solver)) && !haskey(settings(solver), :failures) ||
        throw(ArgumentError("y holds labels, which only the losses :logistic and :hinge take, without failures"))
    reporting(() -> call(run, solver), get(borrowed(solver), :progress, Context(nothing)).value)
    return solver
end

function solve!(solver::Solver)::Solver
    warn_unless_converged(iterate!(C.run, solver))
    warn_of_undetermined_terms(solver, [null_direction(solver)])
    return solver
end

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
    name == :linear_predictor && return call_for(length(settings(solver)[:y].values), C.get_vector, solver, name)
    value = result(solver, name)
    name in (:path_best, :path_one_se) && return value + 1
    name == :path_coefficients && return reshape(value, size(settings(solver)[:x], 2), length(solver.path_l1))
    name == :path_nonzero && return Int.(value)
    name == :path_outcome && return outcomes(value)
    name == :classes && return labels(settings(solver)[:y], value)
    return value
end

"The point of a path that is the solver's fit; `nothing` after a single fit, which has no path to give."
function selected_point(solver::Solver)::Optional{Int}
    call(pointer -> C.get_length(pointer, "path_l1", Ref{Int64}()) == C.GLMAMP_OK, solver) || return nothing
    return findfirst((solver.path_l1 .== solver.l1) .& (solver.path_l2 .== solver.l2))
end
