# The cases that all bindings share. The build puts a copy beside this file.

function read_cases(file)
    cases = []
    for (record, words...) in filter(!isempty, split.(readlines(file)))
        numbers(from) = parse.(Float64, words[from:end])
        record == "case" && push!(cases, (handle=words[1], name=words[2], data=[], options=Dict(), expected=[]))
        record == "end" && continue
        case, name = cases[end], Symbol(words[1])
        record == "x" && push!(case.data, reshape(numbers(3), parse(Int, words[1]), :))
        record == "y" && push!(case.data, numbers(2))
        record == "text" && (case.options[name] = words[2])
        record == "number" && (case.options[name] = numbers(2)[1])
        record == "vector" && (case.options[name] = numbers(3))
        record == "expect_number" && push!(case.expected, (name, numbers(2)[1], numbers(3)))
        record == "expect_vector" && push!(case.expected, (name, numbers(2)[1], numbers(4)))
    end
    return cases
end

const RUNNERS = Dict("fit" => glmamp, "path" => glmamp_path, "evolution" => state_evolution,
                     "robust_evolution" => robust_state_evolution)

file = first(filter(isfile, joinpath.(@__DIR__, ["cases.txt", "../../../tests/cases/cases.txt"])))
@testset "$(case.name)" for case in read_cases(file)
    answer = RUNNERS[case.handle](case.data...; case.options...)
    @test answer.converged
    for (name, tolerance, expected) in case.expected
        actual = vec(vcat(getproperty(answer, Symbol(chopprefix(String(name), "path_")))))
        @test length(actual) == length(expected)
        @test maximum(abs.(actual - expected) ./ max.(1, abs.(expected))) <= tolerance
    end
end
