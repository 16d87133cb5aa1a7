// The columns worth iterating on. The others rest at zero, on a kink of their penalty.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

class WorkingSet {
 public:
  explicit WorkingSet(bool may_shrink) : may_shrink_(may_shrink) {}

  // Admits the columns whose correlation c = X'u most nearly moves them from zero. Returns whether the set changed.
  bool update(const Problem& problem, const Vector& x, const Vector& c);

  // Whether every column outside is right to rest at zero.
  bool is_complete(const Problem& problem, const Vector& c) const;

  const std::vector<Index>& columns() const { return columns_; }
  // The positions, before the last update, of the columns that stayed. They come first.
  const std::vector<Index>& kept() const { return kept_; }
  // How many columns outside violated their optimality condition before the last update, and how many still do.
  Index violators_found() const { return found_; }
  Index violators_left() const { return left_; }

 private:
  std::vector<bool> membership(Index count) const;

  bool may_shrink_;
  std::vector<Index> columns_, kept_;
  Index found_ = 0, left_ = 0;
};

}  // namespace glmamp
