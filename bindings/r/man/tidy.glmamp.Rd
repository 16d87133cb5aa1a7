\name{tidy.glmamp}
\alias{tidy.glmamp}
\alias{tidy.glmamp_path}
\alias{glance.glmamp}
\alias{glance.glmamp_path}
\title{Tidy data frames for broom}
\description{\code{tidy} gives a row for each coefficient, as \code{\link{summary.glmamp}} has them, or for each
  coefficient and point of a path. \code{glance} gives one row for the model.}
\usage{
\method{tidy}{glmamp}(x, conf.int = FALSE, conf.level = 0.95, inference = NULL, ...,
     exponentiate = FALSE)
\method{tidy}{glmamp_path}(x, return_zeros = FALSE, ...)
\method{glance}{glmamp}(x, ...)
\method{glance}{glmamp_path}(x, ...)
}
\arguments{
\item{x}{A fit or a path.}
\item{conf.int, conf.level}{Whether to add intervals, and their level.}
\item{inference}{As for \code{\link{summary.glmamp}}.}
\item{exponentiate}{Whether to give the estimates and the intervals as odds or rate ratios.}
\item{return_zeros}{Whether to keep the coefficients that are 0.}
\item{...}{Must be empty.}
}
\value{A data frame.}
\examples{
if (requireNamespace("generics", quietly = TRUE)) {
  generics::tidy(glmamp(mpg ~ wt + hp, mtcars), conf.int = TRUE)
}
}
