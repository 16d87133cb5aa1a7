// For e and f standard normal, S = diag(rows)^1/2 and z = X H^-1 (X' S e + diag(ridge)^1/2 f), the numbers z_i and
// e_i - S_i z_i are independent, with variances x_i' H^-1 x_i and 1 - leverage_i. The step is the ratio of the two.
//
// That is a least-squares fit of (e, f). The squares that it explains and leaves have the known means k and n, for k
// columns and n rows, and scaling by them removes the error that all rows would share.
#include "core/conjugate_gradients.hpp"
#include "core/cost.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"
#include "infer/risk/leverages.hpp"

namespace glmamp {
namespace {

constexpr Index probes = 48;
constexpr Index max_products = 300;

// From the two mean squares. Weighed by the curvature they should add up to 1, and by how much they miss it tells of
// the ratio's own error. The logarithms are then shrunk by the share of their spread that is noise.
Vector estimated_steps(const Eigen::ArrayXd& moved, const Eigen::ArrayXd& left, const Eigen::ArrayXd& curvatures) {
  const Eigen::ArrayXd total = curvatures * moved + left;
  const Eigen::ArrayXd slack = left / total;
  const Eigen::ArrayXd information = slack.square() + (1 - slack).square();
  const Eigen::ArrayXd logs = (moved / left).log() + (2 * slack - 1) * (total.log() / information + 1.0 / probes);
  const auto known = logs.isFinite();
  const double count = sum_rows(known.cast<double>());
  const auto mean_of = [&](const Eigen::ArrayXd& terms) { return sum_rows(known.select(terms, 0)) / count; };
  const double mean = mean_of(logs);
  const double variance = mean_of((logs - mean).square());
  const double noise = mean_of(2 / information) / (probes - 1);
  return known.select((mean + std::max(1 - noise / variance, 0.0) * (logs - mean)).exp(), 0);
}

}  // namespace

double random_leverages_cost(const Curvature& curvature) {
  const Design& design = curvature.design;
  return probes * 20 * (2 * design.product_cost() + cost::vector_entry * (design.total_rows() + design.columns()));
}

Leverages random_leverages(const Curvature& curvature) {
  const Design& design = curvature.design;
  const Index n = design.rows();
  const Index k = design.columns();
  const Index first = count_before(n);
  const Vector roots = curvature.rows.cwiseSqrt();
  const Vector ridge_roots = curvature.ridge.cwiseSqrt();
  const Vector inverse_diagonal = (curvature.ridge.array() + mean_rows(curvature.rows)).inverse();
  const auto apply = [&](const Vector& x) -> Vector {
    return design.adjoint(curvature.rows.cwiseProduct(design.multiply(x))) + curvature.ridge.cwiseProduct(x);
  };
  Vector moved = Vector::Zero(n);
  Vector left = Vector::Zero(n);
  double explained = 0;
  double unexplained = 0;
  for (Index probe = 0; probe < probes; ++probe) {
    const std::uint64_t seed = design.context().seed * probes + probe;
    const Vector e = random_probe(Range{k + first, k + first + n}, seed);
    const Vector f = random_probe(Range{0, k}, seed);
    const Vector field = design.adjoint(roots.cwiseProduct(e)) + ridge_roots.cwiseProduct(f);
    Vector x = Vector::Zero(k);
    if (conjugate_gradients(apply, inverse_diagonal, field, 1e-3, max_products, x) == max_products)
      return {{}, {}, false, true};
    const Vector z = design.multiply(x);
    moved += z.cwiseAbs2();
    left += (e - roots.cwiseProduct(z)).cwiseAbs2();
    explained += field.dot(x);
    unexplained += (f - ridge_roots.cwiseProduct(x)).squaredNorm();
  }
  unexplained += sum_rows(left);
  const Vector steps = estimated_steps(k / explained * moved, design.total_rows() / unexplained * left, curvature.rows);
  return {steps, leverages_of(steps, curvature), true, true};
}

}  // namespace glmamp
