\name{laws}
\alias{spectrum_gaussian}
\alias{spectrum_orthogonal}
\alias{spectrum_uniform}
\alias{spectrum_empirical}
\alias{teacher_linear}
\alias{teacher_sign}
\alias{teacher_logistic}
\alias{teacher_poisson}
\alias{prior_gauss_bernoulli}
\alias{prior_mixture}
\alias{noise_gaussian}
\alias{noise_laplace}
\alias{noise_student}
\alias{noise_cauchy}
\alias{noise_contaminated}
\alias{noise_sample}
\title{The laws of a teacher-student problem}
\description{
A spectrum describes the design's singular values: those of Gaussian entries with variance 1 / n, all 1, uniform on
\eqn{[(1 - ratio)^2, (1 + ratio)^2]}, or listed. A prior describes the true coefficients. A teacher turns the true
linear predictor into the response: plus noise, the sign of that, a logistic label or a Poisson count.
}
\usage{
spectrum_gaussian(scale = 1)
spectrum_orthogonal(scale = 1)
spectrum_uniform(scale = 1)
spectrum_empirical(eigenvalues)

teacher_linear(noise_variance = NULL)
teacher_sign(noise_variance = NULL)
teacher_logistic()
teacher_poisson()

prior_gauss_bernoulli(density = 1, variance = 1)
prior_mixture(weights = NULL, means = NULL, variances = NULL)

noise_gaussian(sd = 1)
noise_laplace(scale = 1)
noise_student(df = 3, scale = 1)
noise_cauchy(scale = 1)
noise_contaminated(fraction = 0.05, location = 10, sd = 0, scale = 1)
noise_sample(values)
}
\arguments{
\item{scale}{A factor on the squared singular values, or the noise's scale. For contaminated noise, the standard
  deviation of the clean part.}
\item{eigenvalues}{The min(n, p) squared singular values.}
\item{noise_variance}{The variance of Gaussian noise. By default it is 1 for the linear teacher and 0 for the sign.}
\item{density, variance}{The share of coefficients that are not 0, and their variance.}
\item{weights, means, variances}{The components of a Gaussian mixture. A variance of 0 is an atom.}
\item{sd}{The standard deviation of the noise, or of an outlier.}
\item{df}{The degrees of freedom.}
\item{fraction, location}{The share of outliers and their mean.}
\item{values}{Equally likely values of the noise.}
}
\value{An argument for \code{\link{state_evolution}} or \code{\link{robust_state_evolution}}.}
\examples{
state_evolution(2, "huber", l2 = 0.5, spectrum = spectrum_orthogonal(),
                noise = noise_student(3))
}
