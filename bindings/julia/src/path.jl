"""
The result of [`glmamp_path`](@ref). `path[k]` is the [`Fit`](@ref) at its `k`th penalty.

Its properties are the `path_` results that `??Solver` lists, without that prefix: `lambda`, `l1`, `l2`, `loo`, `loo_se`
and `nonzero` have an element for each penalty, and `best` and `one_se` are indices.
"""
struct Path
    best_fit::Fit
    results::Record
end

const PATH_RESULTS = [Symbol(chopprefix(name, "path_"))
                      for name in String.(result_names(C.glmamp_fit)) if startswith(name, "path_")]

path_results(solver::Solver, names::Any)::Record =
    Record(name => getproperty(solver, Symbol(:path_, name)) for name in names)

function Path(solver::Solver)
    results = push!(path_results(solver, PATH_RESULTS), :converged => solver.converged)
    best = Fit(select_point!(solver, results[:best]))
    results[:null_directions] = null_directions(point -> null_direction(select_point!(solver, point)), results, best)
    length(results[:null_directions]) > 1 && select_point!(solver, results[:best])
    warn_of_undetermined_terms(best, results[:null_directions])
    results[:converged] && !isempty(results[:loo_note]) && @warn results[:loo_note]
    return Path(best, results)
end

"A penalty settles the same coefficients whatever its size, so one point with it and one without speak for the path."
function null_directions(direction_at::Function, results::Record, best::Fit)::Vector{Vector{Float64}}
    penalised = results[:l1] + results[:l2] .> 0
    other = findfirst(!=(penalised[results[:best]]), penalised)
    return isnothing(other) ? [null_direction(best)] : [null_direction(best), direction_at(other)]
end

solution_at(results::Record, point::Integer)::Record =
    Record(:coefficients => results[:coefficients][:, point], :intercept => results[:intercept][point],
           :scale => results[:scale][point])

"A point's penalty in the spelling that the path was asked for in, since that decides the standardisation."
function penalty_at(settings::Record, results::Record, point::Integer)::Record
    names = any(name -> haskey(settings, name), (:l1, :l2, :path_l1, :path_l2)) ? (:l1, :l2) : (:lambda,)
    penalty = Record(name => results[name][point] for name in names)
    # An automatic grid mixes the two penalties in proportion to the spread of the response.
    l1, l2 = results[:l1][point], results[:l2][point]
    haskey(penalty, :lambda) && l2 > 0 && (penalty[:alpha] = l1 / (l1 + l2))
    return penalty
end

"""
    glmamp_path(x, y; options...) -> Path

Fit a sequence of penalties, and estimate each one's risk on held-out rows, by approximate leave-one-out where that is
reliable. It takes the keywords of [`glmamp`](@ref), with `lambda`, `l1` or `l2` as a vector; without one, the grid is
automatic (over `l1` if `l2` is a number). A vector `alpha` gives the path of the best of them.
`folds` gives each row a label, and holds out together the rows that share one.

```julia
path = glmamp_path(x, y; loss=:logistic)
fit = path[path.best]      # or path[path.one_se]
```
"""
function glmamp_path(x::DesignLike, y::AbstractArray; options...)::Path
    isgrid(name, value) = name in (:lambda, :l1) || (name in (:l2, :alpha) && value isa AbstractVector)
    renamed = Pair{Symbol,Any}[(isgrid(name, value) ? Symbol(:path_, name) : name) => value
                               for (name, value) in options]
    return closing(Path ∘ solve_path!, create(Solver, problem(x, y, renamed)))
end

Base.propertynames(path::Path) = sort!(collect(keys(getfield(path, :results))))
Base.getproperty(path::Path, name::Symbol) =
    get(() -> throw(ArgumentError("a path has no result $name")), getfield(path, :results), name)

Base.length(path::Path)::Int = length(path.l1)
Base.firstindex(::Path)::Int = 1
Base.lastindex(path::Path)::Int = length(path)
Base.eltype(::Type{Path}) = Fit
Base.iterate(path::Path, point::Int=1) = point > length(path) ? nothing : (path[point], point + 1)

function Base.getindex(path::Path, point::Integer)::Fit
    point in 1:length(path) || throw(BoundsError(path, point))
    best, results = getfield(path, :best_fit), getfield(path, :results)
    point == path.best && return best
    return restarted(Fit, best, solution_at(results, point), penalty_at(settings(best), results, point))
end

"`path[lambda=0.1]` is the exact fit at a penalty that need not be on the grid."
function Base.getindex(path::Path; lambda::Real)::Fit
    best, results = getfield(path, :best_fit), getfield(path, :results)
    point = argmin(abs.(path.lambda .- lambda))
    penalty = penalty_at(settings(best), results, argmax(path.lambda))
    haskey(penalty, :lambda) || throw(ArgumentError("the path varies l1 or l2, and not lambda"))
    return restarted(Fit, best, solution_at(results, point), push!(penalty, :lambda => lambda))
end

coef(path::Path)::Matrix{Float64} =
    has_intercept(settings(path[path.best])) ? [path.intercept'; path.coefficients] : copy(path.coefficients)

function predict(path::Path, x::DesignLike; type::Symbol=:response, offset::Optional{AbstractVector}=nothing,
                 threads::Real=default_threads(path[path.best]))::AbstractMatrix
    return predictions(path[path.best], path.intercept, path.coefficients, path.null_directions, readable(x), type,
                       offset, threads)
end
