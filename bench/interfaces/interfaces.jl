# The cases of `run`, through Julia.
using GLMAMP

function theory_task(ratios::Vector{Float64}, eigenvalues::Vector{Float64})::Function
    spectrum = isempty(eigenvalues) ? nothing : spectrum_empirical(eigenvalues)
    options = (; ratio=2, loss=:logistic, l1=0.1, teacher=teacher_sign(), spectrum)
    length(ratios) == 1 && return () -> state_evolution(; options...).mse
    return () -> curve(StateEvolution(; options...), :ratio, ratios).mse[1]
end

function prepare(task::AbstractString, n::Int, p::Int)::Function
    numbers = read!(ARGS[1], Vector{Float64}(undef, n * (p + 1)))
    task == "theory" && return theory_task([2 + i / n for i in 0:n-1], numbers[1:p] .^ 2)
    x = reshape(numbers[1:n*p], n, p)
    y = last(numbers, n) + (x[:, 1] - x[:, 2])
    if task == "path"
        path = glmamp_path(x, y; lambda=0.93 .^ (0:99), validation=:none)
        return () -> predict(path, x)[1, end]
    end
    fit = glmamp(x, y; lambda=0.02)
    task == "fit" && return () -> coef(glmamp(x, y; lambda=0.02))[2]
    task == "predict" && return () -> predict(fit, x)[1]
    return () -> stderror(glmamp(x, y))[1]
end

function batch(task::Function)::Float64
    start, calls = time(), 0
    while time() - start < 0.05
        task()
        calls += 1
    end
    return (time() - start) / calls
end

for (name, n, p) in split.(eachline())
    task = prepare(name, parse(Int, n), parse(Int, p))
    checksum = task()
    println(minimum(batch(task) for _ in 1:5), " ", checksum)
end
