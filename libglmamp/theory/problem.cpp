#include "theory/problem.hpp"

#include <boost/math/special_functions/owens_t.hpp>

namespace glmamp::theory {
namespace {

// `z` holds the moments of the fitted and the true linear predictor.
double misclassification(const Mixture& noise, const Overlaps& z) {
  const double angle = z.angle();
  const double aligned = std::cos(angle) * std::sqrt(z.rho);
  double rate = 0;
  for (const Component& part : noise) {
    const double across = std::sqrt(square(std::sin(angle)) * z.rho + part.variance);
    const double offset = part.mean / std::sqrt(z.rho + part.variance);
    rate += part.weight * (part.mean == 0 ? std::atan2(across, aligned) / std::numbers::pi
                                          : 0.5 - 2 * boost::math::owens_t(offset, aligned / std::max(across, 1e-150)));
  }
  return rate;
}

double squared_count_error(const Overlaps& z, bool predicts_log) {
  const double mean = std::exp(z.rho / 2);
  const double misfit =
      predicts_log ? std::exp(2 * z.q()) - 2 * mean * std::exp(z.q() / 2 + z.m()) : z.q() - 2 * mean * z.m();
  return mean + std::exp(2 * z.rho) + misfit;
}

}  // namespace

double Overlaps::angle() const {
  return q() > 0 ? std::atan2(std::sqrt(remainder), gain * std::sqrt(rho)) : std::numbers::pi / 2;
}

double test_error(const Problem& problem, const Overlaps& x, double rho_z) {
  const Overlaps z{rho_z, x.gain, x.remainder * (rho_z / x.rho)};
  const Teacher& teacher = problem.teacher;
  if (teacher.is_binary()) return misclassification(teacher.added_noise(), z);
  if (teacher.kind == Teacher::Kind::linear) return z.mse() + teacher.noise.second_moment();
  return squared_count_error(z, !problem.loss.depends_on_residual(1));
}

}  // namespace glmamp::theory
