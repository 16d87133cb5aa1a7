// Small inputs whose answers follow by hand, of the kinds that trip solvers up.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include "fit/reference.hpp"

namespace support {
namespace {

const Numbers u{1, 1, -1, -1};
const Numbers v{1, -1, 1, -1};
const Numbers y{5.75, 4.25, 1.25, 0.75};  // 3 + 2 u + v / 2 + u v / 4
const Numbers balanced_x{-1, -1, -1, -1, 1, 1, 1, 1};
const Numbers three_to_one{0, 0, 0, 1, 0, 1, 1, 1};
const double log3 = std::log(3.0);

Fit fit_to(const std::vector<Numbers>& columns, const Numbers& response, const char* loss = "square",
           Layout layout = Layout::column_major) {
  MatrixXd x(response.size(), columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) x.col(j) = vector(columns[j]);
  return Fit(make_design(x, layout), response).set("loss", loss).set("standardize", 0);
}

void expect_estimates(Fit fit, const Numbers& expected, double tolerance = 1e-9) {
  ASSERT_EQ(fit.run().outcome(), GLMAMP_CONVERGED) << fit.text("outcome");
  const Numbers estimates = fit.estimates();
  ASSERT_EQ(estimates.size(), expected.size());
  for (std::size_t j = 0; j < expected.size(); ++j) EXPECT_NEAR(estimates[j], expected[j], tolerance) << "at " << j;
}

Numbers scaled(const Numbers& values, double factor, double shift = 0) {
  return numbers(vector(values).array() * factor + shift);
}

// Replacing a column by its neighbour plus a little of itself keeps the span, and so the optimum.
TEST(AwkwardData, ABarelyIndependentColumnIsStillUsed) {
  for (const char* loss : {"square", "huber", "logistic"}) {
    Random random(3);
    Problem problem = make_problem(loss, Columns::independent, 200, 8, random);
    const double best = objective(problem, reference_solution(problem));
    const VectorXd own = problem.x.col(3);
    for (const double share : {1e-7, 1e-8, 1e-9, 1e-10}) {
      problem.x.col(3) = problem.x.col(2) + share * own;
      EXPECT_NEAR(make_fit(problem).run().number("objective"), best, 2e-6 * best) << loss << " " << share;
    }
  }
}

TEST(AwkwardData, ConstantAndZeroColumnsGetZero) {
  for (const Layout layout : all_layouts) {
    for (const char* solver : {"auto", "mlvamp"}) {
      for (const int standardize : {0, 1}) {
        Fit fit = fit_to({u, {7, 7, 7, 7}, v, {0, 0, 0, 0}}, y, "square", layout);
        if (solver == std::string_view("mlvamp")) fit.set("damping", 0.5);
        expect_estimates(fit.set("lambda", 0.25).set("standardize", standardize).set("solver", solver),
                         {3, 1.75, 0, 0.25, 0}, 1e-6);
      }
    }
  }
}

TEST(AwkwardData, AConstantResponseIsFittedAtOnce) {
  for (const char* loss : {"square", "huber", "logcosh", "absolute", "quantile"}) {
    Fit fit = fit_to({u, v}, {4, 4, 4, 4}, loss);
    expect_estimates(fit, {4, 0, 0}, 0);
    EXPECT_EQ(fit.number("iterations"), 1);
  }
}

TEST(AwkwardData, PenaltiesAndFactorsAtTheirExtremes) {
  expect_estimates(fit_to({u}, y).set("lambda", 0.25), {3, 1.75});
  expect_estimates(fit_to({u, v}, y).set("lambda", 0.25).set("penalty_factor", Numbers{0, 0}), {3, 2, 0.5});
  expect_estimates(fit_to({u, v}, y).set("lambda", 0.25).set("penalty_factor", Numbers{1, 0}), {3, 1.75, 0.5});
  expect_estimates(fit_to({u, v}, y).set("lambda", 0.25).set("penalty_factor", Numbers{inf, 1}), {3, 0, 0.25});
  expect_estimates(fit_to({u, v}, y).set("lambda", 1).set("alpha", 0), {3, 1, 0.25});
  for (const char* solver : {"auto", "mlvamp"}) {
    for (const double lambda : {5.0, 1e300})
      expect_estimates(fit_to({u, v}, y).set("solver", solver).set("lambda", lambda), {3, 0, 0});
    for (const double lambda : {0.0, 1e-300, 1e-14})
      expect_estimates(fit_to({u, v}, y).set("solver", solver).set("lambda", lambda), {3, 2, 0.5});
  }
}

TEST(AwkwardData, LambdaIsPerUnitOfWeight) {
  for (const double weight : {1.0, 250.0, 1e-30}) {
    expect_estimates(fit_to({u, v}, y).set("lambda", 1).set("alpha", 0.5).set("weights", Numbers(4, weight)),
                     {3, 1, 0});
  }
}

TEST(AwkwardData, SeparableClassesHaveNoFiniteSolutionUnlessPenalised) {
  const Numbers labels{0, 0, 1, 1};
  for (const Layout layout : all_layouts) {
    for (const double memory : {inf, 0.0}) {
      for (const Numbers& x : {Numbers{-1, -1, 1, 1}, Numbers{-1, 0, 0, 1}}) {
        EXPECT_EQ(fit_to({x}, labels, "logistic", layout).set("memory_limit", memory).run().outcome(),
                  GLMAMP_NO_FINITE_SOLUTION);
      }
    }
  }
  EXPECT_NE(fit_to({{-1, 0, 0, 1}}, labels, "logistic").set("solver", "mlvamp").run().outcome(), GLMAMP_CONVERGED);
  expect_estimates(fit_to({{-1, -1, 1, 1}}, labels, "logistic").set("lambda", 1 / (4 * log3)).set("alpha", 0),
                   {0, log3}, 1e-7);
  expect_estimates(fit_to({{-1, -1, 1, 1}}, labels, "hinge").set("lambda", 0.5).set("alpha", 0), {0, 1}, 1e-7);
  expect_estimates(fit_to({{-1, -1, 1, 1}}, labels, "logistic").set("upper", 2), {0, 2});
}

TEST(AwkwardData, OneRareSeparatingColumnAmongManyIsFound) {
  for (const char* loss : {"logistic", "poisson"}) {
    Random random(1);
    Problem problem = make_problem(loss, Columns::independent, 4000, 200, random);
    EXPECT_EQ(make_fit(problem).run().outcome(), GLMAMP_CONVERGED);
    problem.x.col(0) = VectorXd::Unit(4000, 5) + VectorXd::Unit(4000, 6);
    problem.y.segment(5, 2).setConstant(problem.y.minCoeff());
    EXPECT_EQ(make_fit(problem).run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
  }
}

TEST(AwkwardData, AnyTwoLabelsWill) {
  for (const auto& [low, high] : {std::pair{0.0, 1.0}, {-1, 1}, {1, 2}, {-7, 0.5}}) {
    Fit fit = fit_to({balanced_x}, scaled(three_to_one, high - low, low), "logistic");
    expect_estimates(fit, {0, log3});
    EXPECT_EQ(fit.vector("classes"), (Numbers{low, high}));
  }
}

TEST(AwkwardData, ColumnsOfAnyScaleAndOffset) {
  for (const Layout layout : {Layout::column_major, Layout::row_major, Layout::csc, Layout::csr, Layout::products}) {
    for (const double factor : {1e-170, 1e-12, 1e12, 1e120, 1e160}) {
      Fit fit = fit_to({scaled(balanced_x, factor)}, three_to_one, "logistic", layout).run();
      EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_NEAR(fit.vector("coefficients")[0] * factor, log3, 1e-9);
    }
    expect_estimates(
        fit_to({scaled(balanced_x, 1e-170)}, three_to_one, "logistic", layout).set("lambda", 1).set("alpha", 0),
        {0, 0});
    Fit shifted = fit_to({scaled(u, 1, 1e9), scaled(v, 1e-6)}, scaled(y, 1, 1e9), "square", layout).run();
    EXPECT_EQ(shifted.outcome(), GLMAMP_CONVERGED);
    EXPECT_NEAR(shifted.vector("coefficients")[0], 2, 1e-9);
    EXPECT_NEAR(shifted.vector("coefficients")[1], 0.5e6, 1e-3);
  }
}

TEST(AwkwardData, AResponseOfAnyScale) {
  for (const char* loss : {"square", "huber", "absolute", "quantile"}) {
    Random random(2);
    const Problem problem = make_problem(loss, Columns::correlated, 101, 7, random);
    const auto fit = [&](double factor) {
      return vector(Fit(make_design(problem.x), numbers(problem.y * factor)).set("loss", loss).run().estimates());
    };
    for (const double factor : {1e-80, 1e-9, 1e9, 1e80})
      EXPECT_LT((fit(factor) / factor - fit(1)).norm(), 1e-6) << loss << " " << factor;
  }
}

TEST(AwkwardData, AnExactLineWithOneOutlier) {
  for (const double outlier : {509.0, 1e12}) {
    const std::vector<Numbers> x{{1, 2, 3, 4, 5, 6, 7}};
    const Numbers response{3, 5, 7, outlier, 11, 13, 15};
    expect_estimates(fit_to(x, response, "huber").set("threshold", 1).set("scale", 1), {7.0 / 6, 2});
    expect_estimates(fit_to(x, response, "absolute"), {1, 2}, 1e-7);
    expect_estimates(fit_to(x, response, "huber"), {1, 2}, 1e-7);
  }
}

TEST(AwkwardData, Counts) {
  expect_estimates(fit_to({{0, 0, 1, 1}}, {0, 2, 0, 8}, "poisson"), {0, std::log(4)});
  expect_estimates(fit_to({{0, 1}}, {3, 12}, "poisson"), {log3, std::log(4)}, 1e-7);
  expect_estimates(fit_to({{0, 0, 1, 1}}, {2e12, 4e12, 11e12, 13e12}, "poisson"), {std::log(3e12), std::log(4)});
  expect_estimates(fit_to({{0, 0, 1, 1}}, {0, 2, 0, 8}, "poisson").set("offset", Numbers(4, 800)), {-800, std::log(4)});
  expect_estimates(fit_to({{1, 1, 1, 1}}, {0, 2, 0, 8}, "poisson").set("offset", Numbers(4, 800)).set("intercept", 0),
                   {0, std::log(2.5) - 800}, 1e-7);
  EXPECT_EQ(fit_to({{0, 0, 1, 1}}, {0, 0, 0, 0}, "poisson").run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
  EXPECT_EQ(fit_to({{0, 0, 1, 1}}, {0, 0, 3, 5}, "poisson").run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
}

TEST(AwkwardData, OneRow) {
  for (const char* loss : {"square", "huber", "logcosh", "absolute", "quantile"}) {
    expect_estimates(fit_to({{2}, {5}}, {3}, loss), {3, 0, 0});
    expect_estimates(fit_to({{2}}, {3}, loss).set("intercept", 0), {0, 1.5});
  }
}

TEST(AwkwardData, AQuantileOfManyRows) {
  Numbers x;
  Numbers response;
  for (int i = 0; i <= 200000; ++i) {
    x.insert(x.end(), {0, 1});
    response.insert(response.end(), {i + 0.0, i + 10.0});
  }
  expect_estimates(fit_to({x}, response, "quantile").set("tau", 0.8), {160000, 10}, 1e-4);
}

TEST(AwkwardData, UnsortedAndRepeatedSparseIndices) {
  const std::vector<int64_t> starts{0, 4, 9};
  const std::vector<int64_t> rows{3, 0, 2, 1, 2, 0, 3, 1, 0};
  const Numbers entries{-1, 1, -1, 1, 1, 0.5, -1, -1, 0.5};

  const Design design;
  design.check(glmamp_design_set_sparse(design.get(), 4, 2, GLMAMP_COLUMN_MAJOR, starts.data(), rows.data(),
                                        entries.data(), 9, 0));
  expect_estimates(Fit(design, y).set("lambda", 0.25), {3, 1.75, 0.25});
  EXPECT_EQ(rows, (std::vector<int64_t>{3, 0, 2, 1, 2, 0, 3, 1, 0}));
}

TEST(AwkwardData, ALeadingDimensionPast32Bits) {
  constexpr int64_t stride = (int64_t{1} << 31) + 8;
  constexpr std::size_t bytes = (stride + 4) * sizeof(double);
  void* const mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(mapped, MAP_FAILED);
  auto* const entries = static_cast<double*>(mapped);
  std::ranges::copy(u, entries);
  std::ranges::copy(v, entries + stride);
  const Design design;
  design.check(glmamp_design_set_dense(design.get(), 4, 2, GLMAMP_COLUMN_MAJOR, entries, stride));
  expect_estimates(Fit(design, y), {3, 2, 0.5});
  munmap(mapped, bytes);
}

}  // namespace
}  // namespace support
