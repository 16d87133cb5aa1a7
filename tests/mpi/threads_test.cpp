// Risks and inference of random problems whose rows are cut at random, with threads as the ranks.
#include <map>
#include <set>

#include "fit/random_cases.hpp"
#include "mpi/world.hpp"
#include "support/ranks.hpp"

namespace support {
namespace {

using Results = std::map<std::string, Numbers>;

bool goes_by_rows(const std::string& name) { return name == "loo_predictions" || name == "outliers"; }

// A case with what is asked of it, and the ranks that share it.
struct Trial {
  Trial(Case given, uint64_t seed) : drawn(std::move(given)) {
    Random random(~seed);
    const int n = static_cast<int>(drawn.problem.x.rows());
    cuts = {0, n};
    for (int rank = 1 + random.below(3); rank > 0; --rank)
      cuts.push_back(random.chance(0.25) ? n * random.below(2) : random.below(n + 1));
    std::ranges::sort(cuts);
    for (size_t rank = 1; rank < cuts.size(); ++rank) layouts.push_back(all_layouts[random.below(6)]);
    validation = std::array{"auto", "loo", "folds"}[random.below(3)];
    if (random.chance(0.2)) labels = VectorXd::NullaryExpr(n, [&](int i) { return i < 2 ? i : random.below(4) - 0.5; });
    is_path = random.chance(0.3);
    alpha = random.below(3) / 2.0;
    has_weights = (drawn.problem.weights.array() != 1).any() || random.chance(0.5);
    has_scale = random.chance(0.7);
    const auto weights = drawn.problem.weights.array();
    has_counts = has_weights && (weights == weights.round()).all() && random.chance(0.5);
  }

  Results results(int begin, int end, Layout layout, Fit fit) const {
    Problem own = drawn.problem;
    own.x = own.x.middleRows(begin, end - begin).eval();
    for (VectorXd* rows : {&own.y, &own.weights, &own.offset}) *rows = rows->segment(begin, end - begin).eval();
    fit = make_fit(own, layout, fit).set("tol", 1e-11).set("threads", 1);
    fit.set("validation", validation).set("memory_limit", drawn.capped ? 0 : 1e8);
    if (validation != std::string_view("loo")) {
      if (labels.size() > 0) fit.set("folds", numbers(labels.segment(begin, end - begin)));
      if (labels.size() == 0) fit.set("fold_count", 3);
    }
    if (!has_weights) glmamp_fit_unset(fit.get(), "weights");
    if (has_counts) fit.set("weight_type", "counts");
    if (!has_scale) glmamp_fit_unset(fit.get(), "scale");

    Results found;
    if (is_path) {
      for (const char* name : {"l1", "l2"}) glmamp_fit_unset(fit.get(), name);
      fit.set("alpha", alpha).set("path_length", 6).set("path_ratio", 0.03).check(glmamp_fit_run_path(fit.get()));
      for (const char* name : {"path_lambda", "path_loo", "path_loo_se", "path_misclassification"})
        found[name] = fit.vector(name);
      return found;
    }
    Numbers tested(own.x.cols());
    tested[0] = 1;
    fit.set("tested", tested).run();
    for (const char* name : {"loo_predictions", "outliers", "estimates", "standard_errors", "p_values"})
      found[name] = fit.vector(name);
    for (const char* name : {"loo", "loo_se", "loo_misclassification", "inflation", "reference_df", "lr_statistic",
                             "lr_df", "degrees_of_freedom", "b", "effective_noise", "extra_variance"})
      found[name] = {fit.number(name)};
    found["classical"] = fit.set("inference", "classical").vector("standard_errors");
    return found;
  }

  Results alone() const { return results(0, cuts.back(), layouts[0], {}); }

  // Expects the same bits on all ranks, and joins their rows. A refusal is a result too.
  Results spread() const {
    std::vector<Results> each(layouts.size());
    ThreadRanks(static_cast<int>(each.size())).run([&](int rank, Fit& fit) {
      try {
        each[rank] = results(cuts[rank], cuts[rank + 1], layouts[rank], fit);
      } catch (const Failure& failure) {
        EXPECT_EQ(failure.status, GLMAMP_INVALID_ARGUMENT) << failure.what();
        EXPECT_THROW(alone(), Failure) << failure.what();
      }
    });
    const auto bits = [](const Numbers& values) {
      return std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
    };
    for (auto& [name, values] : each[0]) {
      for (Results& other : std::span(each).subspan(1)) {
        if (goes_by_rows(name)) values.insert(values.end(), other[name].begin(), other[name].end());
        EXPECT_TRUE(goes_by_rows(name) || bits(values) == bits(other[name])) << name;
      }
    }
    return each[0];
  }

  Case drawn;
  std::vector<int> cuts;
  std::vector<Layout> layouts;
  const char* validation;
  VectorXd labels;
  double alpha;
  bool is_path, has_weights, has_scale, has_counts;
};

// A case with one optimum, which rounding cannot move far.
Case well_posed(uint64_t seed) {
  Random random(seed);
  const char* loss = all_losses[random.below(8)];
  const int n = 80 + random.below(150);
  const int penalty = random.below(4);
  const int p = 1 + random.below(penalty >= 2 && random.chance(0.3) ? 2 * n : n / 10);
  const Columns columns = random.chance(0.7) ? Columns::independent : Columns::correlated;
  // Rows on a kink of the loss are so stiff that the probes' iterations would magnify the rounding.
  const bool capped = random.chance(0.1) && p < n / 10;
  Case drawn{draw_problem(loss, columns, n, p, penalty % 2 * 0.5, penalty >= 2 ? 0.1 : 0), {}, 0, capped};
  if (random.chance(0.5)) drawn.problem.weights = drawn.problem.weights.array().round();
  drawn.problem.intercept = random.chance(0.8);
  drawn.problem.standardize = random.chance(0.3);
  drawn.problem.tau = random.uniform(0.2, 0.8);
  return drawn;
}

testing::Message describe(const Trial& trial, uint64_t seed) {
  const Problem& problem = trial.drawn.problem;
  return testing::Message() << "case " << seed << ": " << problem.loss << " " << problem.x.rows() << "x"
                            << problem.x.cols() << " l1 " << problem.l1 << " l2 " << problem.l2 << " "
                            << trial.validation << (trial.is_path ? " path" : "")
                            << (trial.drawn.capped ? " capped" : "");
}

TEST(Threads, WellPosedProblemsMatchOneProcess) {
  for_each_seed(40, [](uint64_t seed) {
    const Trial trial(well_posed(seed), seed);
    SCOPED_TRACE(describe(trial, seed));
    Results spread = trial.spread();
    Results alone = trial.alone();
    for (const auto& [name, expected] : alone) {
      SCOPED_TRACE(name);
      expect_near(spread[name], expected, 1e-3);
    }
  });
}

TEST(Threads, AnyProblemKeepsTheRanksInStep) {
  for_each_seed(40, [](uint64_t seed) {
    Trial trial(draw(seed), seed);
    // Without matrices, a loss with a kink can take millions of sums, and threads are slow to meet.
    trial.drawn.capped &= !std::set<std::string>{"absolute", "quantile", "hinge"}.contains(trial.drawn.problem.loss);
    SCOPED_TRACE(describe(trial, seed));
    trial.spread();
  });
}

}  // namespace
}  // namespace support
