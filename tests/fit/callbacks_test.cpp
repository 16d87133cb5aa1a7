// Losses and penalties that the caller defines.
#include <gtest/gtest.h>

#include "fit/reference.hpp"

namespace support {
namespace {

// A function of point - label (a loss) or of the point alone (a penalty): ridge/2 r^2 + max(|r| - tube, 0) slope.
struct Tube {
  bool is_loss;
  double slope, tube = 0, ridge = 0;

  static int value(void* context, int64_t count, const double* label, const double* point, double* value) {
    const Tube& f = *static_cast<Tube*>(context);
    for (int64_t k = 0; k < count; ++k) {
      const double r = point[k] - (f.is_loss ? label[k] : 0);
      value[k] = f.ridge * r * r / 2 + (std::abs(r) > f.tube ? f.slope * (std::abs(r) - f.tube) : 0);
    }
    return 0;
  }
  static int prox(void* context, int64_t count, const double* label, const double* point, const double* step,
                  double* prox, double* slope) {
    const Tube& f = *static_cast<Tube*>(context);
    for (int64_t k = 0; k < count; ++k) {
      const double centre = f.is_loss ? label[k] : 0;
      const double h = std::abs(point[k] - centre);
      const double shrink = 1 / (1 + step[k] * f.ridge);
      const double r = std::min(shrink * h, std::max(f.tube, shrink * (h - step[k] * f.slope)));
      prox[k] = centre + std::copysign(r, point[k] - centre);
      slope[k] = r == f.tube ? 0 : shrink;
    }
    return 0;
  }
};

Fit plain_fit(const Problem& problem) {
  return Fit(make_design(problem.x), numbers(problem.y))
      .set("weights", numbers(problem.weights))
      .set("intercept", problem.intercept);
}
void set_loss(Fit& fit, Tube& loss) {
  fit.check(glmamp_fit_set_loss_callbacks(fit.get(), Tube::value, Tube::prox, &loss));
}
void set_penalty(Fit& fit, Tube& penalty) {
  fit.check(glmamp_fit_set_penalty_callbacks(fit.get(), Tube::value, Tube::prox, &penalty));
}

void expect_optimal(Fit& fit, const Problem& problem, double constant = 0) {
  ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  const double best = objective(problem, reference_solution(problem));
  EXPECT_LE(objective(problem, vector(fit.estimates())), (1 + 1e-6) * best);
  EXPECT_NEAR(fit.number("objective") + constant, best, 1e-6 * best);
  EXPECT_TRUE(std::isnan(fit.number("gap")));
}

TEST(Callbacks, ReproduceTheBuiltInLossesAndPenaltiesInEveryCombination) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool smooth = random.chance(0.5);
    Problem problem = make_problem(smooth ? "square" : "absolute", static_cast<Columns>(seed % 6),
                                   20 + random.below(100), 3 + random.below(60), random);
    problem.weights = random.normals(problem.x.rows(), 1).cwiseAbs();
    problem.standardize = random.chance(0.5);
    problem.l1 = 0.02 * problem.l1_unit();
    problem.l2 = random.below(2);
    problem.factors.head(2) << 0, 2;
    problem.upper[2] = 0.01;
    Tube loss{.is_loss = true, .slope = smooth ? 0.0 : 1.0, .ridge = smooth ? 1.0 : 0.0};
    Tube penalty{.is_loss = false, .slope = problem.l1, .ridge = problem.l2};

    Fit fit = plain_fit(problem)
                  .set("standardize", problem.standardize)
                  .set("penalty_factor", numbers(problem.factors))
                  .set("upper", numbers(problem.upper));
    const int custom = 1 + random.below(3);
    if (custom == 2)
      fit.set("loss", problem.loss.c_str());
    else
      set_loss(fit, loss);
    if (custom == 1)
      fit.set("l1", problem.l1).set("l2", problem.l2);
    else
      set_penalty(fit, penalty);
    expect_optimal(fit.run(), problem);
  }
}

// max(|r| - e, 0) = (|r - e| + |r + e|) / 2 - e, which the reference solver can minimise.
TEST(Callbacks, FitSupportVectorRegression) {
  Random random(1);
  const Problem problem = make_problem("absolute", Columns::correlated, 150, 20, random);
  Tube loss{.is_loss = true, .slope = 1, .tube = 0.5};
  Fit fit = plain_fit(problem).set("l2", 3);
  set_loss(fit, loss);

  Problem doubled = problem;
  doubled.x = problem.x.replicate(2, 1);
  doubled.y = VectorXd(300);
  doubled.y << problem.y.array() - 0.5, problem.y.array() + 0.5;
  doubled.weights = VectorXd::Constant(300, 0.5);
  doubled.offset = VectorXd::Zero(300);
  doubled.l2 = 3;
  expect_optimal(fit.run(), doubled, 150 * 0.5);
}

TEST(Callbacks, SolveBasisPursuitWithALossThatIsAConstraint) {
  Random random(2);
  Problem problem = make_problem("square", Columns::independent, 50, 120, random);
  VectorXd truth = VectorXd::Zero(120);
  truth.head(6) = random.normals(6, 1);
  problem.y = problem.x * truth;
  problem.intercept = false;
  Tube loss{.is_loss = true, .slope = inf};
  Fit fit = plain_fit(problem).set("l1", 1);
  set_loss(fit, loss);
  ASSERT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
  EXPECT_LT((vector(fit.vector("coefficients")) - truth).norm(), 1e-8);
}

TEST(Callbacks, WorkInThePapersSolvers) {
  Random random(3);
  Problem problem = make_problem("square", Columns::independent, 300, 40, random);
  Tube loss{.is_loss = true, .slope = 0, .ridge = 1};
  Fit fit = plain_fit(problem).set("solver", "amp");
  set_loss(fit, loss);
  expect_optimal(fit.run(), problem);

  Tube penalty{.is_loss = false, .slope = problem.l1 = 20};
  set_penalty(fit, penalty);
  expect_optimal(fit.set("solver", "mlvamp").run(), problem);
}

TEST(Callbacks, ThatFailOrReturnNanGiveAStatusAndLeaveTheHandleUsable) {
  Random random(4);
  const Problem problem = make_problem("square", Columns::independent, 30, 3, random);
  Fit fit = plain_fit(problem);
  Tube broken{.is_loss = true, .slope = 1, .ridge = NAN};
  set_loss(fit, broken);
  EXPECT_EQ(glmamp_fit_run(fit.get()), GLMAMP_CALLBACK_FAILED);
  EXPECT_NE(std::string(glmamp_fit_message(fit.get())).find("nan"), std::string::npos);

  const glmamp_prox_callback failing = [](void*, int64_t, const double*, const double*, const double*, double*,
                                          double*) { return 7; };
  Tube loss{.is_loss = true, .slope = 0, .ridge = 1};
  fit.check(glmamp_fit_set_loss_callbacks(fit.get(), Tube::value, failing, &loss));
  EXPECT_EQ(glmamp_fit_run(fit.get()), GLMAMP_CALLBACK_FAILED);
  EXPECT_STREQ(glmamp_fit_message(fit.get()), "the loss's prox callback failed with code 7");

  set_loss(fit, loss);
  expect_optimal(fit.run(), problem);
}

}  // namespace
}  // namespace support
