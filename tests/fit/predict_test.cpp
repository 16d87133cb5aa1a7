// Predictions for many models at once, against Eigen's products.
#include <gtest/gtest.h>

#include <Eigen/Core>
#include <cmath>
#include <random>

#include "support/fit.hpp"

namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using support::Design;

enum class Form { columns, rows, float_columns, float_rows, csc, csr, products };
constexpr Form forms[] = {Form::columns, Form::rows, Form::float_columns, Form::float_rows,
                          Form::csc,     Form::csr,  Form::products};

// Entry (i, j) is zero unless is_used(i, j).
MatrixXd random_matrix(Index rows, Index columns, const auto& is_used) {
  std::mt19937 generator(rows + columns);
  std::normal_distribution<double> normal;
  MatrixXd matrix(rows, columns);
  for (Index j = 0; j < columns; ++j) {
    for (Index i = 0; i < rows; ++i) matrix(i, j) = is_used(i, j) ? normal(generator) : 0;
  }
  return matrix;
}

MatrixXd random_matrix(Index rows, Index columns) {
  return random_matrix(rows, columns, [](Index, Index) { return true; });
}

int multiply(void* matrix, int64_t columns, const double* input, int64_t rows, double* output) {
  VectorXd::Map(output, rows) = *static_cast<MatrixXd*>(matrix) * VectorXd::Map(input, columns);
  return 0;
}

int refuse(void*, int64_t, const double*, int64_t, double*) { return 1; }

Design design_of(const MatrixXd& x, Form form) {
  Design design;
  const bool by_rows = form == Form::rows || form == Form::float_rows || form == Form::csr;
  const glmamp_layout layout = by_rows ? GLMAMP_ROW_MAJOR : GLMAMP_COLUMN_MAJOR;
  MatrixXd& lines = design.keep(by_rows ? MatrixXd(x.transpose()) : x);
  if (form == Form::products) {
    design.check(glmamp_design_set_operator(design.get(), x.rows(), x.cols(), multiply, refuse, &lines));
  } else if (form == Form::columns || form == Form::rows) {
    design.check(glmamp_design_set_dense(design.get(), x.rows(), x.cols(), layout, lines.data(), 0));
  } else if (form == Form::float_columns || form == Form::float_rows) {
    const float* const entries = design.keep(Eigen::MatrixXf(lines.cast<float>())).data();
    design.check(glmamp_design_set_dense_float(design.get(), x.rows(), x.cols(), layout, entries, 0));
  } else {
    auto& starts = design.keep(std::vector<int64_t>{0});
    auto& indices = design.keep(std::vector<int64_t>());
    auto& entries = design.keep(std::vector<double>());
    for (Index line = 0; line < lines.cols(); ++line) {
      for (Index k = 0; k < lines.rows(); ++k) {
        if (lines(k, line) != 0) indices.push_back(k), entries.push_back(lines(k, line));
      }
      starts.push_back(std::ssize(indices));
    }
    design.check(glmamp_design_set_sparse(design.get(), x.rows(), x.cols(), layout, starts.data(), indices.data(),
                                          entries.data(), std::ssize(entries), 0));
  }
  return design;
}

MatrixXd predict_many(const Design& design, Index rows, const VectorXd& intercepts, const MatrixXd& slopes,
                      const double* offset = nullptr, glmamp_scale scale = GLMAMP_LINK) {
  MatrixXd predictions = MatrixXd::Constant(rows, intercepts.size(), NAN);
  design.check(glmamp_design_predict_many(design.get(), "logistic", intercepts.data(), intercepts.size(), slopes.data(),
                                          slopes.rows(), offset, scale, predictions.data(), rows));
  return predictions;
}

double distance(const MatrixXd& a, const MatrixXd& b) { return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>(); }

void expect_failure(const std::string& cause, const auto& call) {
  try {
    call();
    ADD_FAILURE() << "no failure for " << cause;
  } catch (const support::Failure& failure) {
    EXPECT_EQ(failure.status, GLMAMP_INVALID_ARGUMENT);
    EXPECT_NE(std::string(failure.what()).find(cause), std::string::npos) << failure.what();
  }
}

TEST(PredictMany, EqualsPlainProducts) {
  for (const auto& [rows, columns] : {std::pair<Index, Index>{1, 1}, {1, 300}, {37, 5}, {803, 301}}) {
    const MatrixXd x = random_matrix(rows, columns, [](Index i, Index j) { return (i + 2 * j) % 3 != 1; });
    const VectorXd offset = random_matrix(rows, 1);
    const std::pair<const char*, MatrixXd> cases[] = {
        {"one", random_matrix(columns, 1)},
        {"two", random_matrix(columns, 2)},
        {"full", random_matrix(columns, 33)},
        {"zero", MatrixXd::Zero(columns, 3)},
        {"growing", random_matrix(columns, 50, [](Index j, Index k) { return j * 37 % 53 < k; })},
        {"passing", random_matrix(columns, 60, [](Index j, Index k) { return std::abs(j / 5 - k) < 12; })},
        {"disjoint", random_matrix(columns, 7, [](Index j, Index k) { return j % 9 == k; })}};
    for (const Form form : forms) {
      const Design design = design_of(x, form);
      const bool rounded = form == Form::float_columns || form == Form::float_rows;
      const MatrixXd held = rounded ? MatrixXd(x.cast<float>().cast<double>()) : x;
      for (const auto& [name, slopes] : cases) {
        SCOPED_TRACE(testing::Message() << rows << " x " << columns << ", form " << int(form) << ", " << name);
        const VectorXd intercepts = random_matrix(slopes.cols(), 1);
        const MatrixXd links = (held * slopes).rowwise() + intercepts.transpose();
        EXPECT_LT(distance(predict_many(design, rows, intercepts, slopes), links), 1e-12);
        const MatrixXd probabilities = (1 + (-(links.colwise() + offset)).array().exp()).inverse();
        EXPECT_LT(
            distance(predict_many(design, rows, intercepts, slopes, offset.data(), GLMAMP_RESPONSE), probabilities),
            1e-12);
      }
    }
  }
}

TEST(PredictMany, NamesWhatIsWrong) {
  MatrixXd x = random_matrix(6, 3);
  const MatrixXd slopes = random_matrix(3, 20);
  const VectorXd zeros = VectorXd::Zero(20);
  const Design design = design_of(x, Form::columns);
  expect_failure("3 columns", [&] { predict_many(design, 6, zeros, random_matrix(2, 20)); });
  expect_failure("6 rows", [&] { predict_many(design, 5, zeros, slopes); });
  expect_failure("intercept is", [&] { predict_many(design, 6, VectorXd::Constant(20, NAN), slopes); });
  expect_failure("coefficients is inf", [&] { predict_many(design, 6, zeros, MatrixXd::Constant(3, 20, INFINITY)); });
  const auto call = [&](int64_t models, double* predictions) {
    design.check(glmamp_design_predict_many(design.get(), "square", zeros.data(), models, slopes.data(), 3, nullptr,
                                            GLMAMP_LINK, predictions, 6));
  };
  expect_failure("negative", [&] { call(-1, x.data()); });
  expect_failure("too long", [&] { call(INT64_MAX / 8, x.data()); });
  expect_failure("predictions", [&] { call(1, nullptr); });
  EXPECT_NO_THROW(call(0, nullptr));

  x(4, 1) = NAN;
  for (const Form form : forms) {
    if (form == Form::products) continue;
    expect_failure("row 5, column 2", [&] { predict_many(design_of(x, form), 6, zeros, slopes); });
  }
}

TEST(Predict, MayOverwriteItsOffsetAndWritesNothingAfterAFailure) {
  const double slope = 2;
  std::vector<double> values{10, 20};
  const auto predict = [&](const Design& design) {
    return glmamp_design_predict(design.get(), "square", 1, &slope, 1, values.data(), GLMAMP_LINK, values.data(), 2);
  };
  EXPECT_EQ(predict(Design(2, 1, {1, NAN})), GLMAMP_INVALID_ARGUMENT);
  EXPECT_EQ(predict(Design(2, 1, {1, 2})), GLMAMP_OK);
  EXPECT_EQ(values, (std::vector<double>{13, 25}));
}

}  // namespace
