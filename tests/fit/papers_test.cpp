// The papers' solvers against their equations, written out here with dense matrices.
#include <gtest/gtest.h>

#include <Eigen/LU>
#include <Eigen/QR>

#include "fit/reference.hpp"

namespace support {
namespace {

Problem paper_problem(const char* loss, Columns columns, int n, int p, uint64_t seed) {
  Random random(seed);
  Problem problem = make_problem(loss, columns, n, p, random);
  problem.x /= std::sqrt(n);
  problem.intercept = false;
  return problem;
}

void expect_close(const Numbers& actual, const VectorXd& expected, double tolerance = 1e-9) {
  EXPECT_LT((vector(actual) - expected).norm(), tolerance * (1 + expected.norm()));
}

TEST(RobustAmp, FollowsEquations9To11) {
  const Problem problem = paper_problem("huber", Columns::independent, 400, 80, 1);
  const double delta = 5;
  const auto psi = [&](const VectorXd& r, double b) -> VectorXd {
    return b * (r / (1 + b)).cwiseMax(-problem.bend).cwiseMin(problem.bend);
  };
  const auto mean_slope = [&](const VectorXd& r, double b) {
    return b / (1 + b) * (r.array().abs() <= problem.bend * (1 + b)).cast<double>().mean();
  };
  for (const Layout layout : {Layout::column_major, Layout::row_major, Layout::csc}) {
    Fit fit = make_fit(problem, layout).set("solver", "amp");
    VectorXd theta = VectorXd::Zero(80);
    VectorXd memory = VectorXd::Zero(400);
    for (int t = 0; t < 6; ++t) {
      const VectorXd r = problem.y - problem.x * theta + memory;
      double low = 0;
      double b = 100;
      for (int halving = 0; halving < 100; ++halving)
        (mean_slope(r, (low + b) / 2) < 1 / delta ? low : b) = (low + b) / 2;
      memory = psi(r, b);
      theta += delta * problem.x.transpose() * memory;

      fit.step();
      EXPECT_NEAR(fit.number("b"), b, 1e-12);
      expect_close(fit.vector("adjusted_residuals"), r);
      expect_close(fit.vector("coefficients"), theta);
    }
    EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
    expect_close(fit.vector("coefficients"), reference_solution(problem).tail(80), 1e-7);
  }
}

TEST(RobustAmp, TakesColumnsOfAnyScaleAndAnIntercept) {
  Random random(2);
  Problem problem = make_problem("logcosh", Columns::independent, 500, 40, random);
  problem.x = (problem.x.array() * 30 + 100).matrix();
  Fit fit = make_fit(problem).set("solver", "amp").run();
  ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  EXPECT_LT(optimality_residual(problem, vector(fit.estimates()), 0), 1e-8);
}

TEST(RobustAmp, SaysThatItDivergesOnCorrelatedColumns) {
  const Problem problem = paper_problem("huber", Columns::correlated, 400, 80, 3);
  EXPECT_EQ(make_fit(problem).set("solver", "amp").run().outcome(), GLMAMP_DIVERGED);
  EXPECT_EQ(make_fit(problem).run().outcome(), GLMAMP_CONVERGED);
}

struct Message {
  VectorXd h;
  double q;
};

// One of Algorithm 1's four updates, from an estimate and the mean of its derivative.
Message pass_on(const Message& incoming, const VectorXd& estimate, double mean_derivative) {
  const double chi = mean_derivative / incoming.q;
  const double q = 1 / chi - incoming.q;
  return {(estimate / chi - incoming.q * incoming.h) / q, q};
}

Message mix(const Message& previous, const Message& next, double damping) {
  const double q = damping * previous.q + (1 - damping) * next.q;
  return {(damping * previous.q * previous.h + (1 - damping) * next.q * next.h) / q, q};
}

void follow_algorithm_1(int n, int p, double damping) {
  Problem problem = paper_problem("huber", Columns::independent, n, p, 4);
  problem.l1 = 0.3;
  problem.l2 = 0.2;
  const MatrixXd& f = problem.x;
  Random random(5);
  Message m1x{random.normals(p, 1), 0.7};
  Message m2z{random.normals(n, 1), 1.3};
  Fit fit = make_fit(problem).set("solver", "mlvamp").set("damping", damping);
  fit.set("h1x", numbers(m1x.h)).set("Q1x", m1x.q).set("h2z", numbers(m2z.h)).set("Q2z", m2z.q);

  for (int t = 0; t < 5; ++t) {
    const Eigen::ArrayXd field = m1x.q * m1x.h;
    const VectorXd x1 = field.sign() * (field.abs() - problem.l1).max(0) / (m1x.q + problem.l2);
    const Message m2x = pass_on(m1x, x1, (x1.array() != 0).cast<double>().mean() * m1x.q / (m1x.q + problem.l2));
    const auto covariance = [&]() -> MatrixXd {
      return (m2z.q * f.transpose() * f + m2x.q * MatrixXd::Identity(p, p)).inverse();
    };
    const auto x2 = [&]() -> VectorXd { return covariance() * (m2x.q * m2x.h + m2z.q * f.transpose() * m2z.h); };
    const Message m1z = pass_on(m2z, f * x2(), m2z.q * (f * covariance() * f.transpose()).trace() / n);

    const double b = 1 / m1z.q;
    const Eigen::ArrayXd shrunk = (problem.y - m1z.h) / (1 + b);
    const VectorXd z1 = m1z.h.array() + b * shrunk.max(-problem.bend).min(problem.bend);
    m2z = mix(m2z, pass_on(m1z, z1, 1 - b / (1 + b) * (shrunk.abs() <= problem.bend).cast<double>().mean()), damping);
    const Message next = mix(m1x, pass_on(m2x, x2(), m2x.q * covariance().trace() / p), damping);

    fit.step();
    expect_close(fit.vector("coefficients"), x1);
    for (const auto& [suffix, message] : {std::pair{"1x", next}, {"2x", m2x}, {"1z", m1z}, {"2z", m2z}}) {
      expect_close(fit.vector((std::string("h") + suffix).c_str()), message.h);
      EXPECT_NEAR(fit.number((std::string("Q") + suffix).c_str()) / message.q, 1, 1e-9);
    }
    EXPECT_NEAR(fit.number("distance"), (next.h - m1x.h).squaredNorm() / p, 1e-7);
    EXPECT_NEAR(fit.number("lipschitz_x"),
                m1x.q / m2x.q * std::sqrt(1 + (m2x.q * m2x.q - m1x.q * m1x.q) / std::pow(m1x.q + problem.l2, 2)), 1e-9);
    EXPECT_NEAR(fit.number("lipschitz_z"),
                m1z.q / m2z.q * std::sqrt(1 + (m2z.q * m2z.q - m1z.q * m1z.q) / (m1z.q * m1z.q)), 1e-9);
    m1x = next;
  }
  EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
  EXPECT_LT(optimality_residual(problem, vector(fit.estimates()), 0), 1e-5);
}

TEST(Mlvamp, FollowsAlgorithm1OnEitherSideAndWithDamping) {
  follow_algorithm_1(120, 50, 0);
  follow_algorithm_1(50, 120, 0);
  follow_algorithm_1(70, 70, 0.3);
}

TEST(Mlvamp, ReusesItsFactorisationAcrossPenaltiesAndResponses) {
  Problem problem = paper_problem("logistic", Columns::independent, 200, 60, 6);
  // The matrix behind an operator is read only when the design is prepared.
  struct Counted {
    MatrixXd x;
    int calls = 0;
  };
  Design design;
  Counted& counted = design.keep(Counted{problem.x});
  const auto multiply = [](void* context, int64_t p, const double* in, int64_t n, double* out) {
    ++static_cast<Counted*>(context)->calls;
    VectorXd::Map(out, n) = static_cast<Counted*>(context)->x * VectorXd::Map(in, p);
    return 0;
  };
  const auto transposed = [](void* context, int64_t n, const double* in, int64_t p, double* out) {
    VectorXd::Map(out, p) = static_cast<Counted*>(context)->x.transpose() * VectorXd::Map(in, n);
    return 0;
  };
  design.check(glmamp_design_set_operator(design.get(), 200, 60, multiply, transposed, &counted));
  Fit fit = Fit(design, numbers(problem.y)).set("loss", "logistic").set("solver", "mlvamp").set("intercept", 0);
  for (const double l2 : {0.1, 1.0}) {
    problem.l2 = l2;
    problem.y = -problem.y;
    ASSERT_EQ(fit.set("l2", l2).respond(numbers(problem.y)).run().outcome(), GLMAMP_CONVERGED);
    EXPECT_LT(optimality_residual(problem, vector(fit.estimates()), 0), 1e-5);
    EXPECT_EQ(counted.calls, 1 + 60);  // the test of the transpose, and the columns
  }
}

TEST(Mlvamp, RunsWithoutAMatrixWithOrWithoutTheSpectrum) {
  Problem problem = paper_problem("square", Columns::independent, 60, 150, 7);
  problem.x =
      (MatrixXd(problem.x.transpose()).householderQr().householderQ() * MatrixXd::Identity(150, 60)).transpose();
  problem.l1 = 0.5;
  problem.l2 = 0.1;
  for (const bool known : {true, false}) {
    const Design design = make_design(problem.x, Layout::products);
    const double one = 1;
    if (known) design.check(glmamp_design_set_spectrum(design.get(), &one, 1));
    Fit fit(design, numbers(problem.y));
    fit.set("solver", "mlvamp").set("l1", problem.l1).set("l2", problem.l2).set("intercept", 0).set("memory_limit", 0);
    Fit factorised = make_fit(problem).set("solver", "mlvamp");
    for (int t = 0; t < 4; ++t) expect_close(fit.step().vector("h1x"), vector(factorised.step().vector("h1x")), 1e-7);
    EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);
  }
}

// Section 6.2 of Gerbelot et al.: the l1 logistic regression at ratio 0.2.
TEST(Mlvamp, SaysThatItDivergesWhereTheDefaultConverges) {
  Random random(8);
  Problem problem = paper_problem("logistic", Columns::independent, 60, 300, 8);
  problem.y = (problem.x * VectorXd::NullaryExpr(300, [&] { return random.chance(0.1) ? random.normal() : 0; }).eval())
                  .cwiseSign();
  problem.l1 = 0.1;
  Fit mlvamp = make_fit(problem).set("solver", "mlvamp").run();
  EXPECT_EQ(mlvamp.outcome(), GLMAMP_DIVERGED);
  Fit fit = make_fit(problem).run();
  EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  EXPECT_LT(optimality_residual(problem, vector(fit.estimates()), 0), 1e-6);
}

}  // namespace
}  // namespace support
