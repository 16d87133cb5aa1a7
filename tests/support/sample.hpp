// A seeded regression problem of any size, without Eigen.
#pragma once

#include <cmath>
#include <random>
#include <string_view>

#include "support/fit.hpp"

namespace support {

enum class Form { columns, rows, floats, sparse, products };

struct Shape {
  int64_t rows, columns;
  Form form = Form::columns;
  double correlation = 0;  // between neighbouring columns
  int64_t gap = 1;         // the mean distance between a sparse column's entries
};

// Entries have variance about 1, and the response depends on the first ten columns.
class Sample {
 public:
  explicit Sample(Shape shape, uint64_t seed = 1) : shape_(shape), generator_(seed), signal_(shape.rows) {
    for (double& value : signal_) value = draw();
    shape.form == Form::sparse ? draw_sparse() : draw_dense();
  }

  const Design& design() const { return design_; }
  double bytes() const { return bytes_; }

  Fit fit(const char* loss) const {
    const std::string_view name = loss;
    Numbers y = signal_;
    for (double& value : y) {
      if (name == "logistic" || name == "hinge") value = value > 0 ? 1 : -1;
      if (name == "poisson") value = std::floor(std::exp(value / 2));
    }
    return Fit(design_, y).set("loss", loss);
  }

 private:
  struct Operator {
    Shape shape;
    const double* entries;
  };

  double draw() { return (static_cast<double>(generator_() >> 11) / 0x1p53 - 0.5) * std::sqrt(12); }

  void draw_dense() {
    const auto [n, p, form, correlation, gap] = shape_;
    Numbers x(n * p);
    const int64_t down = form == Form::rows ? p : 1;
    const int64_t across = form == Form::rows ? 1 : n;
    for (double& entry : x) entry = draw();
    for (int64_t j = 1; correlation != 0 && j < p; ++j) {
      for (int64_t i = 0; i < n; ++i) {
        double& entry = x[i * down + j * across];
        entry = correlation * x[i * down + (j - 1) * across] + std::sqrt(1 - correlation * correlation) * entry;
      }
    }
    for (int64_t j = 0; j < std::min<int64_t>(p, 10); ++j) {
      for (int64_t i = 0; i < n; ++i) signal_[i] += 0.2 * x[i * down + j * across];
    }
    bytes_ = (form == Form::floats ? 4.0 : 8.0) * n * p;
    glmamp_design* const handle = design_.get();
    if (form == Form::floats) {
      const float* entries = design_.keep(std::vector<float>(x.begin(), x.end())).data();
      return design_.check(glmamp_design_set_dense_float(handle, n, p, GLMAMP_COLUMN_MAJOR, entries, 0));
    }
    const double* entries = design_.keep(std::move(x)).data();
    if (form == Form::products) {
      Operator* context = &design_.keep(Operator{shape_, entries});
      return design_.check(glmamp_design_set_operator(handle, n, p, product<false>, product<true>, context));
    }
    const glmamp_layout layout = form == Form::rows ? GLMAMP_ROW_MAJOR : GLMAMP_COLUMN_MAJOR;
    design_.check(glmamp_design_set_dense(handle, n, p, layout, entries, 0));
  }

  void draw_sparse() {
    auto& starts = design_.keep(std::vector<int32_t>{0});
    auto& indices = design_.keep(std::vector<int32_t>());
    auto& entries = design_.keep(Numbers());
    const auto skip = [&] { return static_cast<int32_t>(generator_() % (2 * shape_.gap - 1)); };
    for (int64_t j = 0; j < shape_.columns; ++j) {
      for (int32_t i = skip(); i < shape_.rows; i += 1 + skip()) {
        indices.push_back(i);
        entries.push_back(draw() * std::sqrt(shape_.gap));
        if (j < 10) signal_[i] += 0.2 * entries.back();
      }
      starts.push_back(static_cast<int32_t>(entries.size()));
    }
    bytes_ = 12.0 * entries.size() + 4.0 * shape_.columns;
    design_.check(glmamp_design_set_sparse_int32(design_.get(), shape_.rows, shape_.columns, GLMAMP_COLUMN_MAJOR,
                                                 starts.data(), indices.data(), entries.data(), std::ssize(entries),
                                                 0));
  }

  template <bool transposed>
  static int product(void* context, int64_t /*input_length*/, const double* input, int64_t length, double* output) {
    const auto& [shape, entries] = *static_cast<const Operator*>(context);
    std::fill_n(output, length, 0);
    for (int64_t j = 0; j < shape.columns; ++j) {
      for (int64_t i = 0; i < shape.rows; ++i)
        output[transposed ? j : i] += entries[i + j * shape.rows] * input[transposed ? i : j];
    }
    return 0;
  }

  Shape shape_;
  std::mt19937_64 generator_;
  Numbers signal_;
  Design design_;
  double bytes_ = 0;
};

}  // namespace support
