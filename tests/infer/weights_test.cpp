// What weights mean for tests, checked by data sets that must agree.
#include <gtest/gtest.h>

#include "infer/simulation.hpp"

namespace simulation {
namespace {

constexpr const char* tested_losses[] = {"square", "huber", "logcosh", "absolute", "quantile", "logistic", "poisson"};

void expect_same_inference(Fit a, Fit b, double tolerance = 1e-6) {
  a.run();
  b.run();
  for (const char* name : {"estimates", "standard_errors", "p_values"}) {
    const VectorXd expected = vector(b.vector(name));
    ASSERT_TRUE(expected.allFinite()) << b.text("inference_note");
    EXPECT_LE((vector(a.vector(name)) - expected).norm(), tolerance * expected.norm()) << name;
  }
}

VectorXd whole_weights(int count) {
  return VectorXd::NullaryExpr(count, [](Eigen::Index i) { return 1.0 + i * i % 7; });
}

std::vector<int> repeated_rows(const VectorXd& counts) {
  std::vector<int> rows;
  for (int i = 0; i < counts.size(); ++i) rows.insert(rows.end(), static_cast<int>(counts[i]), i);
  return rows;
}

TEST(Weights, MultiplyingRelativeOnesChangesNoTest) {
  for (const std::string loss : tested_losses) {
    SCOPED_TRACE(loss);
    const Data data({loss, 300, 4}, 1);
    const auto weighted = [&](double factor) { return data.fit().set("weights", list(factor * whole_weights(300))); };
    Fit whole = weighted(1000);
    if (loss == "logistic") whole.set("weight_type", "relative");
    expect_same_inference(whole, weighted(0.37));
    expect_same_inference(weighted(1e-10), weighted(0.37));
    EXPECT_EQ(whole.text("weight_type"), "relative");
  }
}

TEST(Weights, CountsAreRepeatedRows) {
  const VectorXd counts = whole_weights(200);
  const std::vector<int> rows = repeated_rows(counts);
  for (const std::string loss : {"square", "huber", "logcosh", "logistic", "poisson"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 200, 4}, 2);
    Fit counted = data.fit().set("weights", list(counts));
    if (loss != "logistic") counted.set("weight_type", "counts");
    expect_same_inference(counted, data.fit().give(design_of(data.x(rows, Eigen::all))).respond(list(data.y(rows))));
    EXPECT_EQ(counted.text("weight_type"), loss == "logistic" ? "trials" : "counts");
    EXPECT_THROW(counted.set("weight_type", "counts").set("weights", list(counts / 2)).run(), support::Failure);
  }
}

TEST(Weights, ARateWeightedByItsExposureIsTheCountWithAnOffset) {
  const Data data({"poisson", 200, 20, "0/1/2"}, 3);
  const VectorXd exposures = whole_weights(200).array().cube();
  expect_same_inference(data.fit().respond(list(data.y.cwiseQuotient(exposures))).set("weights", list(exposures)),
                        data.fit().set("offset", list(exposures.array().log())));
}

TEST(Weights, GroupedTrialsAreTheirSingleTrials) {
  const VectorXd trials = whole_weights(100);
  const std::vector<int> rows = repeated_rows(trials);
  const Data data({"logistic", 100, 8}, 4);
  const MatrixXd x = data.x(rows, Eigen::all);
  VectorXd y(x.rows());
  VectorXd successes = VectorXd::Zero(100);
  for (int k = 0; k < y.size(); ++k) successes[rows[k]] += y[k] = k % 4 == 0 ? 1 - data.y[rows[k]] : data.y[rows[k]];
  const Fit single = fit_of(x, y).set("loss", "logistic");
  expect_same_inference(data.fit().respond(list(successes)).set("failures", list(trials - successes)), single);
  expect_same_inference(data.fit().respond(list(successes.cwiseQuotient(trials))).set("weights", list(trials)), single);
}

TEST(Weights, ATrueNullKeepsItsSizeUnderLargeWholeWeights) {
  const VectorXd weights = 1000 * whole_weights(200).array().square();
  for (const char* loss : {"huber", "absolute"}) {
    const Study study({loss, 200, 8, "0/1/2", "t3"}, 250, [&](Fit& fit) { fit.set("weights", list(weights)); });
    EXPECT_NEAR(study.corrected.size(), 5, 2.1) << loss;  // three standard errors of 1000 tests
  }
}

}  // namespace
}  // namespace simulation
