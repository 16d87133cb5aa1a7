// The objective's first term: sum_i w_i loss(y_i, offset_i + z_i).
#pragma once

#include "core/context.hpp"
#include "core/vectors.hpp"
#include "model/loss.hpp"

namespace glmamp {

struct Derivatives {
  Vector first, second;
};

using Proximals = std::vector<Proximal>;

// One field of each element, as a vector.
inline auto field(const Proximals& proximals, double Proximal::* member) {
  return Eigen::Map<const Vector, 0, Eigen::InnerStride<4>>(proximals.empty() ? nullptr : &(proximals[0].*member),
                                                            std::ssize(proximals));
}

class WeightedLoss {
 public:
  // Borrows the vectors. The weights have mean 1, and an empty offset is zero.
  WeightedLoss(Context& context, std::unique_ptr<Loss> loss, const Vector& y, const Vector& weights,
               const Vector& offset);

  void replace(std::unique_ptr<Loss> loss);

  LossTraits traits() const { return traits_; }
  const Loss& function() const { return *loss_; }
  const Vector& y() const { return y_; }
  const Vector& weights() const { return weights_; }
  // The infimum over z; minus infinity for callbacks.
  double lower_bound() const { return lower_bound_; }
  // For counts, about what the loss would be above that if all were as small as the least. Otherwise infinite.
  double least_excess() const { return least_excess_; }

  // Each row's term, and each term's conjugate.
  Vector values(const Vector& z) const;
  Vector conjugates(const Vector& scores) const;

  // The sum of `values` over all ranks, without a vector of them.
  double total(const Vector& z) const;

  void derivatives(const Vector& z, Derivatives& result) const;

  Proximals prox(const Vector& point, double step) const;
  // That of each row's loss without its weight, unless the weight is zero.
  Proximals unweighted_prox(const Vector& point, double step) const;
  // Some rows only, on the calling thread. The arrays start at the first of them.
  void prox(Range rows, const double* point, double step, Proximal* result) const;

  // Scores or curvatures, each over its row's weight.
  Vector unweighted(const Vector& terms) const;
  // The length of the scores in the metric in which the columns have unit length.
  double score_norm(const Vector& scores) const;
  // This rank's share of its square.
  double own_score_squares(const Vector& scores) const;

 private:
  void prox(Range rows, const Vector& weights, const double* point, double step, Proximal* result) const;
  void values(Range rows, const Vector& z, Out result) const;
  void for_each_chunk(const std::function<void(Range)>& visit) const;

  Context& context_;
  std::unique_ptr<Loss> loss_;
  LossTraits traits_{};
  const Vector &y_, &weights_, &offset_;
  double lower_bound_ = -infinity, least_excess_ = infinity;
};

}  // namespace glmamp
