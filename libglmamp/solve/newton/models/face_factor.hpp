// The Cholesky factor of a Gram matrix on a face: the coordinates that are not at a kink. It is updated as they come
// and go, and recomputed when that is cheaper.
#pragma once

#include "core/buffer.hpp"
#include "design/storage.hpp"

namespace glmamp {

template <class Real>
class FaceFactor {
 public:
  explicit FaceFactor(Context& context) : context_(context) {}

  // Forgets the factor and frees its memory.
  void clear();
  // Coordinate kept[k] becomes k; the others leave.
  void renumber(Indices kept, Index old_count);

  double cost_to_match(const std::vector<bool>& face) const;
  // The matrix is `gram` with `diagonal` as its diagonal. Returns false if it is not positive definite.
  bool match(const std::vector<bool>& face, Block<Real> gram, const Vector& diagonal, Index capacity);

  // Zero off the face.
  Vector solve(const Vector& right_side) const;
  // The least share of a diagonal entry that the earlier coordinates leave unexplained.
  double least_pivot(const Vector& diagonal) const;

 private:
  static constexpr Index vacant = -1;
  struct Costs {
    double update, refactor;
    Index joining;
  };

  Costs costs(const std::vector<bool>& face) const;
  Block<Real> factor() const { return buffer_.corner(std::ssize(slots_), std::ssize(slots_)); }
  void vacate(Index slot);

  Context& context_;
  Buffer<Real> buffer_;
  std::vector<Index> slots_;  // each row's coordinate
};

}  // namespace glmamp
