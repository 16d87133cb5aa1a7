// The three theory handles share groups of rows, so that a setting or an observable has one name in all of them.
#include <algorithm>
#include <array>

#include "api/tables.hpp"
#include "model/loss.hpp"

namespace glmamp::api {
namespace {

using enum Type;

template <std::size_t... sizes>
constexpr auto join(const Entry (&... groups)[sizes]) {
  std::array<Entry, (sizes + ...)> rows{};
  auto next = rows.begin();
  ((next = std::ranges::copy(groups, next).out), ...);
  return rows;
}

// clang-format off
constexpr Entry any_loss[] = {
  {"loss", text, loss_names, "square", "The loss."},
};

constexpr Entry residual_loss[] = {
  {"loss", text, "square|huber|logcosh|absolute|quantile", "square", "The loss."},
};

constexpr Entry regression[] = {
  {"threshold", number, "(0, inf]", "1.345", "Where Huber and log-cosh bend. Infinity gives the square loss."},
  {"tau", number, "(0, 1)", "0.5", "The quantile of the quantile loss."},
  {"ratio", number, "[1e-12, 1e12]", "", "n / p. It must be given."},
  {"columns", integer, "[1, 1e15]", "", "p. The theory uses it only for the result sample_size. Unset, a simulation takes 500."},
  {"spectrum_scale", number, "[1e-60, 1e60]", "1", "A factor on every eigenvalue of X'X."},
  {"normalize", text, "n|p", "n", "Gaussian entries have variance spectrum_scale / n, as in the papers, or spectrum_scale / p, so that rows stay alike as n grows. With p, the eigenvalues of any spectrum are multiplied by the ratio."},
  {"noise", text, "gaussian|contaminated|laplace|student|cauchy|sample", "gaussian", "The law of the noise that is added to the true linear predictor."},
  {"noise_scale", number, "[0, 1e60]", "", "The noise's standard deviation (Gaussian, and the clean part of contaminated) or scale. Unset, it is 1, but 0 for a sign teacher with Gaussian noise."},
  {"noise_variance", number, "[0, 1e120]", "", "The square of noise_scale, as another way to give it for Gaussian or contaminated noise."},
  {"noise_df", number, "[0.1, 1e12]", "3", "The degrees of freedom of Student noise."},
  {"outlier_fraction", number, "[0, 1]", "0.05", "Contaminated noise: the share of outliers."},
  {"outlier_location", number, "[-1e60, 1e60]", "10", "Contaminated noise: the mean of an outlier."},
  {"outlier_sd", number, "[0, 1e60]", "0", "Contaminated noise: the standard deviation of an outlier; 0 is an atom."},
  {"noise_sample", vector, "[-1e60, 1e60]", "", "Sample noise: its values, all equally likely."},
};

constexpr Entry teacher_student[] = {
  {"l1", number, "[0, 1e100]", "0", "The lasso penalty, as in the objective."},
  {"l2", number, "[0, 1e100]", "0", "The ridge penalty, as in the objective."},
  {"lower", number, "[-inf, inf)", "-inf", "A lower bound on every coefficient."},
  {"upper", number, "(-inf, inf]", "inf", "An upper bound on every coefficient."},
  {"spectrum", text, "gaussian|orthogonal|uniform|empirical", "gaussian", "The min(n, p) singular values: Marchenko and Pastur's, all 1, uniform on [(1 - ratio)^2, (1 + ratio)^2], or the roots of the option eigenvalues."},
  {"eigenvalues", vector, "[0, 1e60]", "", "Empirical spectrum: the min(n, p) squared singular values, or any list with their distribution."},
  {"teacher", text, "linear|sign|logistic|poisson", "linear", "The response, from the true linear predictor z: z + noise, its sign, 1 with probability 1 / (1 + exp(-z)) and otherwise -1, or a count with mean exp(z)."},
  {"density", number, "(0, 1]", "1", "Gauss-Bernoulli prior: the fraction of true coefficients that are not 0."},
  {"variance", number, "[1e-60, 1e60]", "1", "Gauss-Bernoulli prior: the variance of those."},
  {"prior_weights", vector, "[0, inf)", "", "Gaussian mixture prior, in place of density and variance: each component's relative weight. Unset, they are equal."},
  {"prior_means", vector, "[-1e30, 1e30]", "", "Mixture prior: each component's mean. Unset, they are 0."},
  {"prior_variances", vector, "[0, 1e60]", "", "Mixture prior: each component's variance; 0 is an atom. Unset, they are 0."},
};

constexpr Entry fixed_point[] = {
  {"tol", number, "[1e-14, 1)", "1e-10", "The relative error allowed in the fixed point."},
  {"max_iterations", integer, "[1, 1e15]", "10000", "The most sweeps of one run."},
};

constexpr Entry evolution_only[] = {
  {"start", vector, "(-inf, inf)", "", "Where steps start: Q1x, m1x, chi1x, Q2z, m2z and chi2z. Unset, it is 1, 0, 1, 1, 0, 1."},
};

constexpr Entry robust_only[] = {
  {"start", number, "[0, 1e120]", "1", "Where steps start: tau_0^2, the mean square of X (start - truth)."},
  {"covariance", vector, "(-inf, inf)", "", "The p x p covariance of a row, relative to the variance of a Gaussian entry. Only the result coefficient_variances uses it."},
};

constexpr Entry simulation_only[] = {
  {"seed", integer, "[0, 9007199254740992]", "0", "The seed. The truth, the design and the response depend on it and not on the loss or the penalty."},
  {"tol", number, "[1e-14, 1)", "1e-8", "The relative error allowed in the fit's objective."},
  {"threads", integer, "[0, 1024]", "0", "The most threads for the fit; 0 is one for each available core."},
};

constexpr Entry ending[] = {
  {"outcome", text, "", "", "The outcome's name."},
  {"reason", text, "", "", "Why there is no answer; empty when there is one."},
  {"iterations", integer, "", "", "The sweeps or steps so far; for a simulation, the fit's iterations."},
};

constexpr Entry plan[] = {
  {"ratio", number, "", "", "The ratio in force."},
  {"sample_size", number, "", "", "ratio * columns, rounded up; NaN without the option columns."},
  {"threshold", number, "", "", "The threshold in force."},
};

constexpr Entry observables[] = {
  {"mse", number, "", "", "The mean of (estimate - truth)^2 over the coefficients."},
  {"angle", number, "", "", "The angle between estimate and truth, in radians; pi / 2 for an estimate of 0."},
  {"m_x", number, "", "", "The mean of estimate * truth."},
  {"q_x", number, "", "", "The mean square of the estimate."},
  {"rho_x", number, "", "", "The mean square of the truth."},
  {"m_z", number, "", "", "The mean of fitted * true linear predictor, over the training rows."},
  {"q_z", number, "", "", "The mean square of the fitted linear predictor."},
  {"rho_z", number, "", "", "The mean square of the true linear predictor."},
  {"nonzero", number, "", "", "The fraction of estimates that are not 0."},
  {"true_positive_rate", number, "", "", "The same, where the truth is not 0."},
  {"false_positive_rate", number, "", "", "The same, where the truth is 0; NaN if it never is."},
  {"training_loss", number, "", "", "The mean loss of a training row."},
  {"objective", number, "", "", "The objective divided by p."},
  {"test_error", number, "", "", "On a fresh Gaussian row with the design's mean square: the misclassification rate (sign and logistic teachers), or the mean squared error of the predicted response."},
};

constexpr Entry evolution_state[] = {
  {"free_energy", number, "", "", "The free energy (15), which at the fixed point is the objective divided by p. NaN after a step."},
  {"chi_x", number, "", "", "The mean slope of the penalty's proximal map, divided by Q1x."},
  {"chi_z", number, "", "", "The mean slope of the loss's proximal map, divided by Q1z."},
  {"Q1x", number, "", "", "The message to the penalty, Q1x h1x = m1x truth + N(0, chi1x): its precision."},
  {"m1x", number, "", "", "The signal of h1x."},
  {"chi1x", number, "", "", "The noise variance of h1x."},
  {"Q2x", number, "", "", "The precision of h2x, the message from the penalty."},
  {"m2x", number, "", "", "The signal of h2x."},
  {"chi2x", number, "", "", "The noise variance of h2x."},
  {"Q1z", number, "", "", "The precision of h1z, the message to the loss."},
  {"m1z", number, "", "", "The signal of h1z."},
  {"chi1z", number, "", "", "The noise variance of h1z."},
  {"Q2z", number, "", "", "The precision of h2z, the message from the loss."},
  {"m2z", number, "", "", "The signal of h2z."},
  {"chi2z", number, "", "", "The noise variance of h2z."},
  {"l1", number, "", "", "The lasso penalty in force."},
  {"l2", number, "", "", "The ridge penalty in force."},
};

constexpr Entry error_sizes[] = {
  {"rmse", number, "", "", "The root of mse."},
  {"mae", number, "", "", "The mean of |estimate - truth| over the coefficients."},
};

constexpr Entry robust_state[] = {
  {"mse", number, "", "", "The variance of each coefficient's error: ratio * tau^2 for the papers' design."},
  {"b", number, "", "", "The step of the effective score."},
  {"extra_variance", number, "", "", "tau^2, the variance of the Gaussian noise that estimating p coefficients adds to the residuals."},
  {"classical_variance", number, "", "", "What the theory for fixed p gives in place of mse: E psi^2 / (E psi')^2 over the noise."},
  {"fisher_information", number, "", "", "The noise's Fisher information I for location; infinite with an atom."},
  {"classical_lower_bound", number, "", "", "Cramer and Rao's bound on classical_variance: 1 / I for the papers' design."},
  {"mse_lower_bound", number, "", "", "The bound on the fixed point's mse under any loss: classical_lower_bound / (1 - 1 / ratio)."},
  {"coefficient_variances", vector, "", "", "The variance of each coefficient's error under the option covariance; empty without it."},
};

constexpr Entry problem[] = {
  {"rows", integer, "", "", "n: ratio * columns, rounded."},
  {"columns", integer, "", "", "p."},
  {"x", vector, "", "", "The n x p design, column-major."},
  {"y", vector, "", "", "The response."},
  {"truth", vector, "", "", "The true coefficients."},
  {"coefficients", vector, "", "", "The estimate that was measured; empty before there is one."},
};
// clang-format on

constexpr auto evolution_option_rows = join(any_loss, regression, teacher_student, fixed_point, evolution_only);
constexpr auto evolution_result_rows = join(ending, observables, evolution_state, plan);
constexpr auto robust_option_rows = join(residual_loss, regression, fixed_point, robust_only);
constexpr auto robust_result_rows = join(ending, robust_state, error_sizes, plan);
constexpr auto simulation_option_rows = join(any_loss, regression, teacher_student, simulation_only);
constexpr auto simulation_result_rows = join(ending, observables, error_sizes, problem);

}  // namespace

constinit const Table evolution_options = evolution_option_rows;
constinit const Table evolution_results = evolution_result_rows;
constinit const Table robust_evolution_options = robust_option_rows;
constinit const Table robust_evolution_results = robust_result_rows;
constinit const Table simulation_options = simulation_option_rows;
constinit const Table simulation_results = simulation_result_rows;

}  // namespace glmamp::api
