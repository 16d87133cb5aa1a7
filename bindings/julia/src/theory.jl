"""
    StateEvolution(; ratio, options...)
    StateEvolution(x; options...)

The state evolution of Gerbelot, Abbara and Krzakala, for any loss and penalty on a rotationally invariant design.
It takes the keywords of [`state_evolution`](@ref); a matrix `x` gives the ratio and the spectrum. Its properties are
the results after [`solve!`](@ref), [`step!`](@ref), [`minimize!`](@ref) or [`reach!`](@ref).

$(reference(C.glmamp_evolution))
"""
const StateEvolution = Handle{C.glmamp_evolution}

"""
    RobustStateEvolution(; ratio, options...)

The state evolution of Donoho and Montanari, for a loss of the residual without a penalty on a Gaussian design.
It takes the keywords of [`robust_state_evolution`](@ref), and is used like a [`StateEvolution`](@ref).

$(reference(C.glmamp_robust_evolution))
"""
const RobustStateEvolution = Handle{C.glmamp_robust_evolution}

"""
    Simulation(; ratio, options...)
    Simulation(evolution; columns=500, seed=0, options...)

A seeded teacher-student problem, by default the one that a state evolution describes. [`draw!`](@ref) gives it the
properties `x`, `y` and `truth`; [`solve!`](@ref) also fits it, and [`measure!`](@ref) measures any other estimate.

$(reference(C.glmamp_simulation))
"""
const Simulation = Handle{C.glmamp_simulation}

const Evolution = Union{StateEvolution,RobustStateEvolution}

StateEvolution(; options...) = create(StateEvolution, options)
RobustStateEvolution(; options...) = create(RobustStateEvolution, options)
Simulation(; options...) = create(Simulation, options)

function StateEvolution(x::DesignLike; options...)
    evolution = StateEvolution()
    with_design(design -> call(C.set_design, evolution, design), readable(x))
    return configure!(evolution, options)
end

function Simulation(evolution::Evolution; options...)
    simulation = Simulation()
    call(evolution isa StateEvolution ? C.match : C.match_robust, simulation, evolution)
    merge!(settings(simulation), filter(setting -> setting.second isa Composite, settings(evolution)))
    merge!(borrowed(simulation), borrowed(evolution))
    return configure!(simulation, options)
end

function Base.getproperty(simulation::Simulation, name::Symbol)
    value = result(simulation, name)
    return name == :x ? reshape(value, simulation.rows, :) : value
end

"Every result of a state evolution or a simulation as a property, in plain Julia data. `Results(handle)` takes them."
struct Results
    kind::Symbol
    values::Record
end

Results(handle::Handle{T}) where {T} = Results(Symbol(handle_name(T)), snapshot(handle, propertynames(handle)))

Base.propertynames(results::Results) = sort!(collect(keys(getfield(results, :values))))
Base.getproperty(results::Results, name::Symbol) =
    get(() -> throw(ArgumentError("there is no result $name")), getfield(results, :values), name)

"""
    state_evolution(; ratio, loss, l1, l2, threshold, spectrum, teacher, prior, noise, options...) -> Results
    state_evolution(x; options...) -> Results

The error of a fit with `ratio = n / p`, before it is run: `mse`, `angle`, `m_x`, `q_x`, `nonzero`, `objective`,
`test_error` and the other results that `??StateEvolution` lists.

```julia
state_evolution(ratio=2, loss=:logistic, l1=0.1, teacher=teacher_sign(), prior=prior_gauss_bernoulli(0.1)).angle
```
"""
state_evolution(x::DesignLike...; options...)::Results = closing(Results ∘ solve!, StateEvolution(x...; options...))

"""
    robust_state_evolution(; ratio, loss, threshold, tau, noise, options...) -> Results

The error of an unpenalised robust fit with `ratio = n / p`: `mse`, `b`, `extra_variance` and the other results that
`??RobustStateEvolution` lists.

```julia
robust_state_evolution(ratio=5, loss=:huber, threshold=3, noise=noise_contaminated(0.05, 10)).mse
```
"""
robust_state_evolution(; options...)::Results = closing(Results ∘ solve!, RobustStateEvolution(; options...))

"""
    simulate(evolution; columns=500, seed=0) -> Results
    simulate(; ratio, options...) -> Results

Draw a [`Simulation`](@ref), fit it, and measure what the theory predicts.
"""
simulate(evolution::Evolution...; options...)::Results =
    closing(Results ∘ solve!, Simulation(evolution...; options...))

"""
    draw!(simulation) -> simulation

Draw `x`, `y` and `truth` without fitting them.
"""
draw!(simulation::Simulation)::Simulation = (call(C.draw, simulation); simulation)

"""
    measure!(simulation, coefficients) -> simulation

Measure an estimate of the problem that was drawn, such as a solver's iterate.
"""
function measure!(simulation::Simulation, coefficients::Reals)::Simulation
    call(C.measure, simulation, numbers(:coefficients, coefficients), length(coefficients))
    return simulation
end

"""
    curve(evolution, option, values) -> NamedTuple

A vector of each numeric result and of `outcome`, with an element for each value of a numeric option.

```julia
curve(StateEvolution(l2=0.1), :ratio, 0.5:0.5:3).mse
```
"""
function curve(evolution::Handle{T}, option::Symbol, values::Reals)::NamedTuple where {T}
    points = numbers(option, values)
    call(C.run_curve, evolution, option, points, length(points))
    warn_unless_converged(evolution)
    column(name) = call_for(length(points), C.get_curve, evolution, name)
    numeric = sort!([name for (name, type) in RESULT_TYPES[T] if type in ("number", "integer")])
    return (; option => points, :outcome => outcomes(column(:outcome)), (name => column(name) for name in numeric)...)
end

"""
    minimize!(evolution, option, result=:mse) -> evolution

Set `option` (`:l1`, `:l2`, `(:l1, :l2)` or `:threshold`) to the value that minimises `result`, and solve there.
The property of the same name holds that value.
"""
function minimize!(evolution::Evolution, option::Union{Symbol,Tuple{Symbol,Symbol}}, result::Symbol=:mse)::Evolution
    call(C.minimize, evolution, option isa Symbol ? String(option) : join(option, ','), result)
    return warn_unless_converged(evolution)
end

"""
    reach!(evolution, result, target) -> evolution

Set `ratio` to the least at which `result` is down to `target`, and solve there.
With the option `columns`, the property `sample_size` is the number of rows that this takes.
"""
function reach!(evolution::Evolution, result::Symbol, target::Real)::Evolution
    call(C.reach, evolution, result, Float64(target))
    return warn_unless_converged(evolution)
end

"""
    expectation(f, evolution; over=:coefficients)

The mean of `f(truth, estimate)` over the `:coefficients`, or over the training rows' linear `:predictors`, for a
[`StateEvolution`](@ref) that was solved or stepped.
"""
function expectation(f::Any, evolution::StateEvolution; over::Symbol=:coefficients)::Float64
    return call_for(Float64, C.expect, evolution, over, C.@value_callback(on_value), Context((value=f,)))
end

"""
    evaluate(evolution, name, points)

A function of a [`RobustStateEvolution`](@ref), at a number or at each of a vector.

- Of `τ²`: `:variance_map` and `:b`.
- Of a residual, once solved or stepped: `:effective_score`, `:residual_cdf`, `:residual_density`,
  `:adjusted_residual_cdf` and `:adjusted_residual_density`.
"""
function evaluate(evolution::RobustStateEvolution, name::Symbol, points::Reals)::Vector{Float64}
    return call_for(length(points), C.evaluate, evolution, name, numbers(:points, points), length(points))
end

evaluate(evolution::RobustStateEvolution, name::Symbol, point::Real)::Float64 = only(evaluate(evolution, name, [point]))

"""
    separation_ratio(signal_variance; teacher=teacher_logistic(), options...)

The ratio `n / p` below which the maximum-likelihood estimate does not exist, when the true linear predictor has the
given variance.
"""
function separation_ratio(signal_variance::Real; options...)::Float64
    return closing(StateEvolution(; teacher=:logistic, options...)) do evolution
        call_for(Float64, C.separation_ratio, evolution, Float64(signal_variance))
    end
end

"""
    recovery_ratio(density; options...)

Donoho and Tanner's boundary: the ratio `n / p` above which the lasso recovers a noiseless truth with this share of
non-zero coefficients. With `lower = 0` or `upper = 0`, their sign is known.
"""
function recovery_ratio(density::Real; options...)::Float64
    return closing(StateEvolution(; options...)) do evolution
        call_for(Float64, C.recovery_ratio, evolution, Float64(density))
    end
end
