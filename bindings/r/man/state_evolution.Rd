\name{state_evolution}
\alias{state_evolution}
\alias{robust_state_evolution}
\title{Predict the error of a fit before running it}
\description{The limit, for many rows and columns, of a fit without an intercept. \code{state_evolution} follows
  Gerbelot, Abbara and Krzakala: any loss and penalty on a rotationally invariant design.
  \code{robust_state_evolution} follows Donoho and Montanari: a loss of the residual, without a penalty, on a Gaussian
  design. Giving one numeric option several values computes a curve.}
\usage{
state_evolution(ratio = NULL, loss = "square", l1 = NULL, l2 = NULL,
                threshold = NULL, spectrum = NULL, teacher = NULL, prior = NULL,
                noise = NULL, ..., design = NULL)
robust_state_evolution(ratio, loss = "square", threshold = NULL, tau = NULL,
                       noise = NULL, ...)
}
\arguments{
\item{ratio}{n / p.}
\item{loss, l1, l2, threshold, tau}{As for \code{\link{glmamp}}, with a scale of 1.}
\item{spectrum, teacher, prior, noise}{The \link[=spectrum_gaussian]{laws} of the problem. By default the design's
  entries have variance 1 / n, the teacher is linear, and the truth and the noise are standard normal.}
\item{...}{Any other option in \code{\link{glmamp_table}("evolution_options")} or
  \code{"robust_evolution_options"}, or \code{penalty}, a \code{\link{convex_function}}.}
\item{design}{A matrix to take the ratio and the spectrum from.}
}
\value{A list of class \code{"glmamp_evolution"} with every result in \code{\link{glmamp_table}("evolution_results")},
  such as \code{mse}, \code{angle}, \code{m_x}, \code{q_x}, \code{nonzero}, \code{objective} and \code{test_error},
  or in \code{"robust_evolution_results"}, such as \code{mse}, \code{b} and \code{extra_variance}. On a curve each is
  a vector. Where there is no answer there is a warning, and the numbers are \code{NaN}.}
\seealso{\code{\link{optimal}}, \code{\link{trajectory}}, \code{\link{simulate.glmamp_evolution}},
  \code{\link{plot.glmamp_evolution}}}
\examples{
state_evolution(c(0.5, 1, 2), "logistic", l1 = 0.1, teacher = teacher_sign(),
                prior = prior_gauss_bernoulli(0.1))
robust_state_evolution(5, "huber", threshold = 3, noise = noise_contaminated(0.05, 10))
}
