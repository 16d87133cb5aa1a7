\name{predict.glmamp}
\alias{predict.glmamp}
\alias{predict.glmamp_path}
\alias{coef.glmamp}
\alias{coef.glmamp_path}
\alias{fitted.glmamp_model}
\alias{residuals.glmamp_model}
\title{Coefficients, predictions and residuals}
\description{Methods for fits and paths. \code{nobs}, \code{weights}, \code{formula}, \code{model.matrix} and
  \code{update} work too.}
\usage{
\method{predict}{glmamp}(object, newx = newdata, type = c("link", "response", "class"),
        offset = NULL, ..., newdata = NULL, threads = NULL)
\method{predict}{glmamp_path}(object, newx = newdata, type = c("link", "response", "class"),
        offset = NULL, point = NULL, ..., newdata = NULL, lambda = NULL,
        threads = NULL)
\method{coef}{glmamp}(object, ...)
\method{coef}{glmamp_path}(object, point = NULL, ..., lambda = NULL)
\method{fitted}{glmamp_model}(object, ...)
\method{residuals}{glmamp_model}(object, type = "response", ..., point = NULL)
}
\arguments{
\item{object}{A fit or a path.}
\item{newx, newdata}{New rows, under either name; by default the training rows. Columns are matched by name,
  and by position only if one side has no names. After a formula it is a data frame, whose factors take the
  training levels and whose incomplete rows give \code{NA}.}
\item{type}{The linear predictor; the mean response (for the logistic loss, the probability of the positive class);
  or the class, in the labels of \code{y}. Residuals have only the type \code{"response"}.}
\item{offset}{The offset of the new rows. After a formula, an \code{offset()} term or the fit's argument
  \code{offset} is evaluated on \code{newdata} if it is a function of each of its rows. This stands for the fit's
  argument, and for any term that is not, such as \code{offset(train$o)}.}
\item{threads}{The most threads to use; by default, the fit's.}
\item{point}{Points of the path: \code{"best"}, \code{"one_se"} or indices. By default, all.}
\item{lambda}{In place of \code{point}, penalties that need not be on the grid. Each is fitted exactly.}
\item{...}{For \code{fitted}, arguments of \code{predict} such as \code{point}. Any other is an error.}
}
\value{A vector for a fit or for one point; otherwise a matrix with a column for each point. The intercept, if there is
  one, is the first coefficient. Residuals are the response minus the fitted values, with classes counted as 0 and 1
  (logistic) or -1 and 1 (hinge), and successes as proportions. A warning of class \code{glmamp_undetermined} names
  the rows whose predictions a rank-deficient fit does not determine.}
\examples{
flowers <- droplevels(iris[51:150, ])
fit <- glmamp(Species ~ ., flowers, loss = "logistic", lambda = 0.02)
predict(fit, flowers[c(1, 100), ], type = "response")
table(predict(fit, type = "class"), flowers$Species)
}
