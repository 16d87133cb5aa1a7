// Something goes wrong on one rank. All must return the same status and message, and then be able to carry on.
#include <thread>

#include "embedding/memory/heap.hpp"
#include "mpi/quadratic.hpp"
#include "mpi/world.hpp"

namespace support {
namespace {

void expect_shared(const Fit& fit, glmamp_status status) {
  const std::string message = glmamp_fit_message(fit.get());
  expect_agreement({static_cast<double>(status), static_cast<double>(fit.outcome())});
  expect_agreement(Numbers(message.begin(), message.end()));
}

class Failures : public testing::Test {
 protected:
  void expect_failure(glmamp_status status, glmamp_status expected, const char* cause) {
    expect_shared(fit, status);
    EXPECT_EQ(status, expected) << cause;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, glmamp_fit_message(fit.get()));
  }

  // The last rank spoils the fit, and afterwards gives it its problem again.
  void expect_refusal(const char* cause, const std::function<void()>& spoil,
                      glmamp_status expected = GLMAMP_INVALID_ARGUMENT) {
    SCOPED_TRACE(cause);
    if (is_last()) spoil();
    expect_failure(glmamp_fit_run(fit.get()), expected, cause);
    if (is_last()) fit = make_fit(own, Layout::column_major, fit);
    glmamp_fit_unset(fit.get(), "solver");
    twins.run().expect_same_optimum();
  }

  // A NaN, or a third label, in the last row.
  Numbers spoilt_response(double value) const {
    Numbers y = numbers(own.y);
    y.back() = value;
    return y;
  }

  // Runs until it is cancelled, and then to the end.
  void expect_cancellation(const std::function<void()>& between = [] {}) {
    expect_shared(fit, glmamp_fit_run(fit.get()));
    EXPECT_EQ(fit.outcome(), GLMAMP_CANCELLED);
    expect_agreement({fit.number("iterations")});
    between();
    twins.run().expect_same_optimum();
  }

  const Problem problem = draw_problem("logistic", Columns::correlated, 200, 20, 0.2, 0.01);
  const Problem own = own_rows(problem);
  Twins twins{problem};
  Fit& fit = twins.spread;
};

TEST_F(Failures, BadData) {
  expect_refusal("row 6, column 4", [&] {
    MatrixXd x = own.x;
    x(5, 3) = NAN;
    fit.give(make_design(x));
  });
  expect_refusal("the response y",
                 [&] { glmamp_fit_set_response(fit.get(), spoilt_response(NAN).data(), own.y.size()); });
  expect_refusal("length 3", [&] { fit.respond({1, -1, 1}); });
  expect_refusal("length 2", [&] { fit.set("weights", Numbers{1, 1}); });
  expect_refusal("two", [&] { fit.respond(spoilt_response(0.5)); });
}

TEST_F(Failures, ASetterWhoseStatusIsIgnored) {
  expect_refusal("l1 is -1", [&] { glmamp_fit_set_number(fit.get(), "l1", -1); });
  expect_refusal("no such file", [&] { glmamp_fit_refuse(fit.get(), "no such file"); });
  const auto give_bad_design = [&] {
    const Design design;
    glmamp_design_set_dense(design.get(), 10, 20, GLMAMP_ROW_MAJOR, nullptr, 0);
    glmamp_fit_set_design(fit.get(), design.get());
  };
  expect_refusal("entries is a null pointer", give_bad_design, GLMAMP_INVALID_STATE);

  // Setting it again mends it.
  if (is_last()) glmamp_fit_set_number(fit.get(), "l1", -1);
  twins.set("l1", 1).run().expect_same_optimum();
}

TEST_F(Failures, RanksThatDisagree) {
  if (ranks() == 1) return;
  expect_refusal("the option l1 differs", [&] { fit.set("l1", std::nextafter(problem.l1, 0)); });
  expect_refusal("the option loss differs", [&] { fit.set("loss", "hinge"); });
  expect_refusal("the option upper differs", [&] { fit.set("upper", Numbers(20, 1)); });
  expect_refusal("weights is set only on other ranks", [&] { glmamp_fit_unset(fit.get(), "weights"); });
  expect_refusal("columns differs", [&] { fit.give(make_design(own.x.leftCols(19))); });
  expect_refusal("an operator", [&] { fit.give(make_design(own.x, Layout::products)); });
  expect_refusal("mlvamp", [&] { fit.set("solver", "mlvamp"); });
}

TEST_F(Failures, DifferentCalls) {
  if (ranks() == 1) return;
  glmamp_fit* const handle = fit.get();
  double number = 0;
  const auto expect_differs = [&](glmamp_status status) {
    expect_failure(status, GLMAMP_INVALID_ARGUMENT, "the call differs");
  };
  expect_differs(is_last() ? glmamp_fit_step(handle) : glmamp_fit_run(handle));
  expect_differs(is_last() ? glmamp_fit_run_path(handle) : glmamp_fit_run(handle));
  twins.run().expect_same_optimum();
  expect_differs(glmamp_fit_get_number(handle, is_last() ? "loo" : "loo_se", &number));
  expect_differs(glmamp_fit_select(handle, rank()));
  twins.run().expect_same_optimum();
}

TEST_F(Failures, NoRowsAnywhere) {
  fit = world_fit();
  glmamp_fit_set_design(fit.get(), make_design(MatrixXd(0, 3)).get());
  expect_failure(glmamp_fit_run(fit.get()), GLMAMP_INVALID_ARGUMENT, "rows");
}

TEST_F(Failures, CancellationBeforeTheRun) {
  if (is_last()) glmamp_fit_cancel(fit.get());
  expect_cancellation();
}

TEST_F(Failures, CancellationByTheOnlyProgressCallback) {
  const auto stop_at_two = [](void*, int64_t iteration, double, double) { return iteration == 2 ? 1 : 0; };
  if (is_last()) glmamp_fit_set_progress(fit.get(), stop_at_two, nullptr);
  expect_cancellation([&] { EXPECT_EQ(fit.number("iterations"), 2); });
}

TEST_F(Failures, CancellationByTheOnlyInterruptCallback) {
  // The interrupt callback is polled every 50 ms, so the first iteration has to last that long.
  const auto linger = [](void*, int64_t iteration, double, double) {
    if (iteration == 1) std::this_thread::sleep_for(std::chrono::milliseconds(60));
    return 0;
  };
  if (is_last()) {
    glmamp_fit_set_progress(fit.get(), linger, nullptr);
    glmamp_fit_set_interrupt(fit.get(), [](void*) { return 1; }, nullptr);
  }
  expect_cancellation([&] { glmamp_fit_set_interrupt(fit.get(), nullptr, nullptr); });
}

TEST_F(Failures, TheCallersLossOrPenalty) {
  Problem ridge = draw_problem("square", Columns::correlated, 60, 8);
  ridge.l2 = 1;
  for (const bool is_loss : {true, false}) {
    for (int call = 0; call < 8; ++call) {
      twins = Twins(ridge);
      Quadratic function{is_loss, is_last() ? call : -1};
      use_callbacks(fit, function);
      expect_failure(glmamp_fit_run(fit.get()), GLMAMP_CALLBACK_FAILED, "7");
      twins.run().expect_same_optimum();
    }
  }
}

// ---- At one allocation after another ----

struct Job {
  const char* name;
  Problem (*draw)();
  void (*prepare)(Fit&) = [](Fit&) {};
  Layout layout = Layout::column_major;
  std::string_view result = "coefficients";

  glmamp_status run(const Fit& fit) const {
    const bool is_path = result.starts_with("path_");
    const glmamp_status status = is_path ? glmamp_fit_run_path(fit.get()) : glmamp_fit_run(fit.get());
    if (status != GLMAMP_OK || fit.outcome() != GLMAMP_CONVERGED || result == "coefficients") return status;
    int64_t length = 0;
    return is_path ? glmamp_fit_select(fit.get(), 1)
                   : glmamp_fit_get_length(fit.get(), std::string(result).c_str(), &length);
  }
  friend void PrintTo(const Job& job, std::ostream* out) { *out << job.name; }
};

void prepare_path(Fit& fit) {
  for (const char* name : {"l1", "l2"}) glmamp_fit_unset(fit.get(), name);
  fit.set("path_length", 3).set("path_ratio", 0.1).set("validation", "none");
}

const Job jobs[] = {
    {"Lasso", [] { return draw_problem("logistic", Columns::correlated, 60, 20, 0.2); }},
    {"SparseRidge", [] { return draw_problem("poisson", Columns::sparse, 60, 10, 0, 0.1); }, [](Fit&) {}, Layout::csr},
    {"Hinge", [] { return draw_problem("hinge", Columns::independent, 30, 4, 0, 0.1); }},
    {"HuberWithItsScale", [] { return draw_problem("huber", Columns::independent, 40, 3); },
     [](Fit& fit) { glmamp_fit_unset(fit.get(), "scale"); }},
    {"MatrixFree", [] { return draw_problem("square", Columns::independent, 40, 6, 0, 0.1); },
     [](Fit& fit) { fit.set("memory_limit", 0); }},
    {"Path", [] { return draw_problem("square", Columns::independent, 40, 10); }, prepare_path, Layout::column_major,
     "path_coefficients"},
    {"StandardErrors", [] { return draw_problem("logistic", Columns::independent, 80, 4); }, [](Fit&) {},
     Layout::row_major, "standard_errors"},
    {"QuantileErrors", [] { return draw_problem("quantile", Columns::independent, 60, 3); }, [](Fit&) {},
     Layout::column_major, "standard_errors"},
    {"NullDirection",
     [] {
       Problem problem = draw_problem("logistic", Columns::independent, 60, 4);
       problem.x.col(3) = problem.x.col(1);
       return problem;
     },
     [](Fit&) {}, Layout::column_major, "null_direction"},
    {"Debiasing", [] { return draw_problem("square", Columns::independent, 70, 80, 2); }, [](Fit&) {},
     Layout::column_major, "standard_errors"},
    {"Refits", [] { return draw_problem("poisson", Columns::sparse, 60, 10, 0, 0.1); }, [](Fit&) {}, Layout::csr,
     "loo_predictions"},
    {"RandomisedLeverages", [] { return draw_problem("square", Columns::independent, 20, 3, 0, 1); },
     [](Fit& fit) { fit.set("memory_limit", 0); }, Layout::column_major, "loo_predictions"},
    {"TunedPath", [] { return draw_problem("square", Columns::independent, 40, 10); },
     [](Fit& fit) { prepare_path(fit), fit.set("validation", "auto"); }, Layout::column_major, "path_loo"},
    {"PathWithFolds", [] { return draw_problem("logistic", Columns::independent, 40, 4); },
     [](Fit& fit) { prepare_path(fit), fit.set("validation", "folds").set("fold_count", 2); }, Layout::column_major,
     "path_loo"},
};

class FailureOfEachJob : public testing::TestWithParam<Job> {
 protected:
  Fit make() const {
    Fit fit = make_fit(own, job.layout, world_fit()).set("tol", 1e-11).set("threads", 1);
    job.prepare(fit);
    return fit;
  }

  // Runs the job under the rule, which is told the allocation to disturb: a sample of each rank's, in turn.
  void disturb(const std::function<bool(const Fit&, int64_t, int64_t)>& rule,
               const std::function<void(const Fit&, glmamp_status)>& judge) {
    const auto attempt = [&](const Fit& fit, int64_t moment) {
      const heap::Rule bound = [&](int64_t k) { return moment >= 0 && rule(fit, k, moment); };
      heap::take_count();
      return (heap::Watch(bound), job.run(fit));
    };
    Fit whole = make();
    whole.check(attempt(whole, -1));
    int64_t count = heap::take_count();
    MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    const Numbers expected = whole.vector(std::string(job.result).c_str());

    for (int64_t k = 0, turn = 0; k < count; k += heap::stride(count), ++turn) {
      SCOPED_TRACE(k);
      Fit fit = make();
      const glmamp_status status = attempt(fit, turn % ranks() == rank() ? k : -1);
      expect_shared(fit, status);
      judge(fit, status);
      if (status != GLMAMP_OK || fit.outcome() != GLMAMP_CONVERGED) fit.check(job.run(fit));
      const Numbers result = fit.vector(std::string(job.result).c_str());
      if (job.result != "loo_predictions") expect_agreement(result);
      expect_near(result, expected, 1e-4);
    }
  }

  const Job& job = GetParam();
  const Problem own = own_rows(job.draw());
  int disturbed = 0;
};

TEST_P(FailureOfEachJob, AFailedAllocation) {
  // In turns, memory comes back at once, or not before the call returns.
  disturb([](const Fit&, int64_t k, int64_t moment) { return k == moment || (k > moment && moment % 4 < 2); },
          [&](const Fit&, glmamp_status status) {
            EXPECT_TRUE(status == GLMAMP_OK || status == GLMAMP_OUT_OF_MEMORY) << status;
            disturbed += status == GLMAMP_OUT_OF_MEMORY ? 1 : 0;
          });
  EXPECT_GT(disturbed, 0);
}

TEST_P(FailureOfEachJob, ACancellation) {
  disturb([](const Fit& fit, int64_t k, int64_t moment) { return k == moment && glmamp_fit_cancel(fit.get()) != 0; },
          [&](const Fit& fit, glmamp_status status) {
            // That is how a getter reports it.
            EXPECT_TRUE(status == GLMAMP_OK || status == GLMAMP_INVALID_STATE) << status;
            disturbed += fit.outcome() == GLMAMP_CANCELLED ? 1 : 0;
          });
  EXPECT_GT(disturbed, 0);
}

INSTANTIATE_TEST_SUITE_P(, FailureOfEachJob, testing::ValuesIn(jobs), testing::PrintToStringParamName());

}  // namespace
}  // namespace support
