#include "design/null_space.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "design/gram.hpp"

namespace glmamp {

NullSpace::NullSpace(Design design, Vector weights, double tolerance)
    : design_(std::move(design)), weights_(std::move(weights)), tolerances_(design_.rounding().cwiseMax(tolerance)) {
  const double p = design_.columns();
  const double n = design_.total_rows();
  const bool fits = design_.has_entries() && sizeof(double) * square(p) <= design_.context().memory_limit;
  const double factor = cost::gram(p, n, sizeof(double)) + cost::cholesky(p, sizeof(double));
  iterations_until_factor_ = fits ? factor / (2 * design_.product_cost() + cost::vector_entry * (n + p)) : infinity;
}

std::optional<Vector> NullSpace::project(Vector v, double negligible) {
  Vector z;
  Vector direction;
  double size = 0;
  double fresh_length = 0;  // of z, when it was last computed from v
  for (Index iteration = 0; iteration < 1000 + 10 * v.size() && v.norm() > negligible; ++iteration) {
    const bool factorises = iterations_until_factor_-- <= 0;
    if (factorises) factorise();
    const auto length = [&] { return std::sqrt(dot_rows(weights_, z.cwiseAbs2())); };
    // z is a running sum, which keeps the rounding of its first values.
    const bool restarts = iteration == 0 || factorises || length() < 1e-8 * fresh_length;
    if (restarts) {
      z = design_.multiply(v);
      fresh_length = length();
    }
    if (length() <= v.cwiseProduct(tolerances_).norm()) return v;

    const Vector gradient = design_.adjoint(weights_.cwiseProduct(z));
    const Vector descent = -precondition(gradient);
    const double last_size = std::exchange(size, -gradient.dot(descent));
    direction = restarts ? descent : Vector(descent + size / last_size * direction);
    const Vector dz = design_.multiply(direction);
    const double step = size / dot_rows(weights_, dz.cwiseAbs2());
    v += step * direction;
    z += step * dz;
  }
  return std::nullopt;
}

void NullSpace::factorise() {
  const Index p = design_.columns();
  iterations_until_factor_ = infinity;
  design_.make_room(sizeof(double) * square(p));
  Buffer<double> factor(p, p);
  gram(design_, WeightedRows(weights_).scaled(), Vector::Ones(p), Side::columns, 0, factor.all());
  as_matrix(factor.all()).diagonal().array() += 1e-10;
  if (cholesky::extend(design_.context(), factor.all(), 0)) factor_ = std::move(factor);
}

Vector NullSpace::precondition(Vector gradient) const {
  if (factor_.all().rows > 0) cholesky::solve(factor_.all(), as_output(gradient));
  return gradient;
}

}  // namespace glmamp
