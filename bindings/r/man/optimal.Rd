\name{optimal}
\alias{optimal}
\alias{required_ratio}
\alias{separation_ratio}
\alias{recovery_ratio}
\title{Plan a study}
\description{\code{optimal} finds the penalty or threshold that minimises a result, and \code{required_ratio} the least
  n / p at which a result is down to a target. \code{separation_ratio} is the n / p below which the
  maximum-likelihood estimate does not exist. \code{recovery_ratio} is the n / p above which the lasso recovers a
  sparse truth without noise.}
\usage{
optimal(evolution, option, result = "mse")
required_ratio(evolution, target, result = "mse")
separation_ratio(signal_variance, teacher = teacher_logistic(), ...)
recovery_ratio(density, ...)
}
\arguments{
\item{evolution}{One point of a \code{\link{state_evolution}} or a \code{\link{robust_state_evolution}}.}
\item{option}{\code{"l1"}, \code{"l2"}, \code{c("l1", "l2")} or \code{"threshold"}.}
\item{result}{A result's name, such as \code{"mse"}, \code{"angle"} or \code{"test_error"}.}
\item{target}{The value to reach.}
\item{signal_variance}{Variances of the true linear predictor.}
\item{teacher}{A sign, logistic or Poisson \link[=teacher_sign]{teacher}.}
\item{density}{Shares of true coefficients that are not 0.}
\item{...}{Options of \code{\link{state_evolution}}, such as \code{lower = 0} when the signs are known.}
}
\value{The first two return the evolution at the value found; if it has the option \code{columns}, its
  \code{sample_size} is n. The others return ratios.}
\examples{
lasso <- state_evolution(0.5, l1 = 0.1, teacher = teacher_linear(0.05),
                         prior = prior_gauss_bernoulli(0.1), columns = 1000)
optimal(lasso, "l1")$l1
required_ratio(lasso, 0.03)$sample_size
separation_ratio(5)
recovery_ratio(0.1)
}
