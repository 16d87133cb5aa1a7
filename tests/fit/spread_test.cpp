// Random problems with their rows spread at random. The tests under MPI itself are in tests/mpi.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "fit/random_cases.hpp"
#include "support/ranks.hpp"

namespace support {
namespace {

Problem block(Problem problem, int begin, int end) {
  problem.x = problem.x.middleRows(begin, end - begin).eval();
  for (VectorXd* rows : {&problem.y, &problem.weights, &problem.offset})
    *rows = rows->segment(begin, end - begin).eval();
  return problem;
}

TEST(Spread, RandomProblemsReachTheReferenceOptimum) {
  for_each_seed(150, [](uint64_t seed) {
    Random random(~seed);
    const Case drawn = seed % 10 == 0 ? draw("square", 2100, 20, random) : draw(seed);
    const int count = 2 + random.below(2);
    const int n = static_cast<int>(drawn.problem.x.rows());
    std::vector<int> cuts{0, n};
    std::vector<Layout> layouts;
    for (int rank = 0; rank < count; ++rank) {
      if (rank > 0) cuts.push_back(random.chance(0.2) ? n * random.below(2) : random.below(n + 1));
      layouts.push_back(drawn.layout == Layout::products ? all_layouts[random.below(6)] : drawn.layout);
    }
    std::ranges::sort(cuts);

    std::vector<Fit> fits = ThreadRanks(count).run([&](int rank, Fit& fit) {
      fit = make_fit(block(drawn.problem, cuts[rank], cuts[rank + 1]), layouts[rank], fit).set("tol", drawn.tol);
      if (drawn.capped) fit.set("memory_limit", 0);
      EXPECT_NO_THROW(fit.run()) << "case " << seed;
    });
    expect_optimum(drawn, seed, fits[0]);
    for (Fit& fit : fits) EXPECT_EQ(fit.estimates(), fits[0].estimates()) << "case " << seed;
  });
}

// One large entry in each column makes the coarse copy's optimum lie well above the design's, when the noise is low.
TEST(Spread, AmpEndsOnTheDesignItself) {
  Random random(1);
  constexpr int n = 14000;
  Problem problem = make_problem("square", Columns::independent, n, 500, random);
  problem.intercept = false;
  problem.x.diagonal().setConstant(50);
  problem.y = problem.x * (2 * random.normals(500, 1)) + random.normals(n, 1);
  const VectorXd exact = (problem.x.transpose() * problem.x).llt().solve(problem.x.transpose() * problem.y);
  const double best = (problem.y - problem.x * exact).squaredNorm() / 2;
  problem.loss = "huber";
  problem.bend = 1e6;

  std::vector<Fit> fits = ThreadRanks(2).run([&](int rank, Fit& fit) {
    fit = make_fit(block(problem, rank * n / 2, (rank + 1) * n / 2), Layout::column_major, fit).run();
  });
  fits.push_back(make_fit(problem).run());
  fits.push_back(make_fit(problem, Layout::row_major).run());
  for (Fit& fit : fits) {
    EXPECT_EQ(fit.text("methods"), "amp");
    EXPECT_LT(fit.number("objective"), (1 + 1e-6) * best);
  }
}

}  // namespace
}  // namespace support
