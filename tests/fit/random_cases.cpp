#include "fit/random_cases.hpp"

#include <gtest/gtest.h>

#include "fit/reference.hpp"

namespace support {
namespace {

void vary_penalty(Problem& problem, Random& random) {
  const auto p = problem.x.cols();
  const int kind = random.below(4);
  const double least = random.chance(0.1) ? 1e-7 : 3e-3;
  if (kind % 2 == 1) problem.l1 = problem.l1_unit() * random.log_uniform(least, 1);
  if (kind >= 2) problem.l2 = problem.weights.sum() * random.log_uniform(least / 10, 3);
  if (random.chance(0.25)) {
    for (double& factor : problem.factors)
      factor = random.chance(0.1) ? 0 : random.chance(0.1) ? inf : random.log_uniform(0.1, 10);
  }
  if (random.chance(0.1))
    problem.lower.setZero();
  else if (random.chance(0.2)) {
    for (int j = 0; j < p; ++j) {
      if (random.chance(0.5))
        problem.lower[j] = problem.factors[j] < inf && random.chance(0.1) ? 0.01 : -random.uniform(0, 0.3);
      if (random.chance(0.5)) problem.upper[j] = 0.01 + random.uniform(0, 0.3);
    }
  }
}

// Whether the reference solver, which a faint ridge keeps finite, has run far out on a loss that flattens.
bool looks_separable(const Problem& problem, const VectorXd& reference) {
  const VectorXd z = (problem.weights.array() > 0).select(predictors(problem, reference), 0);
  return (problem.loss == "logistic" && z.cwiseAbs().maxCoeff() > 18) ||
         (problem.loss == "poisson" && z.minCoeff() < -18);
}

}  // namespace

Case draw(uint64_t seed) {
  Random random(seed);
  const int size = random.chance(0.04) ? 260 : random.chance(0.3) ? 90 : 24;
  const int n = 2 + random.below(size * (random.chance(0.3) ? 4 : 1));
  const int p = 1 + random.below(size);
  return draw(all_losses[random.below(8)], n, p, random);
}

Case draw(const char* loss, int n, int p, Random& random) {
  Case drawn{make_problem(loss, static_cast<Columns>(random.below(6)), n, p, random), all_layouts[random.below(7)],
             random.chance(0.3) ? 1e-10 : 1e-6, random.chance(0.1)};
  Problem& problem = drawn.problem;
  problem.intercept = random.chance(0.7);
  problem.standardize = random.chance(0.3);
  problem.bend = random.log_uniform(0.05, 3);
  problem.tau = random.uniform(0.05, 0.95);
  if (random.chance(0.3)) {
    for (double& weight : problem.weights.segment(1, n - 2))
      weight = random.chance(0.15) ? 0 : random.log_uniform(0.1, 10);
  }
  if (random.chance(0.2)) problem.offset = random.normals(n, 1) / 2;
  if (random.chance(0.2)) problem.x.rowwise() += random.normals(1, p).row(0).array().round().matrix() * 8;
  if (random.chance(0.2)) {
    for (auto column : problem.x.colwise()) column *= std::ldexp(1, random.below(21) - 10);
  }
  vary_penalty(problem, random);
  return drawn;
}

void expect_optimum(const Case& drawn, uint64_t seed, Fit& fit) {
  const Problem& problem = drawn.problem;
  SCOPED_TRACE(testing::Message() << "case " << seed << ": " << problem.loss << " " << problem.x.rows() << "x"
                                  << problem.x.cols() << " l1 " << problem.l1 << " l2 " << problem.l2 << " tol "
                                  << drawn.tol << " layout " << static_cast<int>(drawn.layout)
                                  << (drawn.capped ? " capped" : "") << ": " << fit.text("outcome") << " by "
                                  << fit.text("methods") << " in " << fit.number("iterations") << ", certificate "
                                  << fit.number("certificate"));

  const VectorXd reference = reference_solution(problem);
  if (fit.outcome() == GLMAMP_NO_FINITE_SOLUTION) {
    EXPECT_TRUE(looks_separable(problem, reference));
    return;
  }
  ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  const double reached = objective(problem, vector(fit.estimates()));
  const double best = objective(problem, reference);
  // A perfect fit has no relative error, so the rounding of the predictors sets a floor.
  const VectorXd estimates = vector(fit.estimates());
  const VectorXd sizes =
      (problem.x.cwiseAbs() * estimates.tail(problem.x.cols()).cwiseAbs()).array() + std::abs(estimates[0]) + 1;
  const double rounding = 1e-13 * problem.weights.dot(sizes);
  EXPECT_LE(reached - best, drawn.tol * std::abs(best) + rounding);
  EXPECT_NEAR(fit.number("objective"), reached, 1e-11 * std::abs(best) + rounding);
  if (const double gap = fit.number("gap"); !std::isnan(gap)) {
    EXPECT_LE(reached - best, gap + 1e-13 * std::abs(best) + rounding);
  }
}

void for_each_seed(unsigned long count, const std::function<void(uint64_t)>& visit) {
  unsigned long first = 0;
  if (const char* chosen = std::getenv("GLMAMP_CASES")) {
    ASSERT_EQ(std::sscanf(chosen, "%lu:%lu", &first, &count), 2);
  }
  for (uint64_t seed = first; seed < first + count; ++seed) visit(seed);
}

}  // namespace support
