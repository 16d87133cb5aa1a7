// For e and f standard normal, S = diag(rows)^1/2 and z = X H^-1 (X' S e + diag(ridge)^1/2 f), the numbers z_i and
// e_i - S_i z_i are independent, with variances x_i' H^-1 x_i and 1 - leverage_i. The step is the ratio of the two.
#include "core/conjugate_gradients.hpp"
#include "core/cost.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"
#include "infer/risk/leverages.hpp"

namespace glmamp {
namespace {

constexpr Index probes = 48;
constexpr Index max_products = 300;

// The logarithm of each ratio has a known sampling variance. Shrinking leaves them only the spread that is real.
Vector shrunk(const Vector& ratios) {
  const Eigen::ArrayXd logs = ratios.array().log();
  const auto known = logs.isFinite();
  const double count = sum_rows(known.cast<double>());
  const double mean = sum_rows(known.select(logs, 0)) / count;
  const double variance = sum_rows(known.select((logs - mean).square(), 0)) / count;
  const double noise = 4.0 / (probes - 1);
  return known.select((mean + std::sqrt(std::max(1 - noise / variance, 0.0)) * (logs - mean)).exp(), 0);
}

}  // namespace

double random_leverages_cost(const Curvature& curvature) {
  const Design& design = curvature.design;
  return probes * 20 * (2 * design.product_cost() + cost::vector_entry * (design.rows() + design.columns()));
}

Leverages random_leverages(const Curvature& curvature) {
  const Design& design = curvature.design;
  const Index n = design.rows();
  const Index k = design.columns();
  const Vector roots = curvature.rows.cwiseSqrt();
  const Vector inverse_diagonal = (curvature.ridge.array() + sum_rows(curvature.rows) / n).inverse();
  const auto apply = [&](const Vector& x) -> Vector {
    design.context().checkpoint();
    return design.adjoint(curvature.rows.cwiseProduct(design.multiply(x))) + curvature.ridge.cwiseProduct(x);
  };
  Vector moved = Vector::Zero(n);
  Vector left = Vector::Zero(n);
  for (Index probe = 0; probe < probes; ++probe) {
    const Vector noise = random_probe(n + k, design.context().seed * probes + probe);
    const Vector field =
        design.adjoint(roots.cwiseProduct(noise.head(n))) + curvature.ridge.cwiseSqrt().cwiseProduct(noise.tail(k));
    Vector x = Vector::Zero(k);
    if (conjugate_gradients(apply, inverse_diagonal, field, 1e-3, max_products, x) == max_products)
      return {{}, {}, true};
    const Vector z = design.multiply(x);
    moved += z.cwiseAbs2();
    left += (noise.head(n) - roots.cwiseProduct(z)).cwiseAbs2();
  }
  const Vector steps = shrunk(moved.cwiseQuotient(left));
  return {steps, leverages_of(steps, curvature), true};
}

}  // namespace glmamp
