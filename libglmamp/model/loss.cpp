#include "model/loss.hpp"

#include "core/error.hpp"
#include "model/losses/forms.hpp"
#include "model/losses/hinge.hpp"
#include "model/losses/huber.hpp"
#include "model/losses/logcosh.hpp"
#include "model/losses/logistic.hpp"
#include "model/losses/poisson.hpp"
#include "model/losses/quantile.hpp"
#include "model/losses/square.hpp"

namespace glmamp {
namespace {

// Applies a scalar loss to arrays.
template <class Scalar>
class BuiltinLoss final : public Loss {
 public:
  explicit BuiltinLoss(Scalar scalar) : scalar_(scalar) {}

  LossTraits traits() const override { return Scalar::traits; }

  void value(In y, In z, Out value) const override {
    for (std::size_t i = 0; i < y.size(); ++i) value[i] = scalar_.value(y[i], z[i]);
  }
  void prox(In y, In point, In step, std::span<Proximal> result) const override {
    for (std::size_t i = 0; i < y.size(); ++i) result[i] = scalar_.prox(y[i], point[i], step[i]);
  }
  void derivatives(In y, In z, Out first, Out second) const override {
    if constexpr (Scalar::traits.smooth) {
      for (std::size_t i = 0; i < y.size(); ++i) std::tie(first[i], second[i]) = scalar_.derivatives(y[i], z[i]);
    } else {
      throw std::logic_error("a loss with a kink has no derivatives");
    }
  }
  void conjugate(In y, In score, Out value) const override {
    for (std::size_t i = 0; i < y.size(); ++i) value[i] = scalar_.conjugate(y[i], score[i]);
  }
  std::vector<double> kinks(double y, double step) const override { return scalar_.kinks(y, step); }
  double response(double z) const override { return scalar_.response(z); }

 private:
  Scalar scalar_;
};

template <class Scalar>
std::unique_ptr<Loss> builtin(Scalar scalar) {
  return std::make_unique<BuiltinLoss<Scalar>>(scalar);
}

}  // namespace

std::unique_ptr<Loss> make_loss(std::string_view name, const LossParameters& parameters) {
  using namespace losses;
  if (name == "square") return builtin(OfResidual<Square>{});
  if (name == "huber") return builtin(OfResidual<Huber>{{parameters.bend}});
  if (name == "logcosh") return builtin(OfResidual<LogCosh>{{parameters.bend}});
  if (name == "absolute") return builtin(OfResidual<Quantile>{{-1, 1}});
  if (name == "quantile") return builtin(OfResidual<Quantile>{{parameters.tau - 1, parameters.tau}});
  if (name == "logistic") return builtin(Logistic{});
  if (name == "hinge") return builtin(OfMargin<Hinge>{});
  if (name == "poisson") return builtin(Poisson{});
  fail("loss is \"", name, "\", but must be one of ", loss_names);
}

}  // namespace glmamp
