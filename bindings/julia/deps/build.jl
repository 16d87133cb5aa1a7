# Builds the library and the generated layer into deps/usr, when the package comes from git or from a checkout.
import Pkg

const PACKAGE = dirname(@__DIR__)
const FOLDER = "bindings/julia"

"The whole repository. Pkg checks out only the package's folder, so this clones the newest commit that holds it."
function repository(scratch::String)::String
    checkout = dirname(dirname(PACKAGE))
    isfile(joinpath(checkout, "bindings", "glmamp.i")) && return checkout
    origin = only(package for package in values(Pkg.dependencies()) if package.name == "GLMAMP")
    clone = joinpath(scratch, "source")
    git = `git -C $clone`
    run(`git clone --quiet -- $(origin.git_source) $clone`)
    run(`$git checkout --quiet $(origin.git_revision)`)
    for commit in readlines(`$git rev-list HEAD`)
        readchomp(ignorestatus(`$git rev-parse --quiet --verify $commit:$FOLDER`)) == origin.tree_hash || continue
        run(`$git checkout --quiet $commit`)
        return clone
    end
    error("$(origin.git_source) does not hold this version of GLMAMP at $(origin.git_revision)")
end

mktempdir() do scratch
    build = joinpath(scratch, "build")
    run(`cmake -S $(repository(scratch)) -B $build -DGLMAMP_BINDINGS=julia -DGLMAMP_JULIA=$(Base.julia_cmd()[1])
               -DGLMAMP_BUILD_TESTS=OFF -DGLMAMP_BUILD_EXAMPLES=OFF`)
    run(`cmake --build $build --target glmamp_julia --parallel $(Sys.CPU_THREADS)`)
    cp(joinpath(build, FOLDER, "GLMAMP", "deps", "usr"), joinpath(@__DIR__, "usr"); force=true)
end
