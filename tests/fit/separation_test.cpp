// Data that are separated by construction, and their twins that are not.
#include <gtest/gtest.h>

#include "fit/random_cases.hpp"
#include "fit/reference.hpp"

namespace support {
namespace {

// A factor beside three numbers, with so strong a signal that most losses are flat at the optimum.
Problem strong_signal(const char* loss, Random& random) {
  constexpr int n = 300;
  Problem problem = make_problem(loss, Columns::levels, n, 32, random);
  problem.x.rightCols(3) = random.normals(n, 3).cast<float>().cast<double>();
  const VectorXd z = problem.x.rightCols(3).rowwise().sum() / std::sqrt(3);
  problem.y = z.unaryExpr([&](double signal) {
    if (problem.classifies()) return random.chance(1 / (1 + std::exp(-14 * signal))) ? 1.0 : -1.0;
    return random.count(std::exp(std::min(5 * signal - 3, 8.0)));
  });
  if (random.chance(0.5)) problem.weights = VectorXd::NullaryExpr(n, [&] { return random.log_uniform(1e-2, 1e2); });
  return problem;
}

// Overwrites the first rows with pairs that pin every coefficient: rows with each outcome, or with events.
void pin(Problem& problem) {
  const auto p = problem.x.cols();
  for (int j = 0; j <= p; ++j) {
    problem.x.middleRows(2 * j, 2).setZero();
    if (j < p) problem.x.col(j).segment(2 * j, 2).setOnes();
    problem.y.segment(2 * j, 2) << 1, problem.classifies() ? -1 : 2;
  }
}

Fit any_way(const Problem& problem, Random& random) {
  Fit fit = make_fit(problem, all_layouts[random.below(7)]);
  if (random.chance(0.2)) fit.set("memory_limit", 0);
  return random.chance(0.3) ? fit.set("tol", 1e-3) : fit;
}

TEST(Separation, ALevelWithOneOutcomeIsFoundHoweverFlatItsRowsAre) {
  for_each_seed(80, [](uint64_t seed) {
    Random random(seed);
    Problem problem = strong_signal(seed % 4 == 0 ? "poisson" : "logistic", random);
    // The level's rows lie far out on their own side already.
    const auto inside = problem.x.col(28).array() != 0;
    problem.x.col(29) = inside.select(-8, problem.x.col(29));
    problem.y = inside.select(problem.classifies() ? -1 : 0, problem.y);
    EXPECT_EQ(any_way(problem, random).run().outcome(), GLMAMP_NO_FINITE_SOLUTION) << "case " << seed;
  });
}

TEST(Separation, PinnedCoefficientsConverge) {
  for_each_seed(40, [](uint64_t seed) {
    Random random(seed);
    Problem problem = strong_signal(seed % 4 == 0 ? "poisson" : "logistic", random);
    pin(problem);
    expect_optimum({problem, {}, 1e-3, false}, seed, any_way(problem, random).run());
    EXPECT_EQ(make_fit(problem).run().outcome(), GLMAMP_CONVERGED) << "case " << seed;
  });
}

// Offsets flatten three rows from the start, and only their columns can move them. Their margins change by a + 10 b,
// a - b and b - a: only a = b recedes, which is not where the sum of the rows points.
TEST(Separation, ADirectionThatOnlyFlatRowsSeeIsFound) {
  const auto outcome = [](double last, double upper) {
    const MatrixXd x{{0, 0}, {0, 0}, {0, 0}, {1, 10}, {1, -1}, {-1, last}};
    Fit fit = Fit(make_design(x), {0, 1, 1, 1, 1, 1}).set("loss", "logistic").set("upper", {inf, upper});
    return fit.set("offset", {0, 0, 0, 80, 80, 80}).run().outcome();
  };
  EXPECT_EQ(outcome(1, inf), GLMAMP_NO_FINITE_SOLUTION);
  EXPECT_EQ(outcome(0.9, inf), GLMAMP_CONVERGED);
  EXPECT_EQ(outcome(1, 5), GLMAMP_CONVERGED);
}

TEST(Separation, ProportionsPinTheirRows) {
  const MatrixXd x = VectorXd{{-1, 0, 1}};
  EXPECT_EQ(Fit(make_design(x), {0, 0.5, 1}).set("loss", "logistic").run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
  EXPECT_EQ(Fit(make_design(x), {0.01, 0.5, 1}).set("loss", "logistic").run().outcome(), GLMAMP_CONVERGED);
}

}  // namespace
}  // namespace support
