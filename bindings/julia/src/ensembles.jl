# The laws of the design, the response, the truth and the noise, as values of the theory's keywords.

const Reals = AbstractVector{<:Real}

"`spectrum_gaussian(scale=1)`: independent Gaussian entries of variance `scale / n`."
spectrum_gaussian(scale::Optional{Real}=nothing)::OptionGroup = OptionGroup(; spectrum=:gaussian, spectrum_scale=scale)

"`spectrum_orthogonal()`: every singular value is 1."
spectrum_orthogonal()::OptionGroup = OptionGroup(; spectrum=:orthogonal)

"`spectrum_uniform()`: singular values that are uniform on `[(1 - ratio)^2, (1 + ratio)^2]`."
spectrum_uniform()::OptionGroup = OptionGroup(; spectrum=:uniform)

"`spectrum_empirical(eigenvalues)`: the `min(n, p)` squared singular values."
spectrum_empirical(eigenvalues::Reals)::OptionGroup = OptionGroup(; spectrum=:empirical, eigenvalues)

"`teacher_linear(noise_variance=1)`: the response is the true linear predictor plus noise."
teacher_linear(noise_variance::Optional{Real}=nothing)::OptionGroup = OptionGroup(; teacher=:linear, noise_variance)

"`teacher_sign(noise_variance=0)`: the response is the sign of the true linear predictor plus noise."
teacher_sign(noise_variance::Optional{Real}=nothing)::OptionGroup = OptionGroup(; teacher=:sign, noise_variance)

"`teacher_logistic()`: the response follows the logistic model."
teacher_logistic()::OptionGroup = OptionGroup(; teacher=:logistic)

"`teacher_poisson()`: the response is a count whose mean is the exponential of the true linear predictor."
teacher_poisson()::OptionGroup = OptionGroup(; teacher=:poisson)

"`prior_gauss_bernoulli(density=1, variance=1)`: a share `density` of the true coefficients is Gaussian, the rest 0."
prior_gauss_bernoulli(density::Optional{Real}=nothing, variance::Optional{Real}=nothing)::OptionGroup =
    OptionGroup(; density, variance)

"`prior_mixture(weights, means, variances)`: true coefficients from a Gaussian mixture. A variance of 0 is an atom."
prior_mixture(weights::Reals, means::Reals, variances::Optional{Reals}=nothing)::OptionGroup =
    OptionGroup(; prior_weights=weights, prior_means=means, prior_variances=variances)

"`noise_gaussian(sd=1)`: Gaussian noise."
noise_gaussian(sd::Optional{Real}=nothing)::OptionGroup = OptionGroup(; noise=:gaussian, noise_scale=sd)

"`noise_laplace(scale=1)`: Laplace noise."
noise_laplace(scale::Optional{Real}=nothing)::OptionGroup = OptionGroup(; noise=:laplace, noise_scale=scale)

"`noise_cauchy(scale=1)`: Cauchy noise."
noise_cauchy(scale::Optional{Real}=nothing)::OptionGroup = OptionGroup(; noise=:cauchy, noise_scale=scale)

"`noise_student(df=3, scale=1)`: Student noise."
noise_student(df::Optional{Real}=nothing, scale::Optional{Real}=nothing)::OptionGroup =
    OptionGroup(; noise=:student, noise_df=df, noise_scale=scale)

"""
`noise_contaminated(fraction=0.05, location=10, sd=0, scale=1)`: `N(0, scale²)`, but `N(location, sd²)` for a share
`fraction` of the rows.
"""
function noise_contaminated(fraction::Optional{Real}=nothing, location::Optional{Real}=nothing,
                            sd::Optional{Real}=nothing, scale::Optional{Real}=nothing)::OptionGroup
    return OptionGroup(; noise=:contaminated, outlier_fraction=fraction, outlier_location=location, outlier_sd=sd,
                       noise_scale=scale)
end

"`noise_sample(values)`: noise that takes each of the values with the same probability."
noise_sample(values::Reals)::OptionGroup = OptionGroup(; noise=:sample, noise_sample=values)
