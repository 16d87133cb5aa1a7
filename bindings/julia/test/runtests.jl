using GLMAMP, LinearAlgebra, Random, Serialization, SparseArrays, Test
using GLMAMP: LibraryError

# The tests' own code runs once, so compiling it would only cost time.
Base.Experimental.@compiler_options compile=min optimize=0 infer=false

# An orthogonal design, whose least-squares coefficients are (3; 2, 0.5) with standard errors of 0.25.
const X = [1.0 1; 1 -1; -1 1; -1 -1]
const Y = [5.75, 4.25, 1.25, 0.75]

function problem(rows, columns)
    random = Xoshiro(1)
    x = randn(random, rows, columns)
    return x, 1 .+ x[:, 1] - x[:, 2] + randn(random, rows)
end

round_trip(value) = deserialize(IOBuffer(sprint(serialize, value)))

display_text(value) = sprint(show, MIME("text/plain"), value; context=(:limit => true, :displaysize => (24, 80)))

"Runs code in a new process with the same options, which finds the same package."
julia_command(code, flags=``) = addenv(`$(Base.julia_cmd()) --startup-file=no --compile=min $flags -e $code`,
                                       "JULIA_LOAD_PATH" => join(Base.load_path(), ':'))

include("categorical.jl")

const TOPICS = ["cases", "designs", "fits", "responses", "undetermined", "solvers", "paths", "inference", "storage",
                "theory", "embedding", "surface"]

@testset verbose=true "GLMAMP" begin
    @testset "$topic" for topic in (isempty(ARGS) ? TOPICS : ARGS)
        include("$topic.jl")
    end
end
