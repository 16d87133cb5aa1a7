// What must hold of any problem.
#include <gtest/gtest.h>

#include "fit/random_cases.hpp"
#include "fit/reference.hpp"

namespace support {
namespace {

TEST(Property, RandomProblemsReachTheReferenceOptimum) {
  for_each_seed(500, [](uint64_t seed) {
    const Case drawn = draw(seed);
    Fit fit = make_fit(drawn.problem, drawn.layout).set("tol", drawn.tol);
    if (drawn.capped) fit.set("memory_limit", 0);
    expect_optimum(drawn, seed, fit.run());
  });
}

// These have methods of their own. A nearly perfect fit is where the normal equations lose their digits.
TEST(Property, TallProblemsReachTheReferenceOptimum) {
  for_each_seed(60, [](uint64_t seed) {
    Random random(seed);
    const int p = 20 + random.below(10);
    Case drawn = seed % 12 == 0 ? draw("logistic", 5100, p + 5, random) : draw("square", 2100, p, random);
    Problem& problem = drawn.problem;
    if (seed % 6 == 1) problem.y = problem.x * random.normals(p, 1) + random.log_uniform(1e-7, 1e-2) * problem.y;
    expect_optimum(drawn, seed, make_fit(problem, drawn.layout).set("tol", drawn.tol).run());
  });
}

// Whole numbers stay exact beside a large mean, but that mean itself does not.
TEST(Property, ATallFitIsTheSameBesideALargeMean) {
  Random random(1);
  Problem problem = make_problem("square", Columns::genotypes, 10000, 6, random);
  problem.y = problem.x * random.normals(6, 1) + 0.01 * random.normals(10000, 1);
  const double best = objective(problem, reference_solution(problem));
  problem.x.array() += 1e13;
  EXPECT_NEAR(make_fit(problem).run().number("objective"), best, 1e-6 * best);
}

// The pair's difference carries a signal, which rounding in X'X hides in part.
TEST(Property, ATallLassoUsesANearlyCollinearPair) {
  for (int digits = 4; digits <= 7; ++digits) {
    Random random(digits);
    Problem problem = make_problem("square", Columns::independent, 6000, 8, random);
    const VectorXd difference = random.normals(6000, 1);
    problem.y += 0.05 * difference;
    problem.x.col(0) = problem.x.col(1) + std::pow(10, -digits) * difference;
    problem.l1 = std::pow(10, -digits - 2);
    // The same predictors from columns that are well apart.
    Problem apart = problem;
    apart.x.col(0) = difference;
    apart.l1 = 0;
    VectorXd feasible = reference_solution(apart);
    feasible[2] -= feasible[1] *= std::pow(10, digits);
    Fit fit = make_fit(problem).run();
    EXPECT_LT(objective(problem, vector(fit.estimates())), (1 + 1e-6) * objective(problem, feasible)) << digits;
  }
}

// A ridge term makes the coefficients unique, and standardising makes the penalty follow a column's scale.
TEST(Property, OrderAndScaleChangeNothing) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const int n = 20 + random.below(100);
    const int p = 2 + random.below(90);
    Problem problem = make_problem(all_losses[seed % 8], static_cast<Columns>(random.below(6)), n, p, random);
    problem.standardize = true;
    problem.weights = random.normals(n, 1).cwiseAbs();
    problem.l1 = random.chance(0.5) ? 0.1 * problem.l1_unit() : 0;
    problem.l2 = 0.1 * n;

    const auto shuffled = [&](int count) {
      Eigen::VectorXi order = Eigen::VectorXi::LinSpaced(count, 0, count - 1);
      for (int k = 1; k < count; ++k) std::swap(order[k], order[random.below(k + 1)]);
      return order;
    };
    const Eigen::VectorXi rows = shuffled(n);
    const Eigen::VectorXi columns = shuffled(p);
    const VectorXd scales = VectorXd::NullaryExpr(p, [&] { return std::ldexp(1, random.below(41) - 20); });
    Problem changed = problem;
    changed.x = problem.x(rows, columns) * scales.asDiagonal();
    changed.y = problem.y(rows);
    changed.weights = problem.weights(rows);

    const auto coefficients = [&](const Problem& given) {
      return vector(make_fit(given, all_layouts[random.below(7)]).set("tol", 1e-11).run().vector("coefficients"));
    };
    const VectorXd expected = coefficients(problem)(columns);
    EXPECT_LT((coefficients(changed).cwiseProduct(scales) - expected).norm(), 1e-4) << "seed " << seed;
  }
}

}  // namespace
}  // namespace support
