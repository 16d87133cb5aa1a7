# What is computed only on request. A fit holds no handle, so each request restarts a solver at its coefficients.

"Options that steer the search for a solution or a penalty, and not the solution."
const SEARCH_OPTIONS = (:solver, :damping, :h1x, :h2z, :Q1x, :Q2z, :max_iterations, :warm_start, :measure)

function check_data(fit::Fit)::Nothing
    refuse(reason) = throw(LibraryError(:invalid_state, reason))
    haskey(settings(fit), :x) || refuse("this needs the fit's functions or operator, which were not stored with it")
    offset = haskey(settings(fit), :offset) ? vcat(settings(fit)[:offset]) : nothing
    link = product(readable(settings(fit)[:x]), fit.intercept, fit.coefficients; offset, threads=default_threads(fit))
    isapprox(link, fit.linear_predictor; rtol=1e-5, atol=1e-9 * abs(fit.intercept)) ||
        refuse("x has changed since it was fitted: fit again, or fit a copy")
    return nothing
end

"Calls `use` with a solver of the fit's data that has run from the given solution."
function restarted(use::Base.Callable, fit::Fit, solution::Record, options::Options)
    check_data(fit)
    problem = filter(setting -> !(setting.first in SEARCH_OPTIONS || startswith(String(setting.first), "path_")),
                     settings(fit))
    isempty(solution[:coefficients]) || (problem[:start] = solution[:coefficients])
    has_intercept(problem) && (problem[:start_intercept] = solution[:intercept])
    solution[:scale] > 0 && (problem[:scale] = solution[:scale])
    return closing(create(Solver, merge!(problem, options))) do solver
        iterate!(C.run, solver).outcome == fit.outcome || warn_unless_converged(solver)
        use(solver)
    end
end

function inferred(fit::Fit, names::Vector{Symbol}, options::Options)::Record
    fit.outcome in (:converged, :stalled, :no_finite_solution) ||
        throw(LibraryError(:invalid_state, "there is no inference for a fit that ended with: $(words(fit.outcome))"))
    return restarted(solver -> snapshot(solver, names), fit, getfield(fit, :results), options)
end

function inferred(solver::Solver, names::Vector{Symbol}, options::Options)::Record
    before = Record(name => get(settings(solver), name, nothing) for name in keys(options))
    try
        return snapshot(configure!(solver, options), names)
    finally
        configure!(solver, before)
    end
end

const TABLE_COLUMNS = [:estimates, :standard_errors, :statistics, :p_values, :interval_lower, :interval_upper]
const TABLE_RESULTS = [TABLE_COLUMNS; :inference_note; :reference_df; :inflation; :weight_type]
const RISK_RESULTS = [:loo, :loo_se, :loo_misclassification, :loo_predictions, :loo_method, :loo_note]

function computed_result(fit::Fit, name::Symbol)
    name in FIT_RESULTS || throw(ArgumentError("a fit has no result $name"))
    computed = getfield(fit, :computed)
    return lock(getfield(fit, :lock)) do
        together = name in TABLE_RESULTS ? TABLE_RESULTS : name in RISK_RESULTS ? RISK_RESULTS : [name]
        haskey(computed, name) || merge!(computed, inferred(fit, together, Record()))
        return computed[name]
    end
end

"The result of [`coeftable`](@ref): a vector for each column, in the order of [`coef`](@ref)."
struct CoefficientTable
    terms::Vector{String}
    estimates::Vector{Float64}
    standard_errors::Vector{Float64}
    statistics::Vector{Float64}
    p_values::Vector{Float64}
    interval_lower::Vector{Float64}
    interval_upper::Vector{Float64}
    level::Float64
    note::String
    weight_type::String
end

"Any other option would be ignored, or would describe another fit than this one."
function checked_options(options::Options, own::Symbol...)::Options
    allowed = (own..., :inference, :threads, :memory_limit, :seed)
    for name in keys(options)
        name in allowed || throw(ArgumentError("the keyword $name is not one of $(join(allowed, ", ")): " *
                                               "give the options of a fit to glmamp"))
    end
    return options
end

table_results(fit::Model, options::Options)::Record =
    isempty(options) ? snapshot(fit, TABLE_RESULTS) : inferred(fit, TABLE_RESULTS, options)

terms(fit::Model)::Vector{String} =
    [fill("(intercept)", has_intercept(settings(fit))); ["x$j" for j in eachindex(fit.coefficients)]]

"""
    coeftable(fit; level=0.95, inference=:corrected) -> CoefficientTable

Estimates, standard errors, p-values and intervals that are corrected for p / n, and debiased for a penalised fit.
`inference = :classical` gives the uncorrected ones. Where there is no valid value it is `NaN`, and `note` says why.
`weight_type` says what the weights were taken for.
"""
function coeftable(fit::Model; options...)::CoefficientTable
    results = table_results(fit, checked_options(options, :level))
    level = something(get(options, :level, get(settings(fit), :level, nothing)), DEFAULT_LEVEL)
    return CoefficientTable(terms(fit), (copy(results[name]) for name in TABLE_COLUMNS)..., level,
                            results[:inference_note], results[:weight_type])
end

const DEFAULT_LEVEL = parse(Float64, only(row.default for row in read_table("fit_options") if row.name == "level"))

function warn_of_gaps(values::Array{Float64}, results::Record)::Array{Float64}
    any(isnan, values) && @warn "Some values are withheld: $(results[:inference_note])" _file=nothing
    return values
end

"""
    confint(fit; level=0.95, inference=:corrected) -> Matrix

The intervals of [`coeftable`](@ref): a row for each element of [`coef`](@ref), with its lower and upper end.
"""
function confint(fit::Model; options...)::Matrix{Float64}
    results = table_results(fit, checked_options(options, :level))
    return warn_of_gaps([results[:interval_lower] results[:interval_upper]], results)
end

"""
    stderror(fit; inference=:corrected) -> Vector

The standard errors of [`coeftable`](@ref).
"""
function stderror(fit::Model; options...)::Vector{Float64}
    results = table_results(fit, checked_options(options))
    return warn_of_gaps(copy(results[:standard_errors]), results)
end

"""
    lrtest(fit, columns; inference=:corrected) -> (; statistic, df, p_value)

The likelihood-ratio test that the coefficients of `x[:, columns]` are all zero.
"""
function lrtest(fit::Model, columns::Union{Integer,AbstractVector{<:Integer}}; options...)::NamedTuple
    tested = falses(length(fit.coefficients))
    tested[vcat(columns)] .= true
    test = inferred(fit, [:lr_statistic, :lr_df, :lr_p_value], Record(checked_options(options)..., :tested => tested))
    return (statistic=test[:lr_statistic], df=test[:lr_df], p_value=test[:lr_p_value])
end
