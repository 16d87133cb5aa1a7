\name{convex_function}
\alias{convex_function}
\alias{linear_operator}
\title{Losses, penalties and matrices as R functions}
\description{\code{convex_function} makes a \code{loss} or a \code{penalty} for fits and for the theory.
  \code{linear_operator} makes a design that is known only by its products. An error in one of the functions stops
  the run and reaches the caller unchanged.}
\usage{
convex_function(value, prox)
linear_operator(rows, columns, multiply, multiply_transposed, spectrum = NULL)
}
\arguments{
\item{value}{A vectorised \code{function(label, point)}. The label is the response for a loss, and the column's index,
  counted from 0, for a penalty.}
\item{prox}{A vectorised \code{function(label, point, step)} that returns a list of \code{prox}, the minimiser of
  \code{value(label, x) + (x - point)^2 / (2 * step)}, and \code{slope}, its derivative in \code{point}.}
\item{rows, columns}{The size of the matrix.}
\item{multiply, multiply_transposed}{Functions of one vector.}
\item{spectrum}{If they are known, the squared singular values, or one if all are equal.}
}
\value{An object to give to \code{\link{glmamp}} or \code{\link{state_evolution}}.}
\examples{
# The expectile loss at 0.8.
weight <- function(residual) ifelse(residual > 0, 0.8, 0.2)
expectile <- convex_function(
  function(y, z) weight(y - z) * (y - z)^2 / 2,
  function(y, z, step) {
    slope <- 1 / (1 + step * weight(y - z))
    list(prox = y - slope * (y - z), slope = slope)
  }
)
coef(glmamp(dist ~ speed, cars, loss = expectile))

# The jumps of a step function, from a lasso on cumulative sums.
sums <- linear_operator(100, 100, cumsum, function(v) rev(cumsum(rev(v))))
which(glmamp(sums, as.numeric(Nile), l1 = 1500)$slopes != 0)
}
