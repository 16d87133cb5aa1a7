// Follows the optimum of a sum of piecewise quadratic terms, as a force on one term's variable grows.
#pragma once

#include <array>

#include "design/design.hpp"

namespace glmamp {

// A row's loss or a coefficient's penalty. It is placed by value + step * derivative, which rises steadily through both
// its kinks and its straight pieces.
struct Term {
  std::array<double, 4> corners;     // from the present place, in increasing order
  std::array<double, 2> curvatures;  // times the step, on the pieces with an even and an odd number of corners below

  Index first_piece() const { return std::ranges::lower_bound(corners, 0) - corners.begin(); }
  double first_curvature() const { return curvatures[first_piece() % 2]; }
};

// Each corner changes one curvature, and so the terms' responses to each other by a matrix of rank one.
class Follower {
 public:
  struct Rules {
    Index most_corners;
    bool extrapolates;  // beyond them, since over so many the move is in proportion to the force
  };

  // `terms` are those of all the design's rows and then of its columns. Only the chosen ones can cross a corner: the
  // other columns keep their curvatures, and the other rows have none.
  Follower(const Design& design, std::span<const Term> terms, std::vector<Index> rows, Indices columns, Rules rules);

  static double setup_cost(double terms, double columns);
  static double row_cost(double terms, double corners) { return terms * (corners + 1) * (5 + corners / 4); }

  // Sets how far each row's predictor moves until a force on it has cancelled its own pull: NaN if the path is lost.
  // Returns the work.
  double follow(Indices rows, const Vector& pulls, Vector& moves) const;

 private:
  class Path;

  Context& context_;
  Rules rules_;
  bool has_all_columns_;
  std::vector<Index> rows_;
  std::vector<Term> terms_;
  Matrix responses_;  // empty if the Hessian is singular
};

}  // namespace glmamp
