# The parts of a teacher-student problem. Each is a named list of the library's options.

law <- function(part, ...) `class<-`(given(list(...)), c(paste0("glmamp_", part), "glmamp_law"))

spectrum_gaussian <- function(scale = 1) law("spectrum", spectrum = "gaussian", spectrum_scale = scale)
spectrum_orthogonal <- function(scale = 1) law("spectrum", spectrum = "orthogonal", spectrum_scale = scale)
spectrum_uniform <- function(scale = 1) law("spectrum", spectrum = "uniform", spectrum_scale = scale)
spectrum_empirical <- function(eigenvalues) law("spectrum", spectrum = "empirical", eigenvalues = eigenvalues)

teacher_linear <- function(noise_variance = NULL) law("teacher", teacher = "linear", noise_variance = noise_variance)
teacher_sign <- function(noise_variance = NULL) law("teacher", teacher = "sign", noise_variance = noise_variance)
teacher_logistic <- function() law("teacher", teacher = "logistic")
teacher_poisson <- function() law("teacher", teacher = "poisson")

prior_gauss_bernoulli <- function(density = 1, variance = 1) law("prior", density = density, variance = variance)
prior_mixture <- function(weights = NULL, means = NULL, variances = NULL) {
  law("prior", prior_weights = weights, prior_means = means, prior_variances = variances)
}

noise_gaussian <- function(sd = 1) law("noise", noise = "gaussian", noise_scale = sd)
noise_laplace <- function(scale = 1) law("noise", noise = "laplace", noise_scale = scale)
noise_student <- function(df = 3, scale = 1) law("noise", noise = "student", noise_df = df, noise_scale = scale)
noise_cauchy <- function(scale = 1) law("noise", noise = "cauchy", noise_scale = scale)
noise_sample <- function(values) law("noise", noise = "sample", noise_sample = values)
noise_contaminated <- function(fraction = 0.05, location = 10, sd = 0, scale = 1) {
  law("noise",
    noise = "contaminated", outlier_fraction = fraction, outlier_location = location, outlier_sd = sd,
    noise_scale = scale
  )
}

# Replaces each law among the options by the options that it holds.
expand_laws <- function(options) {
  options <- without_integer64(given(options))
  laws <- vapply(options, inherits, NA, "glmamp_law")
  for (part in names(options)[laws]) {
    if (!inherits(options[[part]], paste0("glmamp_", part))) {
      abort(part, " was given a ", sub("glmamp_", "", class(options[[part]])[1L]))
    }
  }
  check_named(c(options[!laws], do.call(c, unname(lapply(options[laws], unclass)))))
}

describe_options <- function(options) {
  describe <- function(value) {
    if (is.list(value)) "custom" else if (length(value) > 1L) paste(length(value), "values") else format(value)
  }
  paste(names(options), vapply(options, describe, ""), sep = " = ", collapse = ", ")
}

print.glmamp_law <- function(x, ...) {
  refuse_dots(...)
  writeLines(describe_options(x))
  invisible(x)
}
