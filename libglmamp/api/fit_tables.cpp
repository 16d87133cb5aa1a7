#include "api/tables.hpp"
#include "model/loss.hpp"

namespace glmamp::api {
namespace {

using enum Type;

// clang-format off
constexpr Entry options[] = {
  {"loss", text, loss_names, "square", "The loss."},
  {"threshold", number, "(0, inf)", "1.345", "Huber and log-cosh bend at threshold * scale."},
  {"scale", number, "(0, inf)", "", "The scale of the residuals. Unset, Huber estimates it along with the fit as their median absolute value / 0.6745, and log-cosh uses 1."},
  {"tau", number, "(0, 1)", "0.5", "The quantile of the quantile loss."},
  {"l1", number, "[0, inf)", "0", "The lasso penalty, as in the objective."},
  {"l2", number, "[0, inf)", "0", "The ridge penalty, as in the objective."},
  {"lambda", number, "[0, inf)", "", "The penalty in glmnet's spelling: l1 = W lambda alpha and l2 = W lambda (1 - alpha), with W the sum of the weights."},
  {"alpha", number, "[0, 1]", "1", "The lasso's share of lambda."},
  {"penalty_factor", vector, "[0, inf]", "", "A factor on each coefficient's penalty, or one for all. Infinity holds a coefficient at 0."},
  {"lower", vector, "[-inf, inf)", "", "A lower bound for each coefficient, or one for all."},
  {"upper", vector, "(-inf, inf]", "", "An upper bound for each coefficient, or one for all."},
  {"weights", vector, "[0, inf)", "", "A weight for each row."},
  {"offset", vector, "(-inf, inf)", "", "A known term of each row's linear predictor."},
  {"intercept", flag, "[0, 1]", "1", "Whether to fit an unpenalised intercept."},
  {"standardize", flag, "[0, 1]", "", "Whether the penalty acts on the coefficients of columns scaled to unit variance. Unset, it is on with lambda and off otherwise."},
  {"solver", text, "auto|amp|mlvamp", "auto", "The default solver, Donoho and Montanari's robust AMP, or the MLVAMP of Gerbelot, Abbara and Krzakala."},
  {"tol", number, "[1e-14, 1)", "1e-6", "The relative error allowed in the objective."},
  {"max_iterations", integer, "[1, 1e15]", "10000", "The most iterations of one run."},
  {"damping", number, "[0, 1)", "0", "The share of its previous value that each MLVAMP message keeps."},
  {"h1x", vector, "(-inf, inf)", "", "MLVAMP's first message to the penalty. Unset, it is the start."},
  {"h2z", vector, "(-inf, inf)", "", "MLVAMP's first message from the loss. Unset, it is the design times the start."},
  {"Q1x", number, "(0, inf)", "1", "The precision of h1x."},
  {"Q2z", number, "(0, inf)", "1", "The precision of h2z."},
  {"start", vector, "(-inf, inf)", "", "The coefficients to start from. Unset, they are zero."},
  {"warm_start", flag, "[0, 1]", "0", "Whether a run starts from the coefficients of the last one, when there was one."},
  {"threads", integer, "[0, 1024]", "0", "The most threads to use; 0 is one for each available core."},
  {"memory_limit", number, "[0, inf]", "", "The most bytes for matrices such as Gram matrices and their factors. Unset, it is 1.5 times the size of the design, and at least 32 MiB."},
  {"seed", integer, "[0, 9007199254740992]", "0", "The seed of the random probes."},
};

constexpr Entry results[] = {
  {"coefficients", vector, "", "", "The p coefficients, on the caller's scale."},
  {"intercept", number, "", "", "The intercept; 0 without one."},
  {"linear_predictor", vector, "", "", "b0 + offset + x.b for each row."},
  {"fitted", vector, "", "", "The same on the response scale."},
  {"objective", number, "", "", "The objective at the coefficients."},
  {"gap", number, "", "", "The duality gap: a bound on the objective's distance from its minimum. NaN where there is none."},
  {"kkt", number, "", "", "The largest violation of the optimality conditions, relative to the lengths of the column and of the scores."},
  {"certificate", number, "", "", "The gap relative to the objective, or kkt where there is no gap."},
  {"outcome", text, "", "", "The outcome's name."},
  {"methods", text, "", "", "The methods that ran, in order and separated by commas."},
  {"iterations", integer, "", "", "The iterations so far."},
  {"objective_history", vector, "", "", "The objective after each iteration."},
  {"certificate_history", vector, "", "", "The certificate after each iteration."},
  {"l1", number, "", "", "The lasso penalty in force."},
  {"l2", number, "", "", "The ridge penalty in force."},
  {"scale", number, "", "", "The scale of Huber or log-cosh, given or estimated; NaN for other losses."},
  {"classes", vector, "", "", "The negative and the positive label of a classification loss; otherwise empty."},
  {"adjusted_residuals", vector, "", "", "Robust AMP: R^t of the last iteration, which turned theta^t into the present coefficients."},
  {"b", number, "", "", "Robust AMP: b_t of the last iteration."},
  {"h1x", vector, "", "", "MLVAMP: the message to the penalty, for the next iteration."},
  {"h2x", vector, "", "", "MLVAMP: the message from the penalty."},
  {"h1z", vector, "", "", "MLVAMP: the message to the loss."},
  {"h2z", vector, "", "", "MLVAMP: the message from the loss, for the next iteration."},
  {"Q1x", number, "", "", "MLVAMP: the precision of h1x."},
  {"Q2x", number, "", "", "MLVAMP: the precision of h2x."},
  {"Q1z", number, "", "", "MLVAMP: the precision of h1z."},
  {"Q2z", number, "", "", "MLVAMP: the precision of h2z."},
  {"distance", number, "", "", "MLVAMP: the mean squared change of h1x in the last iteration."},
  {"lipschitz_x", number, "", "", "MLVAMP: the Lipschitz constant (52) of the last iteration."},
  {"lipschitz_z", number, "", "", "MLVAMP: the Lipschitz constant (53) of the last iteration."},
};
// clang-format on

}  // namespace

constinit const Table fit_options = options;
constinit const Table fit_results = results;

}  // namespace glmamp::api
