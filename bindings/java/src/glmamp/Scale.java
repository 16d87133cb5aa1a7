package glmamp;

/** The scale of a prediction. */
public enum Scale {
  /** The linear predictor, b0 + offset + x.b. */
  LINK,
  /** The probability of the larger label (logistic), the mean (Poisson), -1 or 1 (hinge), or the linear predictor. */
  RESPONSE
}
