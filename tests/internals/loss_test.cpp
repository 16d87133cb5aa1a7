// One contract for every loss: its parts must agree with its value, by finite differences and by definition.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "model/elastic_net.hpp"
#include "model/loss.hpp"

namespace glmamp {
namespace {

class EveryLoss : public testing::TestWithParam<const char*> {
 protected:
  std::vector<double> responses() const {
    if (loss->traits().form == LossForm::margin) return {-1, 1};
    return {0, 2.5};
  }
  double value(double y, double z) const {
    double result = 0;
    loss->value({&y, 1}, {&z, 1}, {&result, 1});
    return result;
  }
  Proximal prox(double y, double h, double step) const {
    Proximal result{};
    loss->prox({&y, 1}, {&h, 1}, {&step, 1}, {&result, 1});
    return result;
  }

  std::unique_ptr<Loss> loss = make_loss(GetParam(), {.bend = 0.8, .tau = 0.3});
  const std::vector<double> points{-31.7, -4.1, -0.93, -0.11, 0.07, 0.61, 1.9, 2.45, 6.3, 27.1};
  const std::vector<double> steps{1e-3, 0.37, 1.3, 45.0, 1e6};
};

TEST_P(EveryLoss, ProxMinimisesItsObjective) {
  for (const double y : responses()) {
    for (const double h : points) {
      for (const double step : steps) {
        const Proximal at = prox(y, h, step);
        const auto objective = [&](double z) { return value(y, z) + square(z - h) / (2 * step); };
        for (const double move : {-1e-4, 1e-4}) EXPECT_LE(objective(at.point), objective(at.point + move) + 1e-13);
        EXPECT_NEAR(at.score, (h - at.point) / step, 1e-10 * (1 + std::abs(at.score)));
        EXPECT_NEAR(at.slope, (prox(y, h + 1e-6, step).point - prox(y, h - 1e-6, step).point) / 2e-6, 1e-6);
        EXPECT_NEAR(at.slope + step * at.curvature, 1, 1e-14);
      }
    }
  }
}

TEST_P(EveryLoss, ConjugateMeetsFenchelsEquality) {
  for (const double y : responses()) {
    for (const double h : points) {
      const Proximal at = prox(y, h, 0.37);
      double conjugate = 0;
      loss->conjugate({&y, 1}, {&at.score, 1}, {&conjugate, 1});
      EXPECT_NEAR(value(y, at.point) + conjugate, at.score * at.point, 1e-11 * (1 + h * h));
    }
  }
}

TEST_P(EveryLoss, DerivativesOrKinksMatchFiniteDifferences) {
  for (const double y : responses()) {
    for (const double kink : loss->kinks(y, 0.37)) {
      EXPECT_GT(std::abs(prox(y, kink - 1e-9, 0.37).slope - prox(y, kink + 1e-9, 0.37).slope), 0.1);
    }
    if (!loss->traits().smooth) continue;
    for (const double z : {-4.1, -0.11, 0.61, 2.45}) {
      double first = 0;
      double second = 0;
      loss->derivatives({&y, 1}, {&z, 1}, {&first, 1}, {&second, 1});
      EXPECT_NEAR(first, (value(y, z + 1e-6) - value(y, z - 1e-6)) / 2e-6, 1e-7);
      EXPECT_NEAR(second, (value(y, z + 1e-4) - 2 * value(y, z) + value(y, z - 1e-4)) / 1e-8, 1e-5);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Losses, EveryLoss,
                         testing::Values("square", "huber", "logcosh", "absolute", "quantile", "logistic", "hinge",
                                         "poisson"),
                         [](const auto& named) { return std::string(named.param); });

TEST(ElasticNet, ProxAndConjugateMatchAGridSearch) {
  for (const ElasticNet penalty : {ElasticNet{0.5, 0.3}, ElasticNet{0.5, 0, -1, 2}, ElasticNet{0, 1, 0.25, 3}}) {
    for (const double h : {-2.0, -0.2, 0.4, 1.1, 2.2}) {
      double envelope = infinity;
      double conjugate = -infinity;
      for (int k = -80000; k <= 80000; ++k) {
        const double x = penalty.clamp(k * 1e-4);
        envelope = std::min(envelope, penalty.value(x) + square(x - h) / 1.4);
        conjugate = std::max(conjugate, h * x - penalty.value(x));
      }
      const Proximal at = penalty.prox(h, 0.7);
      EXPECT_NEAR(penalty.value(at.point) + square(at.point - h) / 1.4, envelope, 1e-8);
      EXPECT_NEAR(penalty.nearest_subgradient(at.point, at.score), (h - at.point) / 0.7, 1e-14);
      EXPECT_NEAR(penalty.conjugate(h), conjugate, 1e-8);
    }
  }
}

}  // namespace
}  // namespace glmamp
