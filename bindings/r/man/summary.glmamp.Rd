\name{summary.glmamp}
\alias{summary.glmamp}
\alias{summary.glmamp_path}
\alias{confint.glmamp}
\alias{confint.glmamp_path}
\alias{lr_test}
\title{Standard errors, intervals and tests}
\description{Inference that allows for the number of columns being a large share of the number of rows. The
  estimates have a penalty's bias and the inflation of logistic coefficients undone, so they can differ from
  \code{coef(fit)}. Where no valid value exists the result is \code{NA}, and a note says why.}
\usage{
\method{summary}{glmamp}(object, inference = NULL, ...)
\method{summary}{glmamp_path}(object, point = "best", ...)
\method{confint}{glmamp}(object, parm, level = NULL, inference = NULL, ...)
\method{confint}{glmamp_path}(object, parm, level = NULL, point = "best", ...)
lr_test(fit, columns, inference = NULL)
}
\arguments{
\item{object, fit}{A fit or, for the methods, a path.}
\item{inference}{\code{"corrected"}, the default, or \code{"classical"} for the values of \code{lm}, \code{glm} and
  \code{rlm}.}
\item{point}{\code{"best"}, \code{"one_se"} or an index.}
\item{parm}{Names or indices of coefficients; by default, all.}
\item{level}{The confidence level; 0.95 by default.}
\item{columns}{The columns to test jointly: indices, names, or terms of the formula.}
\item{...}{For a path, \code{inference}. Any other is an error.}
}
\value{\code{summary} returns a list whose \code{coefficients} is a table like that of \code{\link{summary.glm}}, with
  \code{inference_note}, \code{inflation}, \code{degrees_of_freedom}, \code{effective_noise} and
  \code{weight_type}. \code{confint} returns a matrix, and \code{lr_test} an \code{"htest"}; both give a warning of
  class \code{glmamp_withheld} with any \code{NA}.}
\examples{
fit <- glmamp(case ~ age + parity + education + spontaneous + induced, infert,
              loss = "logistic")
summary(fit)
confint(fit, "induced")
confint(fit, "induced", inference = "classical")
lr_test(fit, "education")
}
