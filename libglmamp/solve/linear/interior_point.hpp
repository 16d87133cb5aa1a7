// Mehrotra's predictor-corrector method for the linear program
//
//   minimise over e_B   sum_k max(low e_k, high e_k) + g . e_B,   where e = (e_B, e_N) and e_N = T e_B + constant.
//
// Its dual has a score for each term, between low and high, with u_B + T' u_N + g = 0. Steps factorise a matrix on the
// smaller side of T.
#pragma once

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

struct Slopes {
  double low, high;
  double jump() const { return high - low; }
};

class InteriorPoint {
 public:
  // Starts near the errors e and the scores u, of which the first are good to about `accuracy`.
  InteriorPoint(Design tableau, Slopes slopes, Vector g, const Vector& e, const Vector& u, double accuracy);

  static double cost(double rows, double columns);

  // Returns false if it finds no optimum.
  bool solve();

  Vector errors() const { return e_; }
  Vector scores() const { return slopes_.low + above_low_; }

 private:
  using Array = Eigen::ArrayXd;
  struct Step {
    Array e, u, positive, negative;
    double primal_length, dual_length;
  };

  bool factorise();
  // Newton's step towards these products of the errors' parts with the scores' slacks.
  Step step_towards(const Array& positive_products, const Array& negative_products, double share) const;
  // Solves du = D (de + q) with both constraints.
  std::pair<Array, Array> solve_linear(const Array& q) const;
  double gap_after(const Step& step) const;

  Design tableau_;
  Slopes slopes_;
  Index basis_, others_;
  Side side_;
  Buffer<double> factor_;
  Array e_, positive_, negative_;  // e tends to positive - negative
  Array above_low_, below_high_;
  Vector imbalance_;  // u_B + T' u_N + g
  Array curvature_;   // D
};

}  // namespace glmamp
