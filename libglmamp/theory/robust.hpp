// The state evolution of Donoho and Montanari: its step (19, 20), its fixed point, and the laws that follow.
#pragma once

#include "theory/fixed_point.hpp"
#include "theory/sweep/residuals.hpp"

namespace glmamp::theory {

struct RobustState {
  double tau_squared;
  double b;
};

class RobustEvolution {
 public:
  RobustEvolution(double ratio, const Term& loss, const Noise& noise, Checkpoint checkpoint);

  // Why the state is not finite; empty if it is.
  std::string_view obstacle() const;

  // Solves (19); b is NaN if the loss is never steep enough.
  RobustState calibrate(double tau_squared) const;
  // The next tau^2, by (20).
  double next_variance(const RobustState& state) const;

  // The unknowns are the logarithms of tau^2 and b.
  FixedPoint find_fixed_point(In guess, const Effort& effort) const;

  // E psi^2 / (E psi')^2 over the noise.
  double classical_variance(const RobustState& state) const;

  double effective_score(const RobustState& state, double residual) const;
  double residual_cdf(const RobustState& state, double residual) const;
  double residual_density(const RobustState& state, double residual) const;
  double adjusted_residual_cdf(const RobustState& state, double residual) const;
  double adjusted_residual_density(const RobustState& state, double residual) const;

  double typical_residual() const { return spread_; }

 private:
  ResidualMoments moments(const RobustState& state) const;
  // How far the mean slope of the effective score is above 1 / ratio, in log odds.
  double slope_excess(const RobustState& state, const ResidualMoments& moments) const;
  // The greatest adjusted residual whose proximal point is at most `residual`.
  double preimage(const RobustState& state, double residual) const;

  double ratio_;
  Term loss_;
  Residuals residuals_;
  double spread_;
  Checkpoint checkpoint_;
};

// The diagonal of the inverse of a p x p covariance matrix. Throws unless it is one.
std::vector<double> precision_diagonal(In covariance);

}  // namespace glmamp::theory
