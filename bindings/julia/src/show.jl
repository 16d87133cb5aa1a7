const PlainText = MIME"text/plain"

brief(value::AbstractFloat)::String = @sprintf("%.5g", value)
brief(value::AbstractArray)::String = summary(value)
brief(value::Any)::String = string(value)

"Prints columns under their headings. A display of limited height shows the first rows and the last."
function print_columns(io::IO, columns::Pair{String,<:AbstractVector}...)::Nothing
    count = length(columns[1].second)
    half = get(io, :limit, false) ? max(displaysize(io)[1] - 9, 4) ÷ 2 : count
    cells(values) =
        count <= 2half + 1 ? brief.(values) : [brief.(first(values, half)); "⋮"; brief.(last(values, half))]
    texts = [[heading; cells(values)] for (heading, values) in columns]
    padded = [lpad.(text, maximum(textwidth, text)) for text in texts]
    foreach(row -> print(io, "\n ", rstrip(join((text[row] for text in padded), "  "))), eachindex(padded[1]))
end

ending(outcome::Symbol)::String = outcome == :converged ? "converged" : "NOT CONVERGED: " * words(outcome)

function describe(fit::Fit)::String
    loss = get(settings(fit), :loss, haskey(settings(fit), :x) ? :square : nothing)
    size = "$(length(fit.linear_predictor)) × $(length(fit.coefficients))"
    weights = fit.weight_type == "none" ? "" : ", weights: $(fit.weight_type)"
    return (loss isa Symbol ? "$loss loss, " : "") * size * weights
end

Base.show(io::IO, fit::Fit) = print(io, "GLMAMP.Fit(", describe(fit), ", ", ending(fit.outcome), ")")

function Base.show(io::IO, ::PlainText, fit::Fit)
    println(io, "GLMAMP.Fit: ", describe(fit), ", l1 = ", brief(fit.l1), ", l2 = ", brief(fit.l2))
    println(io, ending(fit.outcome), " after ", fit.iterations, fit.iterations == 1 ? " iteration" : " iterations",
            ": objective ", brief(fit.objective), ", certificate ", @sprintf("%.2g", fit.certificate))
    print(io, count(!iszero, fit.coefficients), " of ", length(fit.coefficients), " coefficients are not zero")
    shown = findall(!iszero, coef(fit))
    print_columns(io, "" => terms(fit)[shown], "coefficient" => coef(fit)[shown])
    any(undetermined(fit)) && print(io, "\nNot determined by the data: ", listed(terms(fit)[undetermined(fit)]))
    return nothing
end

function Base.show(io::IO, path::Path)
    print(io, "GLMAMP.Path(", describe(path[path.best]), ", ", length(path), " penalties",
          path.converged ? ")" : ", NOT CONVERGED)")
end

function Base.show(io::IO, ::PlainText, path::Path)
    points = [path.best, path.one_se]
    print(io, path, "\nrisks by ", path.loo_method)
    columns = (String(name) => getproperty(path, name)[points] for name in (:lambda, :l1, :l2, :nonzero, :loo, :loo_se))
    print_columns(io, "" => ["best", "one_se"], "index" => points, columns...)
end

Base.show(io::IO, table::CoefficientTable) = print(io, "GLMAMP.CoefficientTable(", length(table.terms), " terms)")

function Base.show(io::IO, ::PlainText, table::CoefficientTable)
    level = brief(100table.level)
    print(io, table)
    print_columns(io, "" => table.terms, "estimate" => table.estimates, "std. error" => table.standard_errors,
                  "statistic" => table.statistics, "p-value" => table.p_values, "lower $level%" => table.interval_lower,
                  "upper $level%" => table.interval_upper)
    print(io, "\nWeights: ", table.weight_type)
    isempty(table.note) || print(io, "\nWithheld: ", table.note)
end

Base.show(io::IO, results::Results) =
    print(io, "GLMAMP.Results(", words(getfield(results, :kind)), ", ", ending(results.outcome), ")")

function Base.show(io::IO, ::PlainText, results::Results)
    print(io, results)
    results.converged || return print(io, "\n", results.reason)
    headline = (:mse, :angle, :m_x, :q_x, :nonzero, :objective, :test_error, :b, :extra_variance, :classical_variance)
    names = [name for name in headline if hasproperty(results, name)]
    print_columns(io, "result" => names, "value" => [getproperty(results, name) for name in names])
end

state(handle::Handle)::String = isopen(handle) ? words(symbol(C.outcome(getfield(handle, :pointer)))) : "closed"

for name in (:Solver, :StateEvolution, :RobustStateEvolution, :Simulation)
    @eval Base.show(io::IO, handle::$name) = print(io, $(String(name)), "(", state(handle), ")")
end
