#include "design/extremes.hpp"

namespace glmamp {
namespace {

constexpr Index tile = 256;

Vector of_sparse(const Design& design) {
  Vector largest = Vector::Zero(design.rows());
  const bool by_rows = design.storage().by_rows;
  const SparseLines lines = design.extract(by_rows ? Side::rows : Side::columns, Vector::Ones(design.columns()));
  const Vector centres = design.centres().cwiseProduct(design.scales());
  for (Index line = 0; line + 1 < std::ssize(lines.starts); ++line) {
    lines.for_each(line, [&](Index at, double entry) {
      double& own = largest[by_rows ? line : at];
      own = std::max(own, square(entry - centres[by_rows ? at : line]));
    });
  }
  return largest;
}

Vector of_dense(const Design& design) {
  Vector largest = Vector::Zero(design.rows());
  const WeightedRows rows = WeightedRows::all(design.rows());
  const Vector ones = Vector::Ones(design.columns());
  const bool by_rows = design.storage().by_rows;
  Matrix entries(tile, tile);
  for (Index j = 0; j < design.columns(); j += tile) {
    design.context().checkpoint();
    const Index width = std::min(tile, design.columns() - j);
    for (Index i = 0; i < design.rows(); i += tile) {
      const Index height = std::min(tile, design.rows() - i);
      const auto panel = entries.topLeftCorner(by_rows ? width : height, by_rows ? height : width);
      design.pack(rows.scaled().part({i, i + height}), {j, j + width}, as_input(ones),
                  Block<double>{entries.data(), panel.rows(), panel.cols(), tile});
      auto own = largest.segment(i, height);
      if (by_rows) own = own.cwiseMax(panel.cwiseAbs2().colwise().maxCoeff().transpose());
      for (Index k = 0; !by_rows && k < width; ++k) own = own.cwiseMax(panel.col(k).cwiseAbs2());
    }
  }
  return largest;
}

}  // namespace

Vector largest_squares(const Design& design) {
  return design.storage().kind == Storage::Kind::sparse ? of_sparse(design) : of_dense(design);
}

}  // namespace glmamp
