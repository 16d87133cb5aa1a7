#include "design/spectrum.hpp"

#include "core/error.hpp"
#include "core/kernels.hpp"
#include "design/gram.hpp"

namespace glmamp {

SpectralFactor::SpectralFactor(const Design& design) {
  const Index size = std::min(design.rows(), design.columns());
  reflectors_ = Buffer<double>(size, size);
  gram(design, WeightedRows::all(design.rows()).scaled(), Vector::Ones(design.columns()),
       size == design.columns() ? Side::columns : Side::rows, 0, reflectors_.all());
  double trace = 0;
  for (Index j = 0; j < size; ++j) trace += reflectors_.all()(j, j);
  if (!std::isfinite(trace)) design.storage().check_finite();
  tridiagonal_ = tridiagonalise(design.context(), reflectors_.all(), reflector_scales_);
  require(tridiagonal_.diagonal.allFinite() && tridiagonal_.off_diagonal.allFinite(),
          "the design x is out of range: its squared singular values overflow");

  eigenvalues_ = tridiagonal_.eigenvalues(design.context());
  const double rounding = size * epsilon * eigenvalues_[size - 1];
  eigenvalues_ = (eigenvalues_.array() > rounding).select(eigenvalues_, 0);
}

void SpectralFactor::reflect(Index k, Vector& v) const {
  // The reflector is 1 at k + 1, and stored below that.
  const auto& kernel = kernels::best<double>();
  const Index length = v.size() - k - 2;
  const double* const tail = reflectors_.all().column(k) + k + 2;
  const double amount = reflector_scales_[k] * (v[k + 1] + kernel.dot(length, tail, v.data() + k + 2));
  v[k + 1] -= amount;
  kernel.add(length, -amount, tail, v.data() + k + 2);
}

Vector SpectralFactor::solve(double shift, Vector v) const {
  const Index size = v.size();
  for (Index k = 0; k + 1 < size; ++k) reflect(k, v);
  const auto& [diagonal, off_diagonal] = tridiagonal_;
  Vector pivots = diagonal.array() + shift;
  for (Index k = 1; k < size; ++k) {
    const double multiplier = off_diagonal[k - 1] / pivots[k - 1];
    pivots[k] -= multiplier * off_diagonal[k - 1];
    v[k] -= multiplier * v[k - 1];
  }
  v[size - 1] /= pivots[size - 1];
  for (Index k = size - 2; k >= 0; --k) v[k] = (v[k] - off_diagonal[k] * v[k + 1]) / pivots[k];
  for (Index k = size - 2; k >= 0; --k) reflect(k, v);
  return v;
}

std::vector<double> squared_singular_values(Context& context, const std::shared_ptr<const Storage>& storage) {
  const std::vector<double>& known = storage->known_spectrum;
  if (known.size() == 1) return std::vector<double>(std::min(storage->rows, storage->columns), known[0]);
  if (!known.empty()) return known;
  const bool has_entries = storage->kind != Storage::Kind::products_only;
  const SpectralFactor factor(Design(context, has_entries ? storage : materialise(context, *storage)));
  return {factor.eigenvalues().begin(), factor.eigenvalues().end()};
}

}  // namespace glmamp
