\name{glmamp_path}
\alias{glmamp_path}
\alias{glmamp_path.default}
\alias{glmamp_path.formula}
\alias{select_fit}
\title{Fit and tune a sequence of penalties}
\description{Fits each penalty from the solution of the one before, and estimates each one's risk by leave-one-out,
  approximate or exact, or by folds where the approximation is too rough. One of the three serves the whole path.}
\usage{
glmamp_path(x, ...)

\method{glmamp_path}{default}(x, y, loss = "square", l1 = NULL, l2 = NULL,
            lambda = NULL, alpha = NULL, ..., validation = NULL, folds = NULL,
            measure = NULL, progress = interactive())

\method{glmamp_path}{formula}(formula, data = NULL, ..., subset, weights, offset,
            na.action, contrasts = NULL)

select_fit(path, point = "best", progress = interactive())
}
\arguments{
\item{x, y, loss, progress, formula, data, subset, weights, offset, na.action, contrasts}{As for
  \code{\link{glmamp}}.}
\item{alpha}{The lasso's share of \code{lambda}. Given several, the path of the best is returned. On an automatic
  grid for a loss of the residuals, the ridge's share is divided by the standard deviation of \code{y}, so refit a point
  with \code{select_fit} or the path's own \code{$alpha}.}
\item{l1, l2, lambda}{The grid, in any order. Without one it is automatic: over \code{lambda}, or over \code{l1} if
  only a single \code{l2} is given.}
\item{...}{Any option of \code{\link{glmamp}}. \code{path_length}, \code{path_ratio} and \code{path_stop} shape an
  automatic grid, and \code{fold_count} is the number of random folds.}
\item{validation}{\code{"auto"}, \code{"loo"}, \code{"folds"} or \code{"none"}.}
\item{folds}{A label for each row; rows with the same label are held out together. With a formula it may be a column
  of \code{data}, which \code{y ~ .} then takes as a predictor too.}
\item{measure}{The risk that chooses the penalty: \code{"loss"}, \code{"deviance"}, \code{"absolute_error"},
  \code{"misclassification"} or \code{"auc"}.}
\item{path}{A path.}
\item{point}{\code{"best"}, \code{"one_se"} or an index.}
}
\details{On your own grid the risks wait until one is asked for, which then runs the path a second time. Give
  \code{validation = "auto"} to have both from one run.}
\value{
\code{glmamp_path} returns an object of class \code{"glmamp_path"}:
\item{lambda, alpha, l1, l2, nonzero, objective, converged}{One value for each point.}
\item{loo, loo_se, misclassification}{Each point's held-out loss, its standard error, and the error rate.}
\item{measure, measure_se}{Each point's value of \code{measure}, and its standard error.}
\item{best, one_se}{The index of the least risk, and of the largest penalty within one standard error of it. Under a
  robust loss, that error leaves out gross outliers.}
\code{as.data.frame} tabulates them. \code{select_fit} returns one point as a \code{\link{glmamp}} fit. Its
\code{loo} is its own, which may use another estimator than the path, and under Huber's loss its own scale.
}
\seealso{\code{\link{predict.glmamp_path}}, \code{\link{plot.glmamp_path}}}
\examples{
path <- glmamp_path(mpg ~ ., mtcars)
path
coef(path, "one_se")
select_fit(path)
}
