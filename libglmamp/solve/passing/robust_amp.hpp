// Donoho and Montanari's AMP for M-estimation, with delta = n / p > 1 and no penalty:
//
//   R^t         = Y - X theta^t + Psi(R^(t-1); b_(t-1))                     (9)
//   b_t         : (1/n) sum Psi'(R^t_i; b_t) = 1 / delta                    (10)
//   theta^(t+1) = theta^t + delta X' Psi(R^t; b_t)                          (11)
//
// In terms of the loss's score u, Psi = -b u.
#pragma once

#include "solve/method.hpp"

namespace glmamp {

class RobustAmp final : public Method {
 public:
  RobustAmp(const Problem& problem, const Vector& start);

  const char* name() const override { return "robust amp"; }
  Outcome step() override;
  Index patience() const override { return 200; }
  std::optional<Vector> inspect(std::string_view name) const override;

 private:
  const Problem& problem_;
  std::optional<Vector> adjusted_predictors_;  // Y - R^t
  double b_ = 1;
  double first_move_ = 0;
};

}  // namespace glmamp
