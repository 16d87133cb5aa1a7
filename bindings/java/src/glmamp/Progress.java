package glmamp;

/**
 * The state of a fit after an iteration.
 *
 * @param iteration the iterations so far
 * @param objective the objective at the present coefficients
 * @param certificate the relative duality gap, or the violation of the optimality conditions where there is no gap
 */
public record Progress(long iteration, double objective, double certificate) {}
