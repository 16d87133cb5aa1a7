# Writes the @ccall layer from SWIG's XML description of glmamp.i:  julia generate.jl glmamp.xml C.jl
# A call on a handle loses the handle's prefix and dispatches on its pointer: glmamp_fit_run is run(::Ptr{glmamp_fit}).

const PRIMITIVES = Dict("void" => "Cvoid", "int" => "Cint", "int32_t" => "Int32", "int64_t" => "Int64",
                        "float" => "Float32", "double" => "Float64", "p.char" => "Cstring")

# Without gc_safe, a garbage collection on any thread waits for the library's next callback.
const CALL_MACRO = raw"""
    macro call(call) esc(VERSION >= v"1.12" ? :(@ccall gc_safe=true $call) : :(@ccall $call)) end"""

elements(xml::AbstractString, tag::String) = [found.match for found in eachmatch(Regex("<$tag .*?</$tag>", "s"), xml)]

function attribute(xml::AbstractString, name::String)::String
    found = match(Regex("<attribute name=\"$name\" value=\"([^\"]*)\""), xml)
    return isnothing(found) ? "" : found[1]
end

# SWIG spells `const double*` as p.q(const).double.
function julia_type(swig::AbstractString)::String
    type = replace(swig, "q(const)." => "")
    haskey(PRIMITIVES, type) && return PRIMITIVES[type]
    startswith(type, "p.") && return "Ptr{$(julia_type(type[3:end]))}"
    startswith(type, "glmamp_") || error("the C type $swig has no Julia counterpart")
    return type
end

struct Declaration
    name::String
    kind::String
    type::String
    shape::String
    parameters::Vector{Pair{String,String}}
end

function Declaration(xml::AbstractString)
    own = replace(xml, r"<parmlist .*</parmlist>"s => "")
    parameters = ["var\"$(attribute(parameter, "name"))\"" => julia_type(attribute(parameter, "type"))
                  for parameter in elements(xml, "parm") if attribute(parameter, "type") != "void"]
    return Declaration((attribute(own, field) for field in ("name", "kind", "type", "decl"))..., parameters)
end

result_type(call::Declaration)::String = julia_type(last(split(call.shape, ").")) * call.type)

function write_enum(io::IO, xml::AbstractString)::Nothing
    items = ["$(attribute(item, "name"))=$(attribute(item, "enumvalue"))" for item in elements(xml, "enumitem")]
    println(io, "@enum $(attribute(xml, "name"))::Cint ", join(items, " "))
end

# A callback's type comes with a macro that makes a pointer of that signature from a Julia function.
function write_callback(io::IO, callback::Declaration)::Nothing
    signature = "$(result_type(callback)), ($(join(last.(callback.parameters), ", ")),)"
    println(io, "const $(callback.name) = Ptr{Cvoid}")
    println(io, "macro $(chopprefix(callback.name, "glmamp_"))(f) esc(:(@cfunction(\$f, $signature))) end")
end

function write_call(io::IO, call::Declaration, index::Int, handles::Vector{String})::Nothing
    owner = argmax(length, filter(prefix -> startswith(call.name, prefix * "_"), [handles; "glmamp"]))
    arguments = [type == "Ptr{$owner}" ? "$name::$type" : name for (name, type) in call.parameters]
    result_type(call) == "Ptr{$owner}" && pushfirst!(arguments, "::Type{$owner}")
    typed = join(("$name::$type" for (name, type) in call.parameters), ", ")
    println(io, chopprefix(call.name, owner * "_"), "(", join(arguments, ", "), ") =")
    println(io, "    @call \$(ADDRESSES[$index])($typed)::$(result_type(call))")
end

function write_layer(io::IO, xml::String)::Nothing
    declarations = Declaration.(elements(xml, "cdecl"))
    handles = [declaration.name for declaration in declarations if startswith(declaration.type, "struct ")]
    calls = filter(declaration -> declaration.kind == "function", declarations)
    println(io, "# Generated from glmamp.i by generate.jl.\nmodule C\n", CALL_MACRO)
    println(io, "const NAMES = ", repr([call.name for call in calls]))
    println(io, "const ADDRESSES = fill(C_NULL, length(NAMES))")
    foreach(handle -> println(io, "abstract type $handle end"), handles)
    foreach(enum -> write_enum(io, enum), elements(xml, "enum"))
    foreach(declaration -> startswith(declaration.shape, "p.f(") && write_callback(io, declaration), declarations)
    foreach(((index, call),) -> write_call(io, call, index, handles), enumerate(calls))
    println(io, "end")
end

write(ARGS[2], sprint(write_layer, read(ARGS[1], String)))
