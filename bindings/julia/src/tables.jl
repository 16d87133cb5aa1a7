# The library's own lists of options and results.

const Entry = @NamedTuple{name::String, type::String, range::String, default::String, description::String}

function read_table(table::String)::Vector{Entry}
    entries = Entry[]
    while C.table_entry(table, length(entries), "name") != C_NULL
        push!(entries, Entry(unsafe_string(C.table_entry(table, length(entries), String(field)))
                             for field in fieldnames(Entry)))
    end
    return entries
end

handle_name(T::Type)::String = chopprefix(String(nameof(T)), "glmamp_")

"The type of each result, by handle."
const RESULT_TYPES = Dict{Type,Dict{Symbol,String}}(
    T => Dict(Symbol(entry.name) => entry.type for entry in read_table(handle_name(T) * "_results"))
    for T in (C.glmamp_fit, C.glmamp_evolution, C.glmamp_robust_evolution, C.glmamp_simulation))

"A handle's options and results as Markdown, for its docstring."
function reference(T::Type)::String
    escaped(text) = replace(text, r"[_*^|\[\]]" => s"\\\0")
    rule(entry) = isempty(entry.range) ? "" : " in `$(entry.range)`"
    default(entry) = isempty(entry.default) ? "" : ", by default `$(entry.default)`"
    item(entry) = "- `$(entry.name)`$(rule(entry))$(default(entry)): $(escaped(entry.description))\n"
    list(kind) = join(item.(read_table(handle_name(T) * kind)))
    return "# Extended help\n\n## Options\n\n$(list("_options"))\n## Results\n\n$(list("_results"))"
end
