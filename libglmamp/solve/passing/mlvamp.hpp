// The 2-layer MLVAMP: Algorithm 1 of Gerbelot, Abbara and Krzakala. Each of its four steps forms an estimate, and
// passes on what that estimate adds to the message that it came from.
#pragma once

#include "design/ridge_solver.hpp"
#include "solve/method.hpp"

namespace glmamp {

struct Message {
  Vector mean;       // h
  double precision;  // Q
};

class Mlvamp final : public Method {
 public:
  Mlvamp(const Problem& problem, const RidgeSolver& linear, Message to_penalty, Message from_loss, double damping);

  const char* name() const override { return "mlvamp"; }
  Outcome step() override;
  Index patience() const override { return 200; }
  std::optional<Vector> inspect(std::string_view name) const override;

 private:
  // The mean of lambda^power / (Q2x + lambda Q2z) over `count` eigenvalues, zeros included.
  double spectral_mean(int power, double q2x, double q2z, Index count) const;
  Message damped(const Message& previous, Message next) const;

  const Problem& problem_;
  const RidgeSolver& linear_;
  double damping_;
  Message m1x_, m2x_, m1z_, m2z_;
  double distance_ = not_a_number, lipschitz_x_ = not_a_number, lipschitz_z_ = not_a_number;
};

}  // namespace glmamp
