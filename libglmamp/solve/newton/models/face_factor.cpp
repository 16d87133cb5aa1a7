#include "solve/newton/models/face_factor.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"

namespace glmamp {

template <class Real>
void FaceFactor<Real>::clear() {
  slots_.clear();
  buffer_ = {};
}

template <class Real>
void FaceFactor<Real>::vacate(Index slot) {
  context_.checkpoint();
  cholesky::remove(factor(), slot);
  slots_[slot] = vacant;
}

template <class Real>
void FaceFactor<Real>::renumber(Indices kept, Index old_count) {
  std::vector<Index> renumbered(old_count, vacant);
  for (Index k = 0; k < std::ssize(kept); ++k) renumbered[kept[k]] = k;
  for (Index slot = std::ssize(slots_) - 1; slot >= 0; --slot) {
    if (slots_[slot] == vacant) continue;
    slots_[slot] = renumbered[slots_[slot]];
    if (slots_[slot] == vacant) vacate(slot);
  }
}

template <class Real>
FaceFactor<Real>::Costs FaceFactor<Real>::costs(const std::vector<bool>& face) const {
  const Index size = std::ranges::count(face, true);
  const Index used = std::ssize(slots_);
  Costs result{0, cost::cholesky(size, sizeof(Real)), size};
  for (Index slot = 0; slot < used; ++slot) {
    if (slots_[slot] == vacant) continue;
    if (face[slots_[slot]])
      --result.joining;
    else
      result.update += square(used - slot) * sizeof(Real) / 16;
  }
  if (result.joining > 0)
    result.update += square(used) + cost::level3(square(used + result.joining) * result.joining, sizeof(Real));
  // Vacant slots slow every solve.
  if (used + result.joining > std::min(buffer_.all().rows, size + size / 4 + 8)) result.update = infinity;
  return result;
}

template <class Real>
double FaceFactor<Real>::cost_to_match(const std::vector<bool>& face) const {
  const Costs both = costs(face);
  return std::min(both.update, both.refactor);
}

template <class Real>
bool FaceFactor<Real>::match(const std::vector<bool>& face, Block<Real> gram, const Vector& diagonal, Index capacity) {
  const Costs both = costs(face);
  if (both.refactor < both.update) slots_.clear();
  if (slots_.empty() && buffer_.all().rows < capacity) {
    clear();
    buffer_ = Buffer<Real>(capacity, capacity);
  }
  std::vector<bool> joining = face;
  for (Index slot = std::ssize(slots_) - 1; slot >= 0; --slot) {
    if (slots_[slot] == vacant) continue;
    if (face[slots_[slot]])
      joining[slots_[slot]] = false;
    else
      vacate(slot);
  }
  while (!slots_.empty() && slots_.back() == vacant) slots_.pop_back();

  const Index factored = std::ssize(slots_);
  for (Index j = 0; j < std::ssize(joining); ++j) {
    if (joining[j]) slots_.push_back(j);
  }
  const Block<Real> l = factor();
  Pace pace(context_);
  for (Index column = 0; column < l.rows; ++column) {
    pace(l.rows - factored);
    for (Index row = std::max(factored, column); row < l.rows; ++row) {
      l(row, column) = slots_[column] == vacant ? 0 : gram(slots_[row], slots_[column]);
    }
    if (column >= factored) l(column, column) = static_cast<Real>(diagonal[slots_[column]]);
  }
  if (cholesky::extend(context_, l, factored)) return true;
  slots_.clear();
  return false;
}

template <class Real>
Vector FaceFactor<Real>::solve(const Vector& right_side) const {
  Vector by_slot = Vector::NullaryExpr(
      std::ssize(slots_), [&](Index slot) { return slots_[slot] == vacant ? 0 : right_side[slots_[slot]]; });
  cholesky::solve(factor(), as_output(by_slot));
  Vector solution = Vector::Zero(right_side.size());
  for (Index slot = 0; slot < by_slot.size(); ++slot) {
    if (slots_[slot] != vacant) solution[slots_[slot]] = by_slot[slot];
  }
  return solution;
}

template <class Real>
double FaceFactor<Real>::least_pivot(const Vector& diagonal) const {
  double least = 1;
  for (Index slot = 0; slot < std::ssize(slots_); ++slot) {
    if (slots_[slot] != vacant) least = std::min(least, square(factor()(slot, slot)) / diagonal[slots_[slot]]);
  }
  return least;
}

template class FaceFactor<float>;
template class FaceFactor<double>;

}  // namespace glmamp
