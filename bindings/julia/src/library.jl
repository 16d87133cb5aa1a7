# Finds the library when the package loads. A path or an address from precompilation would not survive a move.

const Libdl = Base.Libc.Libdl

function load_library(package::String)::Nothing
    library = Libdl.dlopen(joinpath(package, "deps", "usr", "libglmamp"))
    map!(name -> Libdl.dlsym(library, name), C.ADDRESSES, C.NAMES)
    return nothing
end

__init__() = load_library(pkgdir(@__MODULE__))

let package = dirname(@__DIR__), built = joinpath(package, "deps", "usr")
    isdir(built) || error("GLMAMP's library is not built: run `import Pkg; Pkg.build(\"GLMAMP\")`")
    foreach(include_dependency, readdir(built; join=true))
    include(joinpath(built, "C.jl"))
    Base.invokelatest(load_library, package)  # the rest of the package reads the library's tables
end
