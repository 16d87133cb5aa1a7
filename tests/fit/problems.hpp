// Test problems, stated independently of the library, and the ways of handing them to it.
#pragma once

#include <Eigen/Core>
#include <limits>
#include <random>

#include "support/fit.hpp"

namespace support {

using Eigen::MatrixXd;
using Eigen::VectorXd;

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr const char* all_losses[] = {"square",   "huber",    "logcosh", "absolute",
                                             "quantile", "logistic", "hinge",   "poisson"};

enum class Layout { column_major, row_major, float_column_major, float_row_major, csc, csr, products };
inline constexpr Layout all_layouts[] = {Layout::column_major,    Layout::row_major, Layout::float_column_major,
                                         Layout::float_row_major, Layout::csc,       Layout::csr,
                                         Layout::products};

enum class Columns {
  independent,
  correlated,
  factors,
  rank_deficient,
  sparse,
  genotypes,
  skewed,
  splines,
  levels,  // of a factor, the first of them common and the last rare
  counts,
  spectra
};
// Those with the structure of users' data.
inline constexpr Columns realistic_columns[] = {Columns::skewed,     Columns::splines, Columns::levels,
                                                Columns::counts,     Columns::spectra, Columns::genotypes,
                                                Columns::correlated, Columns::factors};

struct Problem {
  MatrixXd x;
  VectorXd y, weights, offset;
  std::string loss;
  double bend = 1.345, tau = 0.3;
  double l1 = 0, l2 = 0;
  VectorXd factors, lower, upper;
  bool intercept = true, standardize = false;

  bool classifies() const { return loss == "logistic" || loss == "hinge"; }
  // What multiplies each coefficient inside the penalty.
  VectorXd penalty_scales() const;
  // The least l1 that zeroes a square-loss fit; a natural unit for the penalties.
  double l1_unit() const;
};

class Random {
 public:
  explicit Random(uint64_t seed) : generator_(seed) {}
  double normal() { return std::normal_distribution<double>()(generator_); }
  double uniform(double low = 0, double high = 1) {
    return std::uniform_real_distribution<double>(low, high)(generator_);
  }
  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  int below(int count) { return static_cast<int>(generator_() % count); }
  bool chance(double probability) { return uniform() < probability; }
  double count(double mean) { return std::poisson_distribution<int>(mean)(generator_); }
  MatrixXd normals(int rows, int columns) {
    return MatrixXd::NullaryExpr(rows, columns, [&] { return normal(); });
  }

 private:
  std::mt19937_64 generator_;
};

// Entries have variance about 1, or their natural size, and are exact in single precision. There is no penalty yet.
Problem make_problem(const std::string& loss, Columns columns, int n, int p, Random& random);

// Chooses the loss, and sets those of the parameters that it has.
Fit& set_loss(Fit& fit, const std::string& loss, double bend, double tau);

Design make_design(const MatrixXd& x, Layout layout = Layout::column_major);
Fit make_fit(const Problem& problem, Layout layout = Layout::column_major, Fit fit = {});

inline Numbers numbers(const VectorXd& values) { return {values.begin(), values.end()}; }
inline VectorXd vector(const Numbers& values) { return VectorXd::Map(values.data(), std::ssize(values)); }

}  // namespace support
