# The cases that every binding runs.
records <- strsplit(Filter(nzchar, readLines("cases.txt")), " +")
cases <- split(records, cumsum(vapply(records, `[`, "", 1L) == "case"))
expect_true(length(cases) >= 20L)

setting <- function(record) {
  switch(record[1L],
    x = list(x = matrix(as.numeric(record[-(1:3)]), as.integer(record[2L]))),
    y = list(y = as.numeric(record[-(1:2)])),
    text = setNames(list(record[3L]), record[2L]),
    number = setNames(list(as.numeric(record[3L])), record[2L]),
    vector = setNames(list(as.numeric(record[-(1:3)])), record[2L])
  )
}

run_path <- function(path_l1 = NULL, path_l2 = NULL, path_lambda = NULL, l1 = path_l1, l2 = path_l2, ...) {
  glmamp_path(..., l1 = l1, l2 = l2, lambda = path_lambda)
}

# R joins the intercept to the coefficients, drops the prefix of a path's results and counts points from 1.
result <- function(object, name) {
  short <- sub("^path_", "", name)
  if (short == "coefficients") object$slopes else if (short %in% c("best", "one_se")) object[[short]] - 1 else
    object[[short]]
}

runners <- list(fit = glmamp, path = run_path, evolution = state_evolution, robust_evolution = robust_state_evolution)
for (case in cases) {
  name <- case[[1L]][3L]
  object <- do.call(runners[[case[[1L]][2L]]], do.call(c, lapply(case, setting)))
  expect_true(all(object$converged), info = name)
  for (record in Filter(function(record) startsWith(record[1L], "expect"), case)) {
    expected <- as.numeric(record[-seq_len(if (record[1L] == "expect_number") 3L else 4L)])
    size <- pmax(1, abs(expected))
    error <- distance(result(object, record[2L]) / size, expected / size)
    expect_true(error <= as.numeric(record[3L]), info = paste(name, record[2L]))
  }
}
