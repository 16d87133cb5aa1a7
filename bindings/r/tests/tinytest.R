library(glmamp)

# The largest absolute difference, for the test files.
distance <- function(actual, expected) {
  stopifnot(length(actual) == length(expected), length(actual) > 0L)
  max(abs(as.vector(actual) - as.vector(expected)))
}

# An integer64 of whole numbers below 2^31 in size, from its bits, since the package must not need bit64.
integer64 <- function(values) {
  bits <- readBin(writeBin(as.integer(rbind(c(values), -(c(values) < 0))), raw()), "double", length(values))
  attributes(bits) <- c(attributes(values), list(class = "integer64"))
  bits
}

# Runs code in a new R process, and returns its value.
in_new_process <- function(code, input = NULL) {
  files <- c(script = tempfile(), input = tempfile(), output = tempfile())
  saveRDS(input, files[["input"]])
  writeLines(deparse(bquote({
    library(glmamp)
    input <- readRDS(.(files[["input"]]))
    saveRDS(local(.(substitute(code))), .(files[["output"]]))
  })), files[["script"]])
  stopifnot(system2(file.path(R.home("bin"), "Rscript"), shQuote(files[["script"]])) == 0L)
  readRDS(files[["output"]])
}

# The last test file compares the C calls that the others caused with those of the header.
called <- new.env()
routines <- asNamespace("glmamp")$routines
watch <- function(verb, kind) {
  routine <- routines[[kind]][[verb]]
  rm(list = verb, envir = routines[[kind]])
  makeActiveBinding(verb, env = routines[[kind]], function() {
    called[[sub("R_swig_glmamp_", "", routine$name)]] <- TRUE
    routine
  })
}
for (kind in ls(routines)) lapply(ls(routines[[kind]]), watch, kind)

pattern <- c(commandArgs(TRUE), "^test")[1L]
results <- tinytest::run_test_dir("tinytest", pattern = pattern, verbose = 1L, color = FALSE, lc_collate = "C")
print(results, nlong = 100L, limit = 100L)
if (!tinytest::all_pass(results)) stop("some tests failed")
