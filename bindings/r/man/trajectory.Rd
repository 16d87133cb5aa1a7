\name{trajectory}
\alias{trajectory}
\alias{expectation}
\alias{robust_function}
\title{Look inside a state evolution}
\description{\code{trajectory} predicts each iteration of MLVAMP or of robust AMP. \code{expectation} averages any
  function of the truth and the estimate. \code{robust_function} evaluates a function of the robust theory.}
\usage{
trajectory(evolution, steps, start = NULL)
expectation(evolution, f, over = "coefficients", iteration = NULL)
robust_function(evolution, name, points, iteration = NULL)
}
\arguments{
\item{evolution}{One point of a \code{\link{state_evolution}} (\code{expectation}), a
  \code{\link{robust_state_evolution}} (\code{robust_function}) or either (\code{trajectory}).}
\item{steps}{The number of iterations.}
\item{start}{The first state: the option \code{start} of the evolution's \code{\link{glmamp_table}}.}
\item{f}{A vectorised \code{function(truth, estimate)}.}
\item{over}{\code{"coefficients"}, or \code{"predictors"} for the training rows' linear predictors.}
\item{iteration}{An iteration, counted from 0; by default, the fixed point.}
\item{name}{A function of the extra variance, \code{"variance_map"} or \code{"b"}, or of a residual:
  \code{"effective_score"}, \code{"residual_cdf"}, \code{"residual_density"}, \code{"adjusted_residual_cdf"} or
  \code{"adjusted_residual_density"}.}
\item{points}{Where to evaluate it.}
}
\value{A data frame with a row for each iteration; one number; and one number for each point.}
\examples{
huber <- robust_state_evolution(5, "huber", 3, noise = noise_contaminated(0.05, 10))
trajectory(huber, 5, start = 7.2)[c("iteration", "extra_variance", "b")]
robust_function(huber, "residual_cdf", c(-2, 0, 2))

expectation(state_evolution(2, l2 = 1), function(truth, estimate) abs(truth - estimate))
}
