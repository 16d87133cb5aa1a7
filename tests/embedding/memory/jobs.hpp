// Small jobs that between them use each method, kind of design and analysis.
#pragma once

#include <ostream>

#include "support/sample.hpp"

namespace support {

struct Job {
  const char* name;
  Shape shape;
  const char* loss;
  std::vector<std::pair<const char*, double>> numbers = {};
  std::vector<std::pair<const char*, const char*>> texts = {};
  const char* result = "coefficients";

  Fit fit(const Sample& sample) const {
    Fit fit = sample.fit(loss).set("threads", 1).set("tol", 1e-10);
    for (const auto& [option, value] : numbers) fit.set(option, value);
    for (const auto& [option, text] : texts) fit.set(option, text);
    return fit;
  }
  glmamp_status run(const Fit& fit) const {
    return std::string_view(result).starts_with("path_") ? glmamp_fit_run_path(fit.get()) : glmamp_fit_run(fit.get());
  }
  friend void PrintTo(const Job& job, std::ostream* out) { *out << job.name; }
};

inline const Job jobs[] = {
    {"LeastSquares", {40, 8}, "square", {}, {}, "standard_errors"},
    {"NormalEquations", {2100, 20}, "square", {{"l1", 10}}},
    {"NearlyCollinear", {40, 6, Form::columns, 1 - 1e-11}, "square", {}, {}, "fitted"},
    {"Lasso", {40, 60, Form::columns, 0.9}, "square", {{"l1", 1}}, {}, "loo_predictions"},
    {"DebiasedLasso", {80, 40}, "square", {{"l1", 5}}, {}, "estimates"},
    {"WideRidge", {20, 150, Form::floats}, "logistic", {{"l2", 10}}, {}, "loo_predictions"},
    {"Logistic", {120, 12, Form::rows}, "logistic", {}, {}, "p_values"},
    {"OnTwoThreads", {800, 300}, "square", {{"l2", 1}, {"threads", 2}}},
    {"Amp", {500, 400}, "square", {{"l2", 500}}},
    {"SparseLasso", {200, 300, Form::sparse, 0, 20}, "poisson", {{"l1", 15}}},
    {"SparseHinge", {60, 30, Form::sparse, 0, 4}, "hinge", {{"l2", 5}}},
    {"Hinge", {60, 30}, "hinge", {{"l2", 5}}},
    {"Quantile", {41, 4}, "quantile", {}, {}, "standard_errors"},
    {"LinearProgram", {101, 8}, "quantile", {}, {}, "standard_errors"},
    {"HuberWithItsScale", {60, 5}, "huber", {}, {}, "standard_errors"},
    {"Operator", {30, 12, Form::products}, "logcosh", {{"l1", 1}}},
    {"MatrixFree", {40, 20}, "logistic", {{"l2", 1}, {"memory_limit", 0}}, {}, "loo_predictions"},
    {"RobustAmp", {80, 8}, "huber", {{"scale", 1}}, {{"solver", "amp"}}},
    {"Mlvamp", {60, 40}, "square", {{"l1", 1}, {"l2", 5}}, {{"solver", "mlvamp"}}},
    {"Folds", {30, 5}, "square", {{"l2", 1}, {"fold_count", 3}}, {{"validation", "folds"}}, "loo_predictions"},
    {"Path", {40, 20}, "logistic", {{"path_length", 4}, {"path_ratio", 0.1}}, {}, "path_loo"},
    {"RidgePath", {30, 10}, "square", {{"path_length", 4}, {"alpha", 0}}, {}, "path_loo"},
};

}  // namespace support
