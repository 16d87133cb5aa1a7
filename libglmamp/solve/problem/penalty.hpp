// The objective's second term, in the solvers' coordinates.
#pragma once

#include "design/storage.hpp"
#include "model/elastic_net.hpp"
#include "solve/problem/weighted_loss.hpp"

namespace glmamp {

// The caller's penalty phi, as factor phi(label, scale x).
struct CustomTerm {
  double label, factor, scale;
};

class Penalty {
 public:
  explicit Penalty(std::vector<ElasticNet> terms, std::shared_ptr<const Convex> custom = {},
                   std::vector<CustomTerm> custom_terms = {});

  // Only to be read. With a custom penalty the terms hold only the bounds.
  std::vector<ElasticNet> terms;
  std::shared_ptr<const Convex> custom;
  std::vector<CustomTerm> custom_terms;

  Penalty subset(Indices chosen) const;

  double value(const Vector& x) const;

  Proximals prox(const Vector& point, double step) const;
  // Some coordinates only. The arrays start at the first of them.
  void prox(Range columns, const double* point, double step, Proximal* result) const;

  // Apart from coordinates that are held at zero.
  bool has_kinks() const { return has_kinks_; }
  bool is_absent() const { return !custom && !has_kinks_ && !has_ridge_; }
  // Whether it consists of bounds at most.
  bool is_zero() const { return !custom && !has_l1_ && !has_ridge_; }
  // Whether any coordinate from `first` on is free.
  bool has_free(Index first) const { return last_free_ >= first; }

 private:
  bool has_kinks_ = false, has_l1_ = false, has_ridge_ = false;
  Index last_free_ = -1;
};

inline bool held_at_zero(const ElasticNet& term) { return term.lower == 0 && term.upper == 0; }

// Whether the coordinate can move without limit and at no cost, which leaves the dual problem no slack.
inline bool is_free(const ElasticNet& term) {
  return term.l1 == 0 && term.l2 == 0 && (term.lower == -infinity || term.upper == infinity);
}

}  // namespace glmamp
