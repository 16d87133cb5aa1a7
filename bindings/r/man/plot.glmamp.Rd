\name{plot.glmamp}
\alias{plot.glmamp}
\alias{plot.glmamp_path}
\alias{plot.glmamp_evolution}
\title{Plots of fits, paths and theory}
\description{A fit's plot is its certificate at each iteration. A path's has the number of non-zero coefficients along
  the top, and on the risk curve a dashed line at the best penalty and a dotted one at the one-standard-error choice.
  A curve of the theory is a line, with simulations as means and two standard errors on each side.}
\usage{
\method{plot}{glmamp}(x, which = c("convergence", "coefficients", "residuals"), ...)
\method{plot}{glmamp_path}(x, which = c("coefficients", "risk"), ...)
\method{plot}{glmamp_evolution}(x, result = "mse", simulation = NULL, add = FALSE,
     col = 1L, ...)
}
\arguments{
\item{x}{A fit, a path, or a state evolution in which one option has several values.}
\item{which}{What to draw.}
\item{result}{The name of a numeric result.}
\item{simulation}{A data frame from \code{\link{simulate.glmamp_evolution}}.}
\item{add}{Whether to draw on the present plot.}
\item{col, ...}{Graphical parameters. Titles and limits cannot go with \code{add = TRUE}.}
}
\value{\code{x}, invisibly.}
\examples{
plot(glmamp(am ~ wt + hp, mtcars, loss = "logistic"))
plot(glmamp_path(mpg ~ ., mtcars), "risk")

theory <- state_evolution(seq(0.5, 3, by = 0.25), l2 = 0.05)
plot(theory, "mse", simulate(theory, 5, columns = 50))
}
