// A sample of the settings of bench/coverage.cpp.
#include <gtest/gtest.h>

#include "infer/simulation.hpp"

using namespace simulation;

namespace {

void expect_calibrated(const Tally& tally) {
  EXPECT_NEAR(tally.coverage(), 95, 1.5);
  EXPECT_NEAR(tally.size(), 5, 1);
  EXPECT_LT(tally.withheld(), 2);
}

TEST(Coverage, HoldsWhereClassicalIntervalsFail) {
  for (const Setting& setting :
       {Setting{"huber", 400, 200, "correlated", "t3"}, Setting{"logistic", 1000, 200, "correlated"}}) {
    SCOPED_TRACE(setting.loss);
    const Study study(setting, 100);
    expect_calibrated(study.corrected);
    EXPECT_GT(study.classical.size(), 7);
  }
}

TEST(Coverage, HoldsForEveryLoss) {
  for (const Setting& setting :
       {Setting{"square", 200, 100, "0/1/2", "t3"}, Setting{"poisson", 400, 200, "0/1/2"},
        Setting{"logcosh", 300, 90, "gaussian", "t3"}, Setting{"absolute", 400, 100, "correlated", "t3"},
        Setting{"quantile", 400, 80, "0/1/2"}, Setting{"huber", 500, 5, "0/1/2", "t3"},
        Setting{"logistic", 500, 25, "0/1/2"}}) {
    SCOPED_TRACE(setting.loss);
    expect_calibrated(Study(setting, 15000 / setting.columns).corrected);
  }
}

TEST(Coverage, HoldsForAQuantileInAHeavyTail) {
  expect_calibrated(Study({"quantile", 400, 160, "gaussian", "cauchy"}, 150).corrected);
}

TEST(Coverage, HoldsForDebiasedFitsWithMoreColumnsThanRows) {
  for (const auto& [loss, lambda, alpha] : {std::tuple("square", 0.15, 1.0), std::tuple("square", 1.0, 0.0),
                                            std::tuple("huber", 0.2, 0.5), std::tuple("logistic", 0.04, 1.0)}) {
    SCOPED_TRACE(loss);
    const auto penalise = [l = lambda, a = alpha](Fit& fit) { fit.set("lambda", l).set("alpha", a); };
    expect_calibrated(Study({loss, 300, 600, "gaussian", "t3", 0.02}, 30, penalise).corrected);
  }
}

// Sur and Candes's setting, where state evolution gives 1.499.
TEST(Coverage, TheLogisticInflationIsTheTheorys) {
  double mean = 0;
  for (int seed = 0; seed < 8; ++seed) mean += Data({"logistic", 2000, 400}, seed).fit().run().number("inflation") / 8;
  EXPECT_NEAR(mean, 1.499, 0.04);
}

TEST(Coverage, TheRescaledLikelihoodRatioHasItsSize) {
  constexpr int repeats = 1500;
  double corrected = 0;
  double classical = 0;
  for (int seed = 0; seed < repeats; ++seed) {
    const Data data({"logistic", 300, 45, "gaussian", "", 0.5, 1.5}, seed);
    Numbers tested(45);
    for (int j = 0, left = 3; left > 0; ++j) left -= static_cast<int>(tested[j] = data.truth[j] == 0 ? 1 : 0);
    Fit fit = data.fit().set("tested", tested).run();
    corrected += fit.number("lr_p_value") < 0.05 ? 100.0 / repeats : 0;
    classical += fit.set("inference", "classical").number("lr_p_value") < 0.05 ? 100.0 / repeats : 0;
  }
  EXPECT_NEAR(corrected, 5, 1.5);  // the sampling error is 0.56
  EXPECT_GT(classical, 8);
}

}  // namespace
