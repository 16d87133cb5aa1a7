// The handle's life cycle, its errors, and how it treats its host.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <filesystem>
#include <thread>

#include "fit/reference.hpp"

namespace support {
namespace {

Fit small_fit() { return {Design(4, 2, {1, 1, -1, -1, 1, -1, 1, -1}), {5.75, 4.25, 1.25, 0.75}}; }

// Large enough for threads, and for several iterations.
Problem sizeable_problem(uint64_t seed = 1) {
  Random random(seed);
  Problem problem = make_problem("logistic", Columns::correlated, 700, 500, random);
  problem.l1 = 0.02 * problem.l1_unit();
  return problem;
}

void expect_failure(const std::function<void()>& call, const std::string& part,
                    glmamp_status status = GLMAMP_INVALID_ARGUMENT) {
  try {
    call();
    ADD_FAILURE() << "no failure about: " << part;
  } catch (const Failure& failure) {
    EXPECT_EQ(failure.status, status) << failure.what();
    EXPECT_NE(std::string(failure.what()).find(part), std::string::npos) << failure.what();
  }
}

TEST(BadInput, OptionsAreRefusedByNameAndLeaveTheHandleAsItWas) {
  Fit fit = small_fit().set("l1", 1);
  expect_failure([&] { fit.set("lamda", 1); }, "unknown option \"lamda\"");
  expect_failure([&] { fit.set("l1", -1); }, "l1 is -1, but must lie in [0, inf)");
  expect_failure([&] { fit.set("l1", NAN); }, "l1 is nan");
  expect_failure([&] { fit.set("tau", 1); }, "tau is 1");
  expect_failure([&] { fit.set("threads", 1.5); }, "must be whole");
  expect_failure([&] { fit.set("loss", "squar"); }, "must be one of square|");
  expect_failure([&] { fit.set("loss", "square|huber"); }, "must be one of");
  expect_failure([&] { fit.set("loss", 1); }, "has type text");
  expect_failure([&] { fit.set("weights", Numbers{1, 1, -1, 1}); }, "weights is -1 at position 3");
  expect_failure([&] { fit.set("offset", Numbers{0, inf, 0, 0}); }, "offset is inf at position 2");
  expect_failure([&] { fit.respond({1, 2, 3, NAN}); }, "y is nan at position 4");
  expect_failure([&] { fit.number("objective"); }, "run it first", GLMAMP_INVALID_STATE);
  EXPECT_NEAR(fit.run().vector("coefficients")[0], 1.75, 1e-12);
  expect_failure([&] { fit.number("objectiv"); }, "unknown result");
  expect_failure([&] { fit.number("coefficients"); }, "has type vector");
  expect_failure([&] { fit.number("Q1x"); }, "solver mlvamp", GLMAMP_INVALID_STATE);
  double one = 0;
  expect_failure([&] { fit.check(glmamp_fit_get_vector(fit.get(), "coefficients", &one, 1)); }, "the buffer holds 1");
}

TEST(BadInput, CombinationsAreRefusedAtTheRun) {
  const auto refuses = [](Fit fit, const char* part) { expect_failure([&] { fit.run(); }, part); };
  refuses(small_fit().set("l1", 1).set("lambda", 1), "given twice");
  refuses(small_fit().set("alpha", 0.5), "alpha is given without lambda");
  refuses(small_fit().respond({1, 2, 3}), "y has length 3, but the design has 4 rows");
  refuses(small_fit().set("penalty_factor", Numbers{1, 1, 1}), "penalty_factor has length 3");
  refuses(small_fit().set("weights", Numbers(4, 0)), "weights are all zero");
  refuses(small_fit().set("lower", 1).set("upper", 0), "lower must not exceed upper");
  refuses(small_fit().set("loss", "logistic"), "third label");
  refuses(small_fit().set("loss", "hinge").respond({1, 1, 1, 1}), "only one class");
  refuses(small_fit().set("loss", "logistic").respond({0, 1, 0, 1}).set("weights", Numbers{0, 1, 0, 1}),
          "only one class");
  refuses(small_fit().set("loss", "poisson").respond({1, -2, 1, 1}), "-2 at position 2");
  refuses(small_fit().set("solver", "amp").set("l1", 1), "no penalty");
  refuses(small_fit().respond({1e200, 0, 0, 0}), "out of range");
  expect_failure([] { Fit().run(); }, "no design", GLMAMP_INVALID_STATE);

  Fit fit = small_fit().set("loss", "logistic");
  refuses(fit, "third label");
  EXPECT_EQ(fit.set("loss", "square").run().outcome(), GLMAMP_CONVERGED);
}

TEST(BadInput, AnEntryThatIsNotFiniteIsLocatedInEveryLayout) {
  for (const double bad : {static_cast<double>(NAN), inf}) {
    MatrixXd x = MatrixXd::Ones(30, 5);
    x(16, 3) = bad;
    for (const Layout layout : all_layouts) {
      Fit fit = Fit(make_design(x, layout), Numbers(30, 1))
                    .set("weights", numbers(VectorXd::Ones(30) - VectorXd::Unit(30, 16)));
      if (layout == Layout::products)
        expect_failure([&] { fit.run(); }, "not finite", GLMAMP_CALLBACK_FAILED);
      else
        expect_failure([&] { fit.run(); }, "at row 17, column 4");
    }
  }
}

TEST(BadInput, MalformedDesignsAreRefused) {
  const Design design;
  const double entries[] = {1, 2, 3};
  const auto dense = [&](int64_t n, int64_t p, const double* x, int64_t stride, const char* part) {
    expect_failure([&] { design.check(glmamp_design_set_dense(design.get(), n, p, GLMAMP_COLUMN_MAJOR, x, stride)); },
                   part);
  };
  dense(-1, 1, entries, 0, "-1 rows");
  expect_failure([] { Fit(Design(0, 1, {}), {1}); }, "0 rows");
  dense(3, -1, entries, 0, "-1 columns");
  dense(3, 1, nullptr, 0, "null pointer");
  dense(3, 1, entries, 2, "leading_dimension is 2");
  dense(int64_t{1} << 39, int64_t{1} << 39, entries, 0, "overflows");
  const auto sparse = [&](std::vector<int64_t> starts, std::vector<int64_t> rows, const char* part) {
    expect_failure(
        [&] {
          design.check(glmamp_design_set_sparse(design.get(), 3, 2, GLMAMP_COLUMN_MAJOR, starts.data(), rows.data(),
                                                entries, 3, 0));
        },
        part);
  };
  sparse({1, 2, 3}, {0, 1, 2}, "must begin with the base");
  sparse({0, 5, 3}, {0, 1, 2}, "starts decreases");
  sparse({0, 2, 4}, {0, 1, 2}, "but stored is 3");
  sparse({0, 2, 3}, {0, 3, 2}, "indices is 3 at position 2");
  sparse({0, 2, 3}, {-1, 1, 2}, "indices is -1");
  expect_failure([&] { Fit(design, {1, 2, 3}); }, "no matrix", GLMAMP_INVALID_STATE);
}

TEST(BadInput, NullPointersGiveAStatus) {
  const Fit fit = small_fit().run();
  for (const glmamp_status status :
       {glmamp_fit_run(nullptr), glmamp_fit_cancel(nullptr), glmamp_fit_set_number(nullptr, "l1", 1),
        glmamp_fit_set_number(fit.get(), nullptr, 1), glmamp_fit_set_text(fit.get(), "loss", nullptr),
        glmamp_fit_set_vector(fit.get(), "weights", nullptr, 4), glmamp_fit_set_response(fit.get(), nullptr, 4),
        glmamp_fit_set_design(fit.get(), nullptr), glmamp_fit_get_number(fit.get(), "objective", nullptr),
        glmamp_fit_get_vector(fit.get(), "coefficients", nullptr, 2),
        glmamp_fit_predict(fit.get(), nullptr, nullptr, GLMAMP_LINK, nullptr, 4)}) {
    EXPECT_EQ(status, GLMAMP_INVALID_ARGUMENT);
  }
  EXPECT_EQ(glmamp_fit_get_text(nullptr, "methods"), nullptr);
  EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  glmamp_fit_destroy(nullptr);
}

TEST(Predictions, AreOnTheLinkOrTheResponseScale) {
  for (const char* loss : {"square", "logistic", "hinge", "poisson"}) {
    Random random(2);
    Problem problem = make_problem(loss, Columns::sparse, 50, 4, random);
    problem.offset = random.normals(50, 1);
    problem.l2 = 1;
    Fit fit = make_fit(problem).run();
    const Eigen::ArrayXd z = predictors(problem, vector(fit.estimates()));
    const VectorXd response = problem.loss == "logistic"  ? 1 / (1 + (-z).exp())
                              : problem.loss == "poisson" ? z.exp()
                              : problem.loss == "hinge"   ? z.sign()
                                                          : Eigen::ArrayXd(z);
    EXPECT_LT((vector(fit.vector("linear_predictor")) - z.matrix()).norm(), 1e-12);
    EXPECT_LT((vector(fit.vector("fitted")) - response).norm(), 1e-11);
    for (const Layout layout : all_layouts) {
      const Design design = make_design(problem.x, layout);
      VectorXd predicted(50);
      fit.check(glmamp_fit_predict(fit.get(), design.get(), problem.offset.data(), GLMAMP_LINK, predicted.data(), 50));
      EXPECT_LT((predicted - z.matrix()).norm(), 1e-12);
      design.check(glmamp_design_predict(design.get(), loss, fit.number("intercept"), fit.vector("coefficients").data(),
                                         4, problem.offset.data(), GLMAMP_RESPONSE, predicted.data(), 50));
      EXPECT_LT((predicted - response).norm(), 1e-11);
    }
  }
}

TEST(LifeCycle, SteppingAndResumingEndWhereARunDoes) {
  const Problem problem = sizeable_problem();
  Fit whole = make_fit(problem).run();
  Fit stepped = make_fit(problem);
  while (stepped.step().outcome() == GLMAMP_RUNNING)
    EXPECT_NEAR(objective(problem, vector(stepped.estimates())) / stepped.number("objective"), 1, 1e-12);
  EXPECT_EQ(stepped.estimates(), whole.estimates());
  EXPECT_TRUE(std::ranges::is_sorted(whole.vector("objective_history"),
                                     [](double a, double b) { return a > b * (1 + 1e-13); }));

  Fit limited = make_fit(problem).set("max_iterations", 2);
  EXPECT_EQ(limited.run().outcome(), GLMAMP_ITERATION_LIMIT);
  EXPECT_EQ(limited.set("max_iterations", 1000).run().estimates(), whole.estimates());
}

TEST(LifeCycle, AStartAtTheSolutionSavesIterations) {
  const Problem problem = sizeable_problem();
  Fit cold = make_fit(problem).run();
  Fit warm = make_fit(problem).set("start", cold.vector("coefficients")).run();
  EXPECT_EQ(warm.outcome(), GLMAMP_CONVERGED);
  EXPECT_LT(warm.number("iterations"), cold.number("iterations"));
}

TEST(LifeCycle, CancellingKeepsTheBestIterateAndCanBeResumed) {
  const Problem problem = sizeable_problem();
  Fit fit = make_fit(problem);
  const glmamp_progress_callback stop_at_two = [](void* handle, int64_t iteration, double reported, double) {
    auto* const own = static_cast<glmamp_fit*>(handle);
    double seen = 0;
    EXPECT_EQ(glmamp_fit_get_number(own, "objective", &seen), GLMAMP_OK);
    EXPECT_EQ(seen, reported);
    EXPECT_EQ(glmamp_fit_set_number(own, "l1", 1), GLMAMP_INVALID_STATE);
    EXPECT_EQ(glmamp_fit_run(own), GLMAMP_INVALID_STATE);
    if (iteration == 3) std::thread(glmamp_fit_cancel, own).join();
    return iteration == 2 ? 1 : 0;
  };
  fit.check(glmamp_fit_set_progress(fit.get(), stop_at_two, fit.get()));
  for (const int iterations : {2, 3}) {
    EXPECT_EQ(fit.run().outcome(), GLMAMP_CANCELLED);
    EXPECT_EQ(fit.number("iterations"), iterations);
    EXPECT_NEAR(objective(problem, vector(fit.estimates())) / fit.vector("objective_history").back(), 1, 1e-12);
  }
  EXPECT_EQ(fit.run().outcome(), GLMAMP_CONVERGED);

  Fit interrupted = make_fit(problem);
  interrupted.check(glmamp_fit_set_interrupt(interrupted.get(), [](void*) { return 1; }, nullptr));
  EXPECT_EQ(interrupted.run().outcome(), GLMAMP_CANCELLED);
}

TEST(Host, HandlesOnSeveralThreadsGiveTheSerialResults) {
  const Problem problems[] = {sizeable_problem(1), sizeable_problem(2), sizeable_problem(3)};
  std::vector<std::jthread> threads;
  for (const Problem& problem : problems) {
    threads.emplace_back([&problem, serial = make_fit(problem).set("threads", 2).run().estimates()] {
      for (int repeat = 0; repeat < 4; ++repeat)
        EXPECT_EQ(make_fit(problem).set("threads", 2).run().estimates(), serial);
    });
  }
}

TEST(Host, ThatTrapsFloatingPointExceptionsSeesNone) {
  Fit fit = small_fit().set("l1", 1);
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  fit.run();
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  EXPECT_EQ(fedisableexcept(FE_ALL_EXCEPT), FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  EXPECT_EQ(raised, 0);
  EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
}

TEST(Host, NoThreadOutlivesACallAndAForkedChildCanFit) {
  const auto count_threads = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); };
  const auto before = count_threads();
  Fit fit = make_fit(sizeable_problem()).set("threads", 3);
  const Numbers expected = fit.run().estimates();
  // A joined thread stays listed for a moment.
  for (int wait = 0; wait < 100 && count_threads() > before; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_LE(count_threads(), before);

  const pid_t child = fork();
  if (child == 0) _exit(fit.set("seed", 0).run().estimates() == expected ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace support
