// Fits that begin somewhere else than at zero: far away, at the optimum, or where a cancelled run left off.
#include <gtest/gtest.h>

#include "fit/reference.hpp"

namespace support {
namespace {

void expect_reference(Fit& fit, const Problem& problem) {
  ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED) << fit.text("outcome");
  const double best = objective(problem, reference_solution(problem));
  EXPECT_NEAR(objective(problem, vector(fit.estimates())), best, 1e-6 * std::abs(best));
  EXPECT_NEAR(fit.number("objective"), best, 1e-6 * std::abs(best));
  EXPECT_LT(fit.number("certificate"), 1e-4);
}

TEST(Restart, ASaturatedStartIsNotMistakenForSeparation) {
  for (const char* loss : {"logistic", "poisson"}) {
    Random random(1);
    Problem problem = make_problem(loss, Columns::independent, 200, 5, random);
    expect_reference(make_fit(problem).set("start", Numbers(5, problem.classifies() ? 300 : -8)).run(), problem);

    problem.intercept = false;
    problem.x.col(0).setOnes();
    problem.offset.setConstant(-30);
    expect_reference(make_fit(problem).run(), problem);
  }
}

TEST(Restart, AHugeStartLeavesNoRoundingBehind) {
  for (const double l2 : {0.0, 5.0}) {
    Random random(2);
    Problem problem = make_problem("square", Columns::independent, 300, 80, random);
    problem.l2 = l2;
    Fit fit = make_fit(problem).set("warm_start", 1).respond(numbers(1e15 * problem.y)).run();
    expect_reference(fit.respond(numbers(problem.y)).run(), problem);
  }
}

TEST(Restart, AStartAtTheOptimumIsCertified) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Problem problem = make_problem(all_losses[seed % 8], Columns::independent, 80, 6, random);
    problem.l1 = seed % 3 == 0 ? 0 : 0.1 * problem.l1_unit();
    Fit fit = make_fit(problem).set("warm_start", 1).run();
    expect_reference(fit, problem);
    expect_reference(fit.set("l1", problem.l1).run(), problem);
  }
}

TEST(Restart, WideHuberFitsWithAnEstimatedScaleInterpolate) {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Problem problem = make_problem("huber", Columns::independent, 30, 70, random);
    Fit fit = Fit(make_design(problem.x), numbers(problem.y)).set("loss", "huber").run();
    EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_LT((predictors(problem, vector(fit.estimates())) - problem.y).norm(), 1e-9);
  }
}

TEST(Restart, CancellingAfterAnyIterationOfTheScaleSearchChangesNothing) {
  Random random(3);
  const Problem problem = make_problem("huber", Columns::independent, 300, 3, random);
  const auto unscaled = [&] { return Fit(make_design(problem.x), numbers(problem.y)).set("loss", "huber"); };
  Fit whole = unscaled().run();
  ASSERT_GT(whole.number("iterations"), 3);
  for (int steps = 1; steps < whole.number("iterations"); ++steps) {
    Fit fit = unscaled().set("max_iterations", steps).run().set("max_iterations", 1000);
    glmamp_fit_cancel(fit.get());
    EXPECT_EQ(fit.run().outcome(), GLMAMP_CANCELLED);
    EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
    EXPECT_LT((vector(fit.estimates()) - vector(whole.estimates())).norm(), 1e-7);
  }
}

}  // namespace
}  // namespace support
