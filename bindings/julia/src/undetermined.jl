# Coefficients and predictions that the data leave open, as the result null_direction describes them.

"An iterate on the way has none: it would cost a check at every step, and a callback cannot ask for one."
null_direction(solver::Solver)::Vector{Float64} =
    isbusy(solver) || solver.outcome in (:running, :cancelled) ? Float64[] : solver.null_direction
null_direction(fit::Fit)::Vector{Float64} = fit.null_direction

"""
    undetermined(fit) -> BitVector
    undetermined(fit, x) -> BitVector

Which elements of [`coef`](@ref), or which predictions for the rows of `x`, the data do not determine. Collinear columns
without a penalty have many equally good fits, and these numbers differ among them.
"""
undetermined(fit::Model)::BitVector = undetermined_terms(fit, null_direction(fit))
undetermined(fit::Model, x::DesignLike)::BitVector =
    undetermined_rows(null_direction(fit), readable(x), default_threads(fit))

function undetermined_terms(fit::Model, direction::Vector{Float64})::BitVector
    moves = isempty(direction) ? falses(1 + length(fit.coefficients)) : direction .!= 0
    return has_intercept(settings(fit)) ? moves : moves[2:end]
end

undetermined_rows(direction::Vector{Float64}, x::DesignLike, threads::Real)::BitVector =
    isempty(direction) ? falses(size(x, 1)) : abs.(product(x, direction[1], direction[2:end]; threads)) .> 1

listed(items::Vector)::String =
    join(first(items, 10), ", ") * (length(items) > 10 ? " and $(length(items) - 10) more" : "")

function warn_of_undetermined_terms(fit::Model, directions::Vector{Vector{Float64}})::Nothing
    all(isempty, directions) && return nothing
    names = terms(fit)[reduce(.|, undetermined_terms(fit, direction) for direction in directions)]
    @warn "The data do not determine the coefficients of $(listed(names)): other values fit as well" _file=nothing
    return nothing
end

function warn_of_undetermined_rows(directions::Vector{Vector{Float64}}, x::DesignLike, threads::Real)::Nothing
    all(isempty, directions) && return nothing
    rows = findall(reduce(.|, undetermined_rows(direction, x, threads) for direction in directions))
    isempty(rows) || @warn "The fitted data do not determine the predictions for rows $(listed(rows))" _file=nothing
    return nothing
end
