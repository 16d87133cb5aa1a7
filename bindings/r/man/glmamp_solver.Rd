\name{glmamp_solver}
\alias{glmamp_solver}
\alias{advance}
\alias{reconfigure}
\title{Step through a solver}
\description{A solver is a fit in progress, which \code{advance} and \code{reconfigure} change in place. \code{$} reads
  any name in \code{\link{glmamp_table}("fit_results")} at the present iterate, and \code{coef}, \code{predict} and
  \code{plot} work as for a fit. Unlike a fit, a solver cannot be saved.}
\usage{
glmamp_solver(x, y, loss = "square", ...)
advance(object, steps = 1, progress = interactive())
reconfigure(object, ...)
}
\arguments{
\item{x, y, loss, progress}{As for \code{\link{glmamp}}.}
\item{...}{Options of \code{\link{glmamp}}. In \code{reconfigure}, \code{NULL} restores a default, as it must for
  an option that a new loss or solver has no use for. A change to the problem starts afresh, from the last coefficients
  if \code{warm_start = TRUE}.}
\item{object}{A solver.}
\item{steps}{The most iterations to take; \code{Inf} runs to the end.}
}
\value{The solver.}
\examples{
problem <- draw_problem(robust_state_evolution(5, noise = noise_student()), 50, seed = 1)
solver <- glmamp_solver(problem$x, problem$y, "huber", scale = 1, solver = "amp")
for (t in 1:5) print(advance(solver)$b)
advance(solver, Inf)$converged
}
