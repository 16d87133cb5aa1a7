\name{glmamp}
\alias{glmamp}
\alias{glmamp-package}
\alias{glmamp.default}
\alias{glmamp.formula}
\title{Fit a penalised regression model}
\description{
Minimises, over the intercept \eqn{b_0} and the coefficients \eqn{b},
\deqn{\sum_i w_i \, loss(y_i, b_0 + offset_i + x_i b) + \sum_j f_j (l_1 |b_j| + l_2 b_j^2 / 2)}{
sum_i w_i loss(y_i, b0 + offset_i + x_i b) + sum_j f_j (l1 |b_j| + l2 b_j^2 / 2)}
to a certified accuracy. Without a penalty it is an ordinary linear, robust, quantile, logistic or Poisson fit.
}
\usage{
glmamp(x, ...)

\method{glmamp}{default}(x, y, loss = "square", l1 = NULL, l2 = NULL, lambda = NULL,
       alpha = NULL, weights = NULL, offset = NULL, penalty_factor = NULL,
       lower = NULL, upper = NULL, intercept = TRUE, ..., standardize = NULL,
       threshold = NULL, scale = NULL, tau = NULL, solver = NULL, tol = NULL,
       threads = NULL, penalty = NULL, progress = interactive())

\method{glmamp}{formula}(formula, data = NULL, ..., subset, weights, offset,
       na.action, contrasts = NULL)
}
\arguments{
\item{x}{The design, without a column for the intercept. A double matrix, a \code{dgCMatrix} and a \code{dgRMatrix}
  are read in place. Integer and logical matrices, other classes of \pkg{Matrix} and data frames are converted, and
  a data frame's factors are expanded. It may also be a \code{\link{linear_operator}}.}
\item{y}{The response. For \code{"logistic"} and \code{"hinge"}, any two numbers, logicals, strings or levels; the
  later in level order, or in the sort order of the locale at the time of the fit, is the positive class. As in
  \code{\link{glm}}, the logistic loss reads numbers within [0, 1] as proportions, and two columns as successes and
  failures.}
\item{loss}{\code{"square"}, \code{"huber"}, \code{"logcosh"}, \code{"absolute"}, \code{"quantile"},
  \code{"logistic"}, \code{"hinge"}, \code{"poisson"}, or a \code{\link{convex_function}}.}
\item{l1, l2}{The penalties of the objective above, on the columns as given.}
\item{lambda, alpha}{The penalty as \pkg{glmnet} spells it: \code{l1 = W * lambda * alpha} and
  \code{l2 = W * lambda * (1 - alpha)}, with \code{W} the sum of the weights. \code{alpha} is 1 by default. Unlike
  \pkg{glmnet}, the ridge term of a square loss is not rescaled by the size of \code{y}.}
\item{weights, offset}{One number for each row. Weights are relative: multiplying them by a constant changes no test.
  With \code{weight_type = "counts"} they stand for repeated rows. The logistic loss takes whole weights as numbers
  of trials.}
\item{penalty_factor}{The factors \eqn{f_j}, used as given. 0 leaves a column unpenalised and \code{Inf} excludes it.}
\item{lower, upper}{Bounds on each coefficient, or one for all. These and \code{penalty_factor} may instead name some
  columns, as in \code{lower = c(age = 0)}.}
\item{intercept}{Whether to fit an intercept, which is never penalised.}
\item{standardize}{Whether the penalty acts on columns scaled to unit variance; by default, only with
  \code{lambda}. Coefficients always come back on the scale of \code{x}.}
\item{threshold, scale}{Huber and log-cosh bend at \code{threshold * scale}. The threshold is 1.345 by default.
  Without a scale, Huber estimates it as \code{MASS::rlm} does.}
\item{tau}{The quantile of the quantile loss; 0.5 by default.}
\item{solver}{\code{"auto"}, or one of the papers' algorithms: \code{"amp"} or \code{"mlvamp"}.}
\item{tol}{The relative error allowed in the objective. By default it is \code{1e-6}, and a fit without a penalty goes on
  until its standardised coefficients are within \code{1e-6} of the largest.}
\item{threads}{The most threads for the fit and its predictions; by default, one for each core.}
\item{...}{Any other option in \code{\link{glmamp_table}("fit_options")}, such as \code{max_iterations} or
  \code{start}. With a formula, also the arguments of the default method. An option that has no effect on this fit,
  such as \code{tau} without the quantile loss, is an error.}
\item{penalty}{A \code{\link{convex_function}}, in place of \code{l1}, \code{l2} and \code{lambda}.}
\item{progress}{\code{TRUE} shows a status line once a run has taken \code{getOption("glmamp.progress_delay", 2)}
  seconds. A function is called with the iteration, the objective and the certificate, and stops the run by
  returning \code{TRUE}. Any run can be interrupted.}
\item{formula, data, subset, na.action, contrasts}{As for \code{\link{lm}}. The formula may be a string.}
}
\value{
An object of class \code{"glmamp"}, with these elements among others:
\item{converged, outcome}{Whether the fit is certified, and how the run ended.}
\item{objective, gap}{The objective, and a bound on its distance from the minimum.}
\item{intercept, slopes}{The two parts of \code{coef(fit)}.}
\item{loo}{The leave-one-out risk: the mean held-out loss.}
\code{loo}, and every other name in \code{\link{glmamp_table}("fit_results")} that the list does not hold, is computed
when \code{$} first asks for it.

A fit can be kept with \code{\link{saveRDS}}. Its element \code{problem} refers to the training data. Set it to
\code{NULL} for a small file that still gives coefficients and predictions for new rows.
}
\section{Conditions}{
Errors have the class \code{glmamp_error} and one of \code{glmamp_invalid_argument}, \code{glmamp_invalid_state},
\code{glmamp_out_of_memory}, \code{glmamp_callback_failed} and \code{glmamp_internal_error}. A run that does not
converge gives a warning of class \code{glmamp_not_converged}, and says so again when it is printed. If the data
do not determine some coefficients, as with collinear columns, a warning of class \code{glmamp_undetermined} names them.
}
\seealso{\code{\link{predict.glmamp}}, \code{\link{summary.glmamp}}, \code{\link{glmamp_path}},
  \code{\link{state_evolution}}}
\examples{
fit <- glmamp(mpg ~ wt + hp + factor(cyl), mtcars, loss = "huber")
fit

x <- as.matrix(mtcars[-1])
lasso <- glmamp(x, mtcars$mpg, lambda = 0.5)
coef(lasso)
lasso$loo
}
