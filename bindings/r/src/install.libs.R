libs <- file.path(R_PACKAGE_DIR, paste0("libs", R_ARCH))
dir.create(libs, recursive = TRUE, showWarnings = FALSE)
stopifnot(file.copy(Sys.glob(c("glmamp.so", "libglmamp.so.*", "symbols.rds")), libs, overwrite = TRUE))
