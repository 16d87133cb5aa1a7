#include "design/whitening.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "core/triangular.hpp"
#include "design/gram.hpp"

namespace glmamp {

bool Whitening::fits(const Design& design) {
  const double numbers = (max_ranks(design.rows()) + 2.0 * design.columns()) * design.columns();
  return design.has_entries() && sizeof(double) * numbers <= design.context().memory_limit;
}

std::unique_ptr<Whitening> Whitening::make(const Design& design, const Vector& weights) {
  constexpr double shift = 1e-10;
  Context& context = design.context();
  const Index n = design.rows();
  const Index p = design.columns();
  const Vector ones = Vector::Ones(p);
  design.make_room(infinity);
  auto result = std::make_unique<Whitening>();
  const Block<double> l = (result->factor_ = Buffer<double>(p, p)).all();
  gram(design, WeightedRows(weights).scaled(), ones, Side::columns, 0, l);
  for (Index j = 0; j < p; ++j) l(j, j) += shift;
  if (!cholesky::extend(context, l, 0) || cholesky::least_eigenvalue(l, context.seed) > 100 * shift) return nullptr;

  const Block<double> copy = (result->copy_ = Buffer<double>(n, p)).all();
  design.copy(WeightedRows::all(n).scaled(), ones, Side::columns, copy);
  constexpr Index band = 512;
  const Index parts = context.parts_for(cost::gram(p, band, sizeof(double)));
  for (Index first = 0; first < n; first += parts * band) {
    context.parallel(parts, [&](Index part) {
      const Range rows = share(std::min(parts * band, n - first), part, parts);
      blas::trsm(l, copy.part({first + rows.begin, first + rows.end}, {0, p}));
    });
  }
  const Design whole(context, make_dense(n, p, false, copy.data, copy.stride));

  // A second factor shows what each column adds to those before it: nothing, all that it should, or in between.
  const Buffer<double> second(p, p);
  const Block<double> added = second.all();
  gram(whole, WeightedRows(weights).scaled(), ones, Side::columns, 0, added);
  for (Index j = 0; j < p; ++j) added(j, j) = (1 + 1e-13) * added(j, j) + 1e-16;
  if (!cholesky::extend(context, added, 0)) return nullptr;
  const Vector rounding = design.rounding();
  const auto is_rounding = [&](Index j) {
    // The coefficients whose predictors have unit length, and are those that column j adds.
    Vector x = Vector::Unit(p, j);
    triangular::solve_transposed(added, as_output(x));
    triangular::solve_transposed(l, as_output(x));
    return x.cwiseProduct(rounding).norm() > 1;
  };
  for (Index j = 0; j < p; ++j) {
    context.checkpoint();
    if (added(j, j) >= 0.995 || (added(j, j) >= 1e-6 && !is_rounding(j))) {
      result->independent_.push_back(j);
    } else {
      cholesky::remove(added, j);
    }
  }
  result->design_ = whole.subset(result->independent_);
  return result;
}

Vector Whitening::to_whitened(const Vector& x) const {
  const Index p = x.size();
  return Vector::NullaryExpr(std::ssize(independent_), [&](Index k) {
    const Index j = independent_[k];
    return Vector::Map(&factor_.all()(j, j), p - j).dot(x.tail(p - j));
  });
}

Vector Whitening::to_original(const Vector& whitened) const {
  Vector x = Vector::Zero(factor_.all().rows);
  x(independent_) = whitened;
  triangular::solve_transposed(factor_.all(), as_output(x));
  return x;
}

}  // namespace glmamp
