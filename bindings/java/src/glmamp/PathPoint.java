package glmamp;

import java.io.Serializable;

/**
 * One penalty of a path, with its risk and its model.
 *
 * @param lambda the penalty in glmnet's spelling
 * @param l1 the lasso penalty
 * @param l2 the ridge penalty
 * @param loo the mean loss on held-out rows; NaN without validation
 * @param looSe its standard error
 * @param misclassification the share of held-out rows that a classifier gets wrong; otherwise NaN
 * @param model the model
 * @serial exclude
 */
public record PathPoint(
    double lambda, double l1, double l2, double loo, double looSe, double misclassification, Model model)
    implements Serializable {}
