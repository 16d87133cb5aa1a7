\name{glmamp_table}
\alias{glmamp_table}
\alias{glmamp_version}
\title{The library's options and results}
\description{Every option can be passed by its name, and every result can be read by its name with \code{$}.}
\usage{
glmamp_table(table = "fit_options")
glmamp_version()
}
\arguments{
\item{table}{\code{"fit"}, \code{"evolution"}, \code{"robust_evolution"} or \code{"simulation"}, followed by
  \code{"_options"} or \code{"_results"}.}
}
\details{A path's results drop the prefix \code{path_}, and in R its points are counted from 1.}
\value{A data frame of names, types, ranges, defaults and descriptions; and the library's version.}
\examples{
head(glmamp_table("fit_options")[c("name", "range", "default")])
}
