#include "design/storage.hpp"

#include <numeric>

#include "core/error.hpp"

namespace glmamp {

WeightedRows::WeightedRows(const Vector& weights) {
  indices = all_indices(weights.size());
  if (weights.size() > 0 && weights.minCoeff() <= 0) std::erase_if(indices, [&](Index i) { return weights[i] <= 0; });
  factors = size() == weights.size() ? Vector(weights.cwiseSqrt()) : Vector(weights(Indices(indices)).cwiseSqrt());
}

void Storage::sweep(Context& /*context*/, Selection /*selection*/, const ConstVectors& /*input*/,
                    Vectors /*middle*/,                                  // NOLINT(performance-unnecessary-value-param)
                    Vectors /*output*/, const Visit& /*visit*/) const {  // NOLINT(performance-unnecessary-value-param)
  throw std::logic_error("this matrix has no fused pass");
}

void Storage::pack(Scaled /*selected_rows*/, Scaled /*selected_columns*/, In /*centres*/, AnyBlock /*panel*/) const {
  throw std::logic_error("an operator has no entries to copy");
}

SparseLines Storage::extract(Context& /*context*/, Scaled /*selected_columns*/, Side /*lines*/) const {
  throw std::logic_error("the matrix is not sparse");
}

std::shared_ptr<Storage> materialise(Context& context, const Storage& storage) {
  const bool by_rows = storage.rows < storage.columns;
  const Index lines = std::min(storage.rows, storage.columns);
  const auto copy = std::make_shared<Matrix>(std::max(storage.rows, storage.columns), lines);
  const std::vector<Index> columns = all_indices(storage.columns);
  const std::vector<double> centres(storage.columns);
  for (Index line = 0; line < lines; ++line) {
    const auto product = by_rows ? &Storage::adjoint : &Storage::multiply;
    (storage.*product)(context, {columns, centres}, Vector::Unit(lines, line), copy->col(line));
  }
  return owning(copy, make_dense(storage.rows, storage.columns, by_rows, copy->data(), 0));
}

std::shared_ptr<Storage> owning(std::shared_ptr<void> owner, std::shared_ptr<Storage> view) {
  Storage* const pointer = view.get();
  return {
      std::make_shared<std::pair<std::shared_ptr<void>, std::shared_ptr<Storage>>>(std::move(owner), std::move(view)),
      pointer};
}

void check_shape(Index rows, Index columns) {
  constexpr Index most = Index{1} << 40;
  require(rows >= 0 && rows <= most, "the design has ", rows, " rows, but must have between 0 and 2^40");
  require(columns >= 0 && columns <= most, "the design has ", columns, " columns, but must have between 0 and 2^40");
}

void fail_entry(double value, Index row, Index column) {
  fail("the design x is ", value, " at row ", row + 1, ", column ", column + 1, ", but must be finite");
}

std::vector<Index> all_indices(Index count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace glmamp
