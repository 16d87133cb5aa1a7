# Runs last, and fails when the package lags the header.
const C = GLMAMP.C

const REPLACED = [
    which(C.predict, Tuple{Ptr{C.glmamp_fit},Vararg{Any,5}}),  # the design's call also serves a stored fit
]

@testset "the package has the library's version" begin
    @test VersionNumber(unsafe_string(C.version())) == pkgversion(GLMAMP)
end

@testset "the tests above made the package compile a call of every C function" begin
    functions = filter(value -> value isa Function, [getfield(C, name) for name in names(C; all=true)])
    calls = [method for f in functions if !(nameof(f) in (:eval, :include)) && Base.isidentifier(nameof(f))
             for method in methods(f) if method.module == C]
    @test length(calls) == length(C.NAMES)
    @test filter(method -> isempty(Base.specializations(method)), calls) == REPLACED
end

@testset "every option of $(GLMAMP.handle_name(T)) can be set" for T in keys(GLMAMP.RESULT_TYPES)
    handle = GLMAMP.Handle{T}(undef)
    @testset "$(entry.name)" for entry in GLMAMP.read_table(GLMAMP.handle_name(T) * "_options")
        name = Symbol(entry.name)
        value = entry.type == "text" ? first(split(entry.range, '|')) : entry.type == "vector" ? [1] :
                !isempty(entry.default) ? parse(Float64, entry.default) : entry.type == "number" ? 0.5 : entry.type == "flag" ? 1 : 2
        @test haskey(GLMAMP.settings(GLMAMP.configure!(handle, Dict(name => value))), name)
    end
end

@testset "methods and docstrings" begin
    @test isempty(detect_ambiguities(GLMAMP))
    @test isempty(detect_unbound_args(GLMAMP))
    @test filter(name -> !haskey(Docs.meta(GLMAMP), Docs.Binding(GLMAMP, name)), names(GLMAMP)) == []
end
