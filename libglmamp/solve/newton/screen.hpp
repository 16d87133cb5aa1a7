// X'u on all columns, for a working set that holds few of them.
//
// A column that rests at zero matters only if its correlation nears its penalty. Once many passes have been made, the
// coarse copy rules that out for most, and only the others are read.
#pragma once

#include "solve/problem/problem.hpp"

namespace glmamp {

class Screen {
 public:
  explicit Screen(const Problem& problem) : problem_(problem) {}

  // Exact for the working set, and wherever a column might join it. Elsewhere, and with `rough` anywhere, it may be
  // good to only four digits.
  Vector correlations(const Vector& u, Indices working_set, bool rough);
  // Whether the last ones were good to only four digits on the working set too.
  bool was_rough() const { return was_rough_; }

 private:
  const Problem& problem_;
  bool was_rough_ = false;
  double lost_ = 0;  // on passes that a coarse copy would have shortened
};

}  // namespace glmamp
