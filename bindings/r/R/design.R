# From the matrices that users hold to the ones that the library reads in place.

column_major <- 0L
row_major <- 1L

is_plain_column <- function(column) is.numeric(column) || is.logical(column)

check_numeric <- function(x, name) {
  if (is.data.frame(x)) {
    other <- names(x)[!vapply(x, is_plain_column, NA)]
    if (length(other) > 0L) abort("the column ", other[1L], " of ", name, " must be numeric")
  } else if (!is_plain_column(x) || length(dim(x)) > 2L) {
    abort(name, " must be a numeric matrix, a Matrix, a data frame or a linear_operator(), but is a ",
      if (is.array(x)) paste0(typeof(x), " "), class(x)[1L]
    )
  }
}

# readRDS gives a Matrix without loading its package, and until then not even dim() works on it.
load_methods <- function(x) {
  if (isS4(x)) requireNamespace("Matrix", quietly = TRUE)
  x
}

# A double matrix, a dgCMatrix, a dgRMatrix and an operator come back as they are.
as_design <- function(x, name = "x") {
  if (is.object(x)) x <- without_integer64(load_methods(x))
  if (is.matrix(x) && is.double(x) || inherits(x, c("glmamp_operator", "dgCMatrix", "dgRMatrix"))) return(x)
  if (inherits(x, "sparseMatrix")) {
    return(methods::as(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"), "dMatrix"))
  }
  if (!inherits(x, "Matrix")) check_numeric(x, name)
  x <- as.matrix(x)
  storage.mode(x) <- "double"
  x
}

# Calls `use` on a design. It and every handle that it is given to keep x's arrays alive.
with_design <- function(x, use) {
  design <- new_handle("design")
  on.exit(release(design))
  if (is.matrix(x)) {
    invoke(design, "set_dense", dim(x)[1L], dim(x)[2L], column_major, x, 0)
  } else if (isS4(x)) {
    by_rows <- !is.null(attr(x, "j"))
    indices <- if (by_rows) x@j else x@i
    if (length(x@p) != x@Dim[2L - by_rows] + 1 || length(indices) != length(x@x)) {
      abort("the slots of the sparse matrix disagree in length")
    }
    layout <- if (by_rows) row_major else column_major
    invoke(design, "set_sparse_int32", x@Dim[1L], x@Dim[2L], layout, x@p, indices, x@x, length(x@x), 0)
  } else {
    invoke(design, "set_operator", nrow(x), ncol(x), x$products)
    if (!is.null(x$spectrum)) invoke(design, "set_spectrum", as_numbers(x$spectrum, "spectrum"), length(x$spectrum))
  }
  use(design)
}
