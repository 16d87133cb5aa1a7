#include "theory/sweep/linear_steps.hpp"

namespace glmamp::theory {

// Averages are over the n eigenvalues of XX', with D = Q2x + eigenvalue * Q2z.
Message LinearSteps::to_loss(const Message& x2, const Message& z2) const {
  const double zeros = ratio - eigenvalues.rank;
  double prior_share = zeros;
  double spread = 0;
  for (const auto& [value, weight] : eigenvalues.positive) {
    const double share = weight / (x2.Q + value * z2.Q);
    prior_share += share * x2.Q;
    spread += share * value;
  }
  const double Q = prior_share / spread;
  const double total = ratio / spread;

  const auto terms = [&](double value) {
    const double inverse = 1 / (x2.Q + value * z2.Q);
    const double echo = (value * Q - x2.Q) * inverse;
    struct {
      double pass, echo, signal;
    } result{total * inverse, echo, x2.m * (total * inverse) + z2.m * echo};
    return result;
  };
  double m = 0;
  for (const auto& [value, weight] : eigenvalues.positive) m += weight * value * terms(value).signal;
  m /= eigenvalues.mean;
  double chi = z2.chi * zeros;
  for (const auto& [value, weight] : eigenvalues.positive) {
    const auto [pass, echo, signal] = terms(value);
    chi += weight * (x2.chi * value * square(pass) + z2.chi * square(echo) + rho_x * value * square(signal - m));
  }
  return {Q, m, chi / ratio};
}

// Averages are over the p eigenvalues of X'X. Their mean under the weight 1 / D is `typical`.
Message LinearSteps::to_penalty(const Message& x2, const Message& z2) const {
  const double zeros = 1 - eigenvalues.rank;
  double resolvent = zeros > 0 ? zeros / x2.Q : 0;
  double typical = 0;
  for (const auto& [value, weight] : eigenvalues.positive) {
    const double share = weight / (x2.Q + value * z2.Q);
    resolvent += share;
    typical += share * value;
  }
  typical /= resolvent;

  // In units of the mean of 1 / D, which keeps the squares in range.
  double scatter = zeros > 0 ? zeros * square(typical / (x2.Q * resolvent)) : 0;
  double passed = 0;
  for (const auto& [value, weight] : eigenvalues.positive) {
    const double relative = 1 / ((x2.Q + value * z2.Q) * resolvent);
    scatter += weight * square((value - typical) * relative);
    passed += weight * value * square(relative);
  }
  const double x_share = x2.Q * resolvent;
  const double z_share = z2.Q * resolvent;
  const double mismatch = x2.chi * z_share * z_share + rho_x * square(z2.m * x_share - x2.m * z_share);
  return {typical * z2.Q, typical * z2.m, mismatch * scatter + z2.chi * passed};
}

}  // namespace glmamp::theory
