\name{simulate.glmamp_evolution}
\alias{simulate.glmamp_evolution}
\alias{draw_problem}
\alias{measure}
\title{Check the theory by simulation}
\description{\code{simulate} draws problems from the law that an evolution describes, fits them, and measures what the
  theory predicts. \code{draw_problem} only draws one, and \code{measure} measures any estimates of it.}
\usage{
\method{simulate}{glmamp_evolution}(object, nsim = 1, seed = NULL, columns = NULL, ...,
         keep_coefficients = FALSE)
draw_problem(evolution, columns = NULL, seed = NULL, ...)
measure(problem, coefficients)
}
\arguments{
\item{object, evolution}{A \code{\link{state_evolution}} or a \code{\link{robust_state_evolution}}. \code{simulate}
  also takes a curve.}
\item{nsim}{The number of problems at each point.}
\item{seed}{The first problem's seed; the others count up from it. By default R's generator picks it.}
\item{columns}{p; 500 by default.}
\item{...}{Options in \code{\link{glmamp_table}("simulation_options")}, or laws, in place of the evolution's.}
\item{keep_coefficients}{Whether to add the estimates as a list column.}
\item{problem}{A result of \code{draw_problem}.}
\item{coefficients}{An estimate, or a matrix with one in each column.}
}
\value{\code{draw_problem} returns a list of \code{x}, \code{y} and \code{truth}. The others return a data frame with a
  row for each estimate and the columns in \code{\link{glmamp_table}("simulation_results")}.}
\examples{
theory <- state_evolution(2, l2 = 0.5)
c(theory$mse, mean(simulate(theory, 10, columns = 100)$mse))

problem <- draw_problem(theory, 100)
measure(problem, qr.solve(problem$x, problem$y))$mse
}
