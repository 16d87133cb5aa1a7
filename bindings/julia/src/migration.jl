# Brings a fit or a path of format 1 up to format 2, so that what it computes on request still describes the same model.

function upgrade_format1!(settings::Record, results::Record)::Nothing
    drop_idle_options!(settings)
    get!(settings, :tol, 1e-6)
    results[:weight_type] = keep_weight_type!(settings)
    settings[:y] = upgraded_response!(settings, results)
    results[:null_direction] = recomputed_null_direction(Fit(settings, results), results, Record())
    return nothing
end

"Format 1 kept options that had no effect, which the library refuses."
function drop_idle_options!(settings::Record)::Nothing
    given(names...) = any(name -> haskey(settings, name), names)
    loss = get(settings, :loss, :square)
    draws_folds = get(settings, :validation, :auto) in (:auto, :folds)
    in_effect = (tau=loss == :quantile, threshold=loss in (:huber, :logcosh), scale=loss in (:huber, :logcosh),
                 penalty_factor=given(:l1, :l2, :lambda) || Inf in get(settings, :penalty_factor, ()),
                 folds=draws_folds, fold_count=draws_folds && !given(:folds), start_intercept=has_intercept(settings))
    filter!(setting -> get(in_effect, setting.first, true), settings)
    return nothing
end

"In format 1, whole weights were counts under every loss but the square. Returns the result `weight_type`."
function keep_weight_type!(settings::Record)::String
    haskey(settings, :weights) || return "none"
    weights, loss = settings[:weights], get(settings, :loss, :square)
    loss != :square && all(weight -> abs(weight - round(weight)) <= 1e-9, weights) || return "relative"
    settings[:weights], settings[:weight_type] = round.(weights), :counts
    return loss == :logistic ? "trials" : "counts"
end

"A classifier's `y` becomes labels even if it is numeric: two numbers within [0, 1] were not proportions."
function upgraded_response!(settings::Record, results::Record)::Response
    isclassifier(settings) || return as_response(settings[:y])
    if has_swapped_classes(settings, results)
        results[:classes] = reverse(results[:classes])
        filter!(result -> result.first in IMMEDIATE, results)
    end
    return Response((Float64.(isequal.(settings[:y], results[:classes][2:2])), results[:classes], nothing))
end

"""
Format 1 sorted the classes of a categorical `y` by value, though it had fitted them in the order of their levels.
A fit that is no worse than all zeros leans towards its positive class, which tells the true order.
"""
function has_swapped_classes(settings::Record, results::Record)::Bool
    # Without x there may have been a penalty function, which need not be least at zero.
    results[:converged] && haskey(settings, :x) || return false
    any(name -> haskey(settings, name), (:offset, :lower, :upper)) && return false
    signs = ifelse.(isequal.(settings[:y], results[:classes][2:2]), 1, -1) .* get(settings, :weights, 1)
    return sum(signs .* results[:linear_predictor]) < -1e-6 * sum(abs, signs)
end

"Empty where the fit cannot be run again, since it must load and predict all the same."
function recomputed_null_direction(fit::Fit, solution::Record, options::Record)::Vector{Float64}
    try
        return fit.converged ? restarted(null_direction, fit, solution, options) : Float64[]
    catch exception
        exception isa Union{LibraryError,ArgumentError} || rethrow()
        return Float64[]
    end
end

function upgrade_format1!(best::Fit, results::Record)::Nothing
    results[:null_directions] = null_directions(results, best) do point
        recomputed_null_direction(best, solution_at(results, point), penalty_at(settings(best), results, point))
    end
    return nothing
end
