# Writes a public data set, with the penalties of glmnet's default path: Rscript export.R DATA_FOLDER NAME FOLDER
args <- commandArgs(TRUE)
contents <- function(file) mget(load(file.path(args[1], file)))

data <- switch(args[2],
  wheat = with(contents("wheat.RData"), list(x = wheat.X, y = wheat.Y[, 1])),
  mice = with(contents("mice.RData"), list(x = mice.X, y = mice.pheno$Obesity.BMI)),
  soil = with(contents("NIRsoil.RData")$NIRsoil, list(x = spc[!is.na(Nt), ], y = Nt[!is.na(Nt)])),
  digits = {
    table <- contents("MultipleFeatures.rda")$MultipleFeatures
    list(x = as.matrix(table[grep("^(fou|kar|pix)", names(table))]), y = ifelse(table$digit == 7, 1, -1))
  }
)
data$l1 <- nrow(data$x) * glmnet::glmnet(data$x, data$y, if (args[2] == "digits") "binomial" else "gaussian")$lambda
for (name in names(data)) writeBin(as.numeric(data[[name]]), file.path(args[3], name))
