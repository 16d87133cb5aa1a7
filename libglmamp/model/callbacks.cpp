#include "model/callbacks.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace glmamp {
namespace {

template <class Interface>
class Calling : public Interface {
 public:
  Calling(const ConvexCallbacks& callbacks, const char* role) : callbacks_(callbacks), role_(role) {}

  void value(In label, In point, Out value) const override {
    std::ranges::fill(value, not_a_number);
    const int code = callbacks_.value(callbacks_.context, std::ssize(label), label.data(), point.data(), value.data());
    require<CallbackFailed>(code == 0, "the ", role_, "'s value callback failed with code ", code);
    for (std::size_t k = 0; k < label.size(); ++k) {
      require<CallbackFailed>(value[k] > -infinity || !std::isfinite(point[k]), "the ", role_,
                              "'s value callback returned ", value[k], " at the point ", point[k]);
    }
  }

  void prox(In label, In point, In step, std::span<Proximal> result) const override {
    std::vector<double> prox(label.size(), not_a_number);
    std::vector<double> slope(label.size(), not_a_number);
    const int code = callbacks_.prox(callbacks_.context, std::ssize(label), label.data(), point.data(), step.data(),
                                     prox.data(), slope.data());
    require<CallbackFailed>(code == 0, "the ", role_, "'s prox callback failed with code ", code);
    for (std::size_t k = 0; k < label.size(); ++k) {
      const bool valid = std::isfinite(prox[k]) && slope[k] >= -1e-9 && slope[k] <= 1 + 1e-9;
      require<CallbackFailed>(valid || !std::isfinite(point[k]), "the ", role_, "'s prox callback returned ", prox[k],
                              " with slope ", slope[k], " at the point ", point[k],
                              ", but must return a finite number and a slope in [0, 1]");
      const double clamped = std::clamp(slope[k], 0.0, 1.0);
      result[k] = {prox[k], (point[k] - prox[k]) / step[k], clamped, (1 - clamped) / step[k]};
    }
  }

 private:
  ConvexCallbacks callbacks_;
  const char* role_;
};

class CallbackLoss final : public Calling<Loss> {
 public:
  using Calling::Calling;

  LossTraits traits() const override { return {.form = LossForm::general, .from_callback = true}; }
  void derivatives(In /*y*/, In /*z*/, Out /*first*/, Out /*second*/) const override {
    throw std::logic_error("a callback loss has no derivatives");
  }
  void conjugate(In /*y*/, In /*score*/, Out /*value*/) const override {
    throw std::logic_error("a callback loss has no conjugate");
  }
  std::vector<double> kinks(double /*y*/, double /*step*/) const override { return {}; }
  double response(double z) const override { return z; }
};

}  // namespace

std::unique_ptr<Loss> make_loss(const ConvexCallbacks& callbacks) {
  return std::make_unique<CallbackLoss>(callbacks, "loss");
}

std::unique_ptr<Convex> make_penalty(const ConvexCallbacks& callbacks) {
  return std::make_unique<Calling<Convex>>(callbacks, "penalty");
}

}  // namespace glmamp
